"""Matching two arrays, against spotiflow, traccuracy, evalutils and SciPy."""

import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np
from scipy.spatial import KDTree

import marsnb as mn
from benchmarks.inputs import clouds
from benchmarks.timing import Job, Row, best_times, run_process
from marsnb._core.arrays import Floats

METHODS = ("greedy", "hungarian")
PAIR_SEARCH = "SciPy's KD-tree pair search alone"


def peer(name: str) -> Any:
    """Import one module without running its packages' `__init__`, which would load their large dependencies."""
    parts = name.split(".")
    for package in (".".join(parts[:k]) for k in range(1, len(parts))):
        if package not in sys.modules and (spec := find_spec(package)):
            sys.modules[package] = module_from_spec(spec)
    return import_module(name)


def evalutils(pred: Floats, truth: Floats, max_dist: float) -> object:
    return peer("evalutils.scorers").score_detection(ground_truth=truth, predictions=pred, radius=max_dist)


def peers_on(pred: Floats, truth: Floats, max_dist: float) -> dict[str, Job]:
    """The other matchers, each up to the size that it can finish."""
    jobs: dict[str, Job] = {}
    if len(pred) <= 200_000:
        jobs["evalutils (not optimal)"] = partial(evalutils, pred, truth, max_dist)
    if len(pred) <= 10_000:
        matcher = peer("traccuracy.matchers._point").PointMatcher(max_dist)
        nodes = list(range(len(pred)))
        jobs["traccuracy"] = partial(matcher._match_frame, nodes, truth, nodes, pred)
        jobs["spotiflow"] = partial(peer("spotiflow.utils.matching").points_matching, truth, pred, max_dist)
    return jobs


def pair_search(pred: Floats, truth: Floats, max_dist: float) -> object:
    return KDTree(pred).sparse_distance_matrix(KDTree(truth), max_dist, output_type="ndarray")


def both_methods(
    job: str, points: tuple[Floats, Floats, float], peers: dict[str, Job], targets: dict[str, float]
) -> Iterator[Row]:
    ours = [partial(mn.match, *points, method) for method in METHODS]
    times = best_times(*ours, *peers.values())
    for method, mine in zip(METHODS, times, strict=False):
        for name, theirs in zip(peers, times[len(ours) :], strict=True):
            yield Row(f"match, {method}, {job}", name, mine, theirs, targets.get(name))


def awkward_clouds() -> Iterator[tuple[str, tuple[Floats, Floats, float]]]:
    rng = np.random.default_rng(5)
    yield "100,000 points with 6 neighbours", clouds(100_000, 6)
    yield "3,000 points with 20 neighbours", clouds(3000, 20)
    yield "100,000 points with 20 neighbours", clouds(100_000, 20)
    false, truth, max_dist = clouds(100_000, 12)
    picks = np.vstack([truth[:80_000] + rng.normal(0, max_dist / 14, (80_000, 3)), false[:30_000]])
    yield "100,000 points with 12 neighbours, 80% found, 30,000 false alarms", (picks, truth, max_dist)
    lattice = np.indices((46, 46, 46)).reshape(3, -1).T.astype(float)
    yield "a lattice of 97,336, moved half a step", (rng.permutation(lattice + 0.5), rng.permutation(lattice), 1.0)
    small = lattice[(lattice < 22).all(axis=1)]
    yield "a noisy lattice of 10,648, moved half a step", (small + rng.normal(0.5, 0.05, small.shape), small, 1.0)
    yield "a lattice of 97,336, with noise", (lattice + rng.normal(0, 0.3, lattice.shape), lattice, 1.0)
    pred, truth = rng.normal(0, 1, (2, 100_000, 3)) + rng.uniform(0, 1e4, (100, 3)).repeat(1000, axis=0)
    pred[:20], truth[:20] = rng.normal(0, 1e12, (2, 20, 3))
    yield "100,000 points in clumps, with far outliers", (pred, truth, 0.25)


def comparisons() -> Iterator[Row]:
    code = "from benchmarks.inputs import *; mn.match(*clouds(1_000_000))"
    yield Row(
        "match, 1,000,000 points: peak memory",
        "the limit",
        run_process([sys.executable, "-c", code]).gigabytes,
        1,
        1,
        "GB",
    )
    mn.match(*clouds(10))
    for n in (10, 100, 1000, 10_000, 100_000, 1_000_000):
        peers = peers_on(*clouds(n))
        targets = dict.fromkeys(peers, 2.0 if n < 1000 else 4.0)
        if n in (10_000, 1_000_000):
            peers[PAIR_SEARCH] = partial(pair_search, *clouds(n))
            targets[PAIR_SEARCH] = 3.0
        yield from both_methods(f"{n:,} points", clouds(n), peers, targets)
    for job, points in awkward_clouds():
        yield from both_methods(job, points, peers_on(*points), {})
