"""Consensus for boxes, against weighted boxes fusion and panoptes_aggregation, and against itself at other sizes."""

import os
import sys
import warnings
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

import marsnb as mn
from benchmarks.inputs import repeated
from benchmarks.timing import Row, best_times, race, run_process
from marsnb._testing.real_data import real_data

# Runs in panoptes_aggregation's own environment, and prints the seconds that its reducer took.
# `estimate_average` is its quick way; the default takes many minutes.
REDUCE = """
import sys, time, pandas as pd
from panoptes_aggregation.reducers import shape_reducer_dbscan
boxes = pd.read_csv(sys.argv[1]).dropna()
boxes = boxes.assign(x=boxes.x - boxes.width / 2, y=boxes.y - boxes.height / 2)
subjects = [
    [{"frame0": {f"T0_tool0_{key}": rows[key].tolist() for key in ("x", "y", "width", "height")}}
     for _, rows in image.groupby("volunteer")]
    for _, image in boxes.groupby("image")
]
began = time.perf_counter()
for extracts in subjects:
    users = list(range(len(extracts)))
    shape_reducer_dbscan(
        extracts, shape="rectangle", metric_type="IoU", eps=0.5, min_samples=2, estimate_average=True, user_id=users
    )
print(time.perf_counter() - began)
"""


def fusion_inputs(marks: pd.DataFrame) -> list[tuple[list[Any], list[Any], list[Any]]]:
    """For each image: each volunteer's boxes, as corners from 0 to 1, with their scores and labels."""
    boxes = marks.dropna(subset="x")
    centres, halves = boxes[["x", "y"]].to_numpy(), boxes[["width", "height"]].to_numpy() / 2
    corners = np.hstack([centres - halves, centres + halves])
    corners = (corners - corners.min()) / np.ptp(corners)
    images: dict[Any, list[Any]] = {}
    for key, rows in boxes.groupby(["image", "volunteer"]).indices.items():
        assert isinstance(key, tuple)
        images.setdefault(key[0], []).append(corners[rows])
    return [(its, [np.ones(len(b)) for b in its], [np.zeros(len(b)) for b in its]) for its in images.values()]


def fuse(images: list[tuple[list[Any], list[Any], list[Any]]]) -> object:
    with warnings.catch_warnings(action="ignore"):
        return [import_module("ensemble_boxes").weighted_boxes_fusion(*image) for image in images]


def many_craters(times: int) -> pd.DataFrame:
    return repeated(mn.load_example(2300, seed=7, shape="ellipse"), times)[0]


def comparisons() -> Iterator[Row]:
    crowds = {"simulated craters as boxes": mn.load_example(100, seed=7, shape="box")[0]}
    for name in ("pedestrians", "objects", "asthma"):
        if folder := real_data(name):
            crowds[name] = mn.read_points(folder / "marks.csv").drop(columns="label", errors="ignore")
    for name, marks in crowds.items():
        job, ours = f"boxes with no settings, {name}", partial(mn.aggregate, marks)
        yield from race(job, ours, {"weighted boxes fusion": partial(fuse, fusion_inputs(marks))}, 20)
        if (programs := os.environ.get("PANOPTES_BIN")) and not name.startswith("simulated"):
            with TemporaryDirectory() as scratch:
                mn.write_table(marks, path := Path(scratch, "boxes.csv"))
                seconds = float(run_process([Path(programs, "python"), "-W", "ignore", "-c", REDUCE, path]).output)
            yield Row(job, "panoptes_aggregation's IoU reducer", best_times(ours)[0], seconds, 100)

    tenth, whole = many_craters(1), many_craters(10)
    small, large = best_times(partial(mn.aggregate, tenth), partial(mn.aggregate, whole))
    job = f"{round(len(whole), -5):,} simulated ellipses"
    yield Row(job, "ten times the time of a tenth", large, 10 * small, 10 / 12)
    usage = run_process([sys.executable, "-c", "from benchmarks.shapes import *; mn.aggregate(many_craters(10))"])
    yield Row(f"{job}: peak memory", "the limit", usage.gigabytes, 2, 1, "GB")
