"""How the benchmarks measure: the best of several runs, ours and the peer's taken in turn."""

import os
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Job = Callable[[], object]
TURNS = 5
PATIENCE = 10.0  # seconds: a job that has taken this long in all gets no further turn


class Row(NamedTuple):
    """One comparison. The report shows `theirs / ours`, which should be at least `target`."""

    job: str
    peer: str  # what `theirs` measures: another tool, another size, or a limit
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"
    note: str = ""


def one_turn(job: Job) -> float:
    """Seconds for one call. Quick jobs are repeated for a twentieth of a second."""
    calls, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < 0.05 or not calls:
        job()
        calls += 1
    return spent / calls


def best_times(*jobs: Job) -> list[float]:
    """The least seconds of each job. They take turns, so that a busy spell of the machine hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(TURNS):
        for job, spent in zip(jobs, times, strict=True):
            if sum(spent) < PATIENCE:
                spent.append(one_turn(job))
    return [min(spent) for spent in times]


def race(job: str, ours: Job, peers: Mapping[str, Job], target: float | None = None, note: str = "") -> Iterator[Row]:
    """A row for each peer. Ours runs once beforehand, so that it is warm."""
    ours()
    mine, *theirs = best_times(ours, *peers.values())
    for peer, seconds in zip(peers, theirs, strict=True):
        yield Row(job, peer, mine, seconds, target, note=note)


class Usage(NamedTuple):
    seconds: float
    gigabytes: float  # peak resident memory
    output: str


def run_process(command: Sequence[str | Path], cwd: Path | None = None, **environment: str) -> Usage:
    """Run a command to its end. Its peak memory is never reported below what this process holds now."""
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=cwd, env=os.environ | environment, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Usage(time.perf_counter() - began, usage.ru_maxrss / 1e6, output)
