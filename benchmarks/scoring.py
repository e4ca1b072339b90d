"""Scoring tables of points and of boxes, against spotiflow, evalutils, SciPy and the COCO evaluators."""

import sys
from collections.abc import Iterator
from contextlib import redirect_stdout
from functools import partial
from importlib import import_module
from io import StringIO
from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching
from scipy.spatial import KDTree
from scipy.stats import bootstrap

import marsnb as mn
from benchmarks.inputs import as_table, clouds
from benchmarks.matching import evalutils, peer
from benchmarks.timing import Job, Row, race, run_process
from marsnb._core.arrays import Floats
from marsnb._testing.real_data import real_data
from marsnb.scoring.czii import CZII_PARTICLES


def summary(pred: pd.DataFrame, truth: pd.DataFrame, max_dist: float | str | None = None, **options: Any) -> Any:
    return mn.evaluate(pred, truth, max_dist, **options).summary


def many_images(n_images: int = 20_000) -> Iterator[Row]:
    pred, truth, max_dist = clouds(10 * n_images)
    max_dist *= n_images ** (1 / 3)
    picks, true = (as_table(xyz).assign(image=np.arange(len(xyz)) // 10) for xyz in (pred, truth))
    arrays = np.split(pred, n_images), np.split(truth, n_images)
    spotiflow = peer("spotiflow.utils.matching").points_matching
    loop = {"spotiflow, in a loop on arrays": lambda: [spotiflow(b, a, max_dist) for a, b in zip(*arrays, strict=True)]}
    job = f"evaluate, {n_images:,} images of 10 points"
    yield from race(job, partial(summary, picks, true, max_dist), loop, 2)
    yield from race(f"{job}, as lists of arrays", lambda: mn.evaluate(*arrays, max_dist).summary, loop, 2)


def at_ten_cuts(picks: pd.DataFrame, truth: Floats, max_dist: float) -> object:
    pred = picks[["x", "y", "z"]].to_numpy()
    return [evalutils(pred[picks["score"] >= cut], truth, max_dist) for cut in np.arange(0, 1, 0.1)]


def one_image(n: int) -> Iterator[Row]:
    pred, truth, max_dist = clouds(n)
    picks = as_table(pred).assign(score=np.random.default_rng(0).random(n))
    true = as_table(truth)
    once = {"evalutils, on arrays": partial(evalutils, pred, truth, max_dist)}
    ten_times = {"evalutils at ten cuts, on arrays": partial(at_ten_cuts, picks, truth, max_dist)}
    yield from race(f"evaluate, one table of {n:,}", partial(summary, picks, true, max_dist), once)
    yield from race(f"pr_curve, {n:,} cuts", partial(mn.pr_curve, picks, true, max_dist), ten_times, 2)
    if n > 1000:
        flipped = picks.assign(y=1 - picks["y"])
        yield from race(f"check_alignment, {n:,} points", partial(mn.check_alignment, flipped, true, max_dist), once)
        wide = clouds(n, 20)[2]
        greedy = {"a greedy evaluate": partial(summary, picks, true, wide, method="greedy")}
        yield from race(f"pr_curve, {n:,} cuts, 20 neighbours", partial(mn.pr_curve, picks, true, wide), greedy, 1 / 5)


def czii_loop(picks: pd.DataFrame, particles: pd.DataFrame) -> object:
    trees = {key: KDTree(rows[["x", "y", "z"]]) for key, rows in picks.groupby(["image", "label"])}
    return [
        KDTree(rows[["x", "y", "z"]]).query_ball_tree(trees[key], CZII_PARTICLES[rows["label"].iloc[0]][0] / 2)
        for key, rows in particles.groupby(["image", "label"])
    ]


def czii() -> Iterator[Row]:
    rng = np.random.default_rng(3)
    picks, particles = (
        as_table(rng.uniform(0, [6300, 6300, 1800], (n, 3))).assign(
            image=rng.integers(200, size=n), label=rng.choice(list(CZII_PARTICLES), n)
        )
        for n in (90_000, 40_000)
    )
    trees = {"KD-trees in a loop": partial(czii_loop, picks, particles)}
    yield from race("czii_score, 200 tomograms", partial(mn.czii_score, picks, particles), trees, 2)


def scipy_loop(pred: pd.DataFrame, truth: pd.DataFrame) -> int:
    """The number of pairs within each true point's `large` radius."""
    picks = {name: rows.to_numpy() for name, rows in pred.dropna().groupby("image")[["x", "y"]]}
    tp = 0
    for name, rows in truth.dropna().groupby("image"):
        if name in picks:
            near = KDTree(picks[name]).query_ball_point(rows[["x", "y"]].to_numpy(), rows["large"].to_numpy())
            starts = np.cumsum([0, *map(len, near)])
            columns = np.fromiter((column for its in near for column in its), np.int32)
            graph = csr_array((np.ones(len(columns)), columns, starts), (len(rows), len(picks[name])))
            tp += int((maximum_bipartite_matching(graph) >= 0).sum())
    return tp


def scipy_interval(a: pd.DataFrame, b: pd.DataFrame, truth: pd.DataFrame) -> object:
    """What stands for `compare`: the loop for each detector, and a bootstrap of one number an image."""
    counts = truth.groupby("image").size().to_numpy()
    return scipy_loop(a, truth), scipy_loop(b, truth), bootstrap((counts,), np.mean, n_resamples=1000, method="basic")


def radii() -> Iterator[Row]:
    if folder := real_data("nwpu"):
        raz, vgg, heads = (
            mn.read_points(folder / f"{name}.csv.gz", fields=["large"] * (name == "truth"))
            for name in ("raz", "vgg", "truth")
        )
        assert summary(raz, heads, "large")["tp"] == scipy_loop(raz, heads)
        loop = {"SciPy's KD-trees and matching, in a loop": partial(scipy_loop, raz, heads)}
        yield from race("evaluate, NWPU's 196,000 heads", partial(summary, raz, heads, "large"), loop, 10)
        both = partial(mn.compare, {"raz": raz, "vgg": vgg}, heads, "large")
        by_hand = {"that loop, and SciPy's bootstrap": partial(scipy_interval, raz, vgg, heads)}
        yield from race("compare, two detectors on NWPU", both, by_hand, 2)
    rng = np.random.default_rng(4)
    picks, small = (as_table(rng.uniform(0, 5000, (200_000, 2))) for _ in range(2))
    small["large"] = rng.uniform(2, 8, len(small))
    mixed = small.assign(large=small["large"].mask(small.index < 10, 1000))
    without = {"the same with no huge radius": partial(summary, picks, small, "large")}
    yield from race("evaluate, ten huge radii among 200,000", partial(summary, picks, mixed, "large"), without, 1 / 2)


def boxes(n: int, n_images: int, n_labels: int = 1, span: float = 30) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Simulated detections and their truth. Sizes differ by a factor of `span`, and the small ones are commoner."""
    rng = np.random.default_rng(n)
    sizes = 10 * span ** rng.random((n, 1)) ** 2 * rng.lognormal(0, 0.2, (n, 2))
    side = max(np.sqrt(2 * sizes.prod(axis=1).sum() / n_images), 640)
    truth = pd.DataFrame(np.hstack([rng.uniform(0, side, (n, 2)), sizes]), columns=["x", "y", "width", "height"])
    truth = truth.assign(image=np.arange(n) * n_images // n, label=rng.integers(n_labels, size=n), shape="box")
    pred = truth.sample(frac=1.2, replace=True, random_state=0).sort_index(ignore_index=True)
    pred[["x", "y"]] += rng.normal(0, 0.1, (len(pred), 2)) * pred[["width", "height"]].to_numpy()
    pred[["width", "height"]] *= rng.lognormal(0, 0.1, (len(pred), 2))
    return pred.assign(score=rng.random(len(pred))), truth


def as_coco(table: pd.DataFrame, coco: Any) -> Any:
    corners = table[["x", "y"]].to_numpy() - table[["width", "height"]].to_numpy() / 2
    columns = {
        "id": table.index + 1,
        "image_id": table["image"],
        "category_id": table["label"],
        "bbox": np.hstack([corners, table[["width", "height"]]]).tolist(),
        "area": table["width"] * table["height"],
        "iscrowd": 0,
        "score": table.get("score", 1),
    }
    coco.dataset = {
        "annotations": pd.DataFrame(columns).to_dict("records"),
        "images": [{"id": image} for image in table["image"].unique().tolist()],
        "categories": [{"id": label} for label in table["label"].unique().tolist()],
    }
    with redirect_stdout(StringIO()):
        coco.createIndex()
    return coco


def coco_tp(evaluator: Any, pred: Any, truth: Any, n_true: Any) -> int:
    """The number of pairs at an IoU of 0.5. The evaluator is spared its other thresholds and ranges of area."""
    with redirect_stdout(StringIO()):
        job = evaluator(truth, pred, "bbox")
        job.params.iouThrs, job.params.maxDets = np.array([0.5]), [100_000]
        job.params.areaRng, job.params.areaRngLbl = [[0, 1e10]], ["all"]
        job.evaluate()
        job.accumulate()
    return round(float(job.eval["recall"].ravel() @ n_true))


def against_coco(job: str, pred: pd.DataFrame, truth: pd.DataFrame, target: float | None = 2) -> Iterator[Row]:
    faster = import_module("faster_coco_eval")
    evaluators = {
        "pycocotools": (import_module("pycocotools.coco").COCO, import_module("pycocotools.cocoeval").COCOeval),
        "faster-coco-eval": (faster.COCO, faster.COCOeval_faster),
    }
    n_true = truth.groupby("label").size().to_numpy()
    peers: dict[str, Job] = {
        name: partial(coco_tp, evaluator, as_coco(pred, coco()), as_coco(truth, coco()), n_true)
        for name, (coco, evaluator) in evaluators.items()
    }
    scores = partial(summary, pred, truth, min_iou=0.5, method="by_score")
    assert {count() for count in peers.values()} == {scores()["tp"]}
    yield from race(
        f"evaluate by IoU, {job}",
        scores,
        peers,
        target,
        "Checking the tables is timed; building the peers' indexes is not.",
    )


def gigabytes(n: int) -> float:
    code = f"from benchmarks.scoring import *; summary(*boxes({n}, 1, span=1000), min_iou=0.5)"
    return run_process([sys.executable, "-c", code]).gigabytes


def shapes() -> Iterator[Row]:
    yield from against_coco("1,000 images of 7 boxes, 10 labels", *boxes(7000, 1000, 10))
    yield from against_coco("20 images of 500 boxes", *boxes(10_000, 20))
    yield from against_coco("20 images of 20 boxes", *boxes(400, 20), target=None)
    million, tenth = (boxes(n, 1, span=1000) for n in (1_000_000, 100_000))
    for shape in ("box", "ellipse"):
        large, small = (
            partial(summary, pred.assign(shape=shape), truth.assign(shape=shape), min_iou=0.5)
            for pred, truth in (million, tenth)
        )
        job = f"evaluate by IoU, a million of shape {shape} on one image, sizes 1 to 1,000"
        yield from race(job, large, {"a tenth as many": small}, 1 / 20)


def comparisons() -> Iterator[Row]:
    job = "evaluate by IoU, a million boxes: peak memory"
    yield Row(job, "a tenth as many", gigabytes(1_000_000), gigabytes(100_000), 1 / 10, "GB")
    yield from many_images()
    yield from one_image(100)
    yield from one_image(100_000)
    yield from czii()
    yield from radii()
    yield from shapes()
