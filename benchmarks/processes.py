"""Whole processes, start-up included, against merely importing pandas and scikit-learn."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import marsnb as mn
from benchmarks.inputs import mars
from benchmarks.timing import Row, best_times, race, run_process

SWEEP = "import marsnb as mn; mn.sweep(mn.read_points('marks.csv'), mn.read_points('expert.csv')).table"
TUNE = "tune marks.csv expert.csv --max-dist 100"
COMMANDS = {  # each with the most that it should take, in imports
    "--help": None,
    "sweep marks.csv expert.csv --no-report": 1.6,
    "sweep marks.csv expert.csv": None,
    "tune marks.csv": None,
    TUNE: None,
    "aggregate marks.csv -o catalogue.csv": None,
    "score catalogue.csv expert.csv --max-dist 100": None,
}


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
        jobs = {
            command: partial(run, [Path(sys.executable).with_name("marsnb"), *command.split()]) for command in COMMANDS
        }
        for command, most in COMMANDS.items():
            yield from race(f"`marsnb {command}`", jobs[command], imports, most and 1 / most)
        first_ever = "`marsnb tune` with an expert, first ever, with compiling and the report"
        yield from race(first_ever, lambda: jobs[TUNE](NUMBA_CACHE_DIR=mkdtemp(dir=folder)), imports, 1 / 7)
        with_report, without = best_times(jobs[TUNE], partial(run, [*jobs[TUNE].args[0], "--no-report"]))
        yield Row("what the report adds to `marsnb tune`", "the limit", with_report - without, 3, 1)
