"""Run sections of the benchmarks, print each row, and keep them in results.json for the report."""

import json
import multiprocessing
import os
import platform
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Any

import click

from tools.run_notebooks import end_workers

SECTIONS = [
    "sweeps",
    "matching",
    "scoring",
    "clustering",
    "shapes",
    "scripts",
    "processes",
    "plots",
    "files",
    "formats",
]
RESULTS = Path(__file__).with_name("results.json")


def measure(section: str) -> list[dict[str, Any]]:
    rows = []
    for row in import_module(f"benchmarks.{section}").comparisons():
        ratio = row.theirs / row.ours
        verdict = (
            "" if row.target is None else f" (target {row.target:.3g}: {'met' if ratio >= row.target else 'MISSED'})"
        )
        print(
            f"{row.job}: {row.ours:.3g} {row.unit}; {row.peer}: {row.theirs:.3g}; ratio {ratio:,.2f}{verdict}",
            flush=True,
        )
        rows.append(row._replace(ours=float(f"{row.ours:.4g}"), theirs=float(f"{row.theirs:.4g}"))._asdict())
    end_workers()
    return rows


@click.command(help=__doc__)
@click.argument("sections", nargs=-1, type=click.Choice(SECTIONS))
def main(sections: tuple[str, ...]) -> None:
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    packages = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "pandas", "scikit-learn", "numba"))
    system = f"{os.cpu_count()} cores, {platform.system()} {platform.machine()}"
    machine = f"{system}, Python {platform.python_version()}, {packages}"
    for section in sections or SECTIONS:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:  # so that memory starts low
            results[section] = {"machine": machine, "rows": process.submit(measure, section).result()}
        RESULTS.write_text(json.dumps(results, indent=1) + "\n")


if __name__ == "__main__":
    main()
