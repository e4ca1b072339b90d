"""Matching and scoring, against spotiflow, traccuracy, evalutils and SciPy."""

import sys
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

import numpy as np
import pandas as pd
from scipy.spatial import KDTree

import marsnb as mn
from benchmarks.inputs import as_table, clouds
from benchmarks.timing import Job, Row, best_times, race, run_process
from marsnb._core.arrays import Floats
from marsnb.scoring.czii import CZII_PARTICLES

METHODS = ("greedy", "hungarian")
PAIR_SEARCH = "SciPy's KD-tree pair search alone"


def peer(name: str) -> Any:
    """Import one module without running its packages' `__init__`, which would load their large dependencies."""
    parts = name.split(".")
    for package in (".".join(parts[:k]) for k in range(1, len(parts))):
        if package not in sys.modules and (spec := find_spec(package)):
            sys.modules[package] = module_from_spec(spec)
    return import_module(name)


def evalutils(pred: Floats, truth: Floats, reach: float) -> object:
    return peer("evalutils.scorers").score_detection(ground_truth=truth, predictions=pred, radius=reach)


def peers_on(pred: Floats, truth: Floats, reach: float) -> dict[str, Job]:
    """The other matchers, each up to the size that it can finish."""
    score = peer("evalutils.scorers").score_detection
    jobs: dict[str, Job] = {
        "evalutils (not optimal)": partial(score, ground_truth=truth, predictions=pred, radius=reach)
    }
    if len(pred) <= 10_000:
        matcher, nodes = peer("traccuracy.matchers._point").PointMatcher(reach), list(range(len(pred)))
        jobs["traccuracy"] = partial(matcher._match_frame, nodes, truth, nodes, pred)
        jobs["spotiflow"] = partial(peer("spotiflow.utils.matching").points_matching, truth, pred, reach)
    return jobs


def pair_search(pred: Floats, truth: Floats, reach: float) -> object:
    return KDTree(pred).sparse_distance_matrix(KDTree(truth), reach, output_type="ndarray")


def both_rules(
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
    yield "10,000 points with 20 neighbours", clouds(10_000, 20)
    yield "100,000 points with 20 neighbours", clouds(100_000, 20)
    false, truth, reach = clouds(100_000, 12)
    picks = np.vstack([truth[:80_000] + rng.normal(0, reach / 14, (80_000, 3)), false[:30_000]])
    yield "100,000 points with 12 neighbours, 80% found, 30,000 false alarms", (picks, truth, reach)
    lattice = np.indices((46, 46, 46)).reshape(3, -1).T.astype(float)
    yield "a lattice of 97,336, moved half a step", (rng.permutation(lattice + 0.5), rng.permutation(lattice), 1.0)
    small = lattice[(lattice < 22).all(axis=1)]
    yield "a noisy lattice of 10,648, moved half a step", (small + rng.normal(0.5, 0.05, small.shape), small, 1.0)
    yield "a lattice of 97,336, with noise", (lattice + rng.normal(0, 0.3, lattice.shape), lattice, 1.0)
    pred, truth = rng.normal(0, 1, (2, 100_000, 3)) + rng.uniform(0, 1e4, (100, 3)).repeat(1000, axis=0)
    pred[:20], truth[:20] = rng.normal(0, 1e12, (2, 20, 3))
    yield "100,000 points in clumps, with far outliers", (pred, truth, 0.25)


def scoring() -> Iterator[Row]:
    pred, truth, reach = clouds(1_000_000)
    reach, image = reach * 100_000 ** (1 / 3), np.arange(1_000_000) // 10
    tables = [as_table(xyz).assign(image=image) for xyz in (pred, truth)]
    images = list(zip(np.split(pred, 100_000), np.split(truth, 100_000), strict=True))
    spotiflow = peer("spotiflow.utils.matching").points_matching
    loop = {"spotiflow, in a loop on arrays": lambda: [spotiflow(theirs, ours, reach) for ours, theirs in images]}
    yield from race(
        "evaluate, 100,000 images of 10 points", lambda: mn.evaluate(tables[0], tables[1], reach).summary, loop, 2
    )

    for n in (100, 100_000):
        pred, truth, reach = clouds(n)
        ours, theirs = as_table(pred).assign(score=np.random.default_rng(0).random(n)), as_table(truth)
        cuts = [pred[ours["score"] >= cut] for cut in np.arange(0, 1, 0.1)]
        one = {"evalutils, on arrays": partial(evalutils, pred, truth, reach)}
        ten = {"evalutils at ten cuts, on arrays": partial(at_cuts, cuts, truth, reach)}
        yield from race(f"evaluate, one table of {n:,}", partial(summary, ours, theirs, reach), one)
        yield from race(f"pr_curve, {n:,} cuts", partial(mn.pr_curve, ours, theirs, reach), ten, 2)
    wide = clouds(n, 20)[2]
    ten = {"evalutils at ten cuts, on arrays": partial(at_cuts, cuts, truth, wide)}
    yield from race(f"pr_curve, {n:,} cuts, 20 neighbours", partial(mn.pr_curve, ours, theirs, wide), ten)
    flipped = ours.assign(y=1 - ours["y"])
    yield from race("check_alignment, 100,000 points", partial(mn.check_alignment, flipped, theirs, reach), one)

    rng = np.random.default_rng(3)
    picks, particles = (
        as_table(rng.uniform(0, [6300, 6300, 1800], (n, 3))).assign(
            image=rng.integers(200, size=n), label=rng.choice(list(CZII_PARTICLES), n)
        )
        for n in (90_000, 40_000)
    )
    trees = {"KD-trees in a loop": partial(czii_loop, picks, particles)}
    yield from race("czii_score, 200 tomograms", partial(mn.czii_score, picks, particles), trees, 2)


def summary(pred: pd.DataFrame, truth: pd.DataFrame, reach: float) -> object:
    return mn.evaluate(pred, truth, reach).summary


def at_cuts(cuts: list[Floats], truth: Floats, reach: float) -> object:
    return [evalutils(kept, truth, reach) for kept in cuts]


def czii_loop(picks: pd.DataFrame, particles: pd.DataFrame) -> object:
    trees = {key: KDTree(rows[["x", "y", "z"]]) for key, rows in picks.groupby(["image", "label"])}
    return [
        KDTree(rows[["x", "y", "z"]]).query_ball_tree(trees[key], CZII_PARTICLES[rows["label"].iloc[0]][0] / 2)
        for key, rows in particles.groupby(["image", "label"])
    ]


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
            peers[PAIR_SEARCH], targets[PAIR_SEARCH] = partial(pair_search, *clouds(n)), 1.5
        yield from both_rules(f"{n:,} points", clouds(n), peers, targets)
    for job, points in awkward_clouds():
        yield from both_rules(job, points, peers_on(*points), {})
    yield from scoring()
