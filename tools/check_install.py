"""Install marsnb as users do, into clean environments outside the checkout, and run the demo in each."""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory


def demo_from(requirement: str, folder: Path) -> None:
    venv.create(folder / "venv", with_pip=True)
    programs = folder / "venv" / "bin"
    subprocess.run([programs / "python", "-m", "pip", "install", "--quiet", requirement], cwd=folder, check=True)
    subprocess.run([programs / "marsnb", "demo", "-o", "demo"], cwd=folder, check=True)
    if len((folder / "demo" / "sweep.csv").read_text().splitlines()) != 1 + 847:
        sys.exit(f"The demo installed from {requirement} did not sweep 847 settings.")


def main() -> None:
    checkout = Path(__file__).resolve().parent.parent
    with TemporaryDirectory() as name:
        folder = Path(name)
        # With no other option, `build` makes the sdist and then builds the wheel from that.
        subprocess.run(
            [sys.executable, "-m", "build", "--outdir", folder, checkout], check=True, stdout=subprocess.DEVNULL
        )
        (wheel,) = folder.glob("*.whl")
        demo_from(str(wheel), folder / "wheel")
        demo_from(f"git+{checkout.as_uri()}", folder / "git")


if __name__ == "__main__":
    main()
