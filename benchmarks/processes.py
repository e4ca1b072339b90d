"""Whole processes, start-up included, against merely importing pandas and scikit-learn."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import marsnb as mn
from benchmarks.inputs import mars
from benchmarks.timing import Row, race, run_process

SWEEP = "import marsnb as mn; mn.sweep(mn.read_points('marks.csv'), mn.read_points('expert.csv')).table"
COMMANDS = [
    "--help",
    "sweep marks.csv expert.csv",
    "tune marks.csv expert.csv --max-dist 100",
    "aggregate marks.csv --epsilon 12 --min-samples 3 -o catalogue.csv",
    "score catalogue.csv expert.csv --max-dist 100",
]


def comparisons() -> Iterator[Row]:
    with TemporaryDirectory() as name:
        folder, (data, (marks, expert)) = Path(name), mars()
        mn.write_table(marks, folder / "marks.csv")
        mn.write_table(expert, folder / "expert.csv")
        run = partial(run_process, cwd=folder, PYTHONDONTWRITEBYTECODE="", PYTHONWARNINGS="ignore")
        imports = {
            "import pandas, sklearn.cluster": partial(run, [sys.executable, "-c", "import pandas, sklearn.cluster"])
        }
        sweep = partial(run, [sys.executable, "-c", SWEEP])
        yield from race(f"read two CSV files and sweep, {data}", sweep, imports, 1 / 1.2)
        yield from race(
            "the same, first ever, with compiling", lambda: sweep(NUMBA_CACHE_DIR=mkdtemp(dir=folder)), imports, 1 / 8
        )
        for command in COMMANDS:
            yield from race(
                f"marsnb {command.split()[0]}",
                partial(run, [Path(sys.executable).with_name("marsnb"), *command.split()]),
                imports,
            )
