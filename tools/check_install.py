"""Install marsnb as users do, into a clean environment outside the checkout, and run it there."""

import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

CHECKOUT = Path(__file__).resolve().parent.parent
# Both pages come from templates, which a wheel can leave out.
COMMANDS = ["demo -o demo", "review demo/assigned_marks.csv -o review.html"]


def main() -> None:
    with TemporaryDirectory() as name:
        folder = Path(name)
        programs, uv = folder / "venv" / "bin", [sys.executable, "-m", "uv", "--quiet"]
        # With no other option, uv makes the sdist and then builds the wheel from that.
        subprocess.run([*uv, "build", "--out-dir", folder, CHECKOUT], check=True)
        (wheel,) = folder.glob("*.whl")
        venv.create(folder / "venv")
        subprocess.run([*uv, "pip", "install", "--python", programs / "python", wheel], check=True)
        for command in COMMANDS:
            subprocess.run([programs / "marsnb", *command.split()], cwd=folder, check=True)
        if len((folder / "demo" / "sweep.csv").read_text().splitlines()) != 1 + 847:
            sys.exit("The installed demo did not sweep 847 settings.")


if __name__ == "__main__":
    main()
