"""The five names that scripts call, in a Python loop over single images, against their plain versions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

import marsnb as mn
from benchmarks.inputs import clouds
from benchmarks.timing import Row, race
from marsnb._core.arrays import Floats
from marsnb._testing.oracles import slow_centres, slow_labels, slow_match, slow_scores

Pairs = list[tuple[int, int, float]]


def plain_f1(matches: Pairs, n_clusters: int, n_experts: int) -> object:
    return 2 * len(matches) / (n_clusters + n_experts), np.mean([pair[2] for pair in matches]) if matches else np.nan


def plain_image(marks: Floats, expert: Floats, setting: dict[str, Any]) -> tuple[Pairs, Floats]:
    centres = slow_centres(marks, slow_labels(marks, **setting))
    return slow_match(centres, expert, 100, "greedy"), centres


def plain_tables(setting: dict[str, Any], marks: pd.DataFrame, expert: pd.DataFrame) -> object:
    crowd, scores = marks.groupby("file_rad"), []
    for name, rows in expert.groupby("file_rad"):
        matches, centres = plain_image(
            crowd.get_group(name)[["x", "y"]].to_numpy(), rows[["x", "y"]].to_numpy(), setting
        )
        scores.append(plain_f1(matches, len(centres), len(rows)))
    return np.ma.masked_invalid(np.array(scores)).mean(axis=0)


def plain_fbeta(pred: Floats, truth: Floats, threshold: float) -> object:
    distance = cdist(pred, truth)
    return 17 * (distance[linear_sum_assignment(distance)] <= threshold).sum() / (16 * len(truth) + len(pred))


def loop(function: Callable[..., object], calls: Sequence[tuple[Any, ...]]) -> object:
    return [function(*arguments) for arguments in calls]


def comparisons() -> Iterator[Row]:
    setting = {"epsilon": 12, "min_samples": 4, "shape_weight": 1.7}
    marks, expert = (table.dropna().rename(columns={"image": "file_rad"}) for table in mn.load_example(200, seed=9))
    tables = [(a, b) for (_, a), (_, b) in zip(marks.groupby("file_rad"), expert.groupby("file_rad"), strict=True)]
    images = [(a[["x", "y"]].to_numpy(), b[["x", "y"]].to_numpy()) for a, b in tables]
    clustered = [(*plain_image(a, b, setting), b) for a, b in images]
    contests: list[tuple[Callable[..., object], str, Callable[..., object], Sequence[tuple[Any, ...]], float]] = [
        (mn.cluster_and_match_image, "an image", plain_image, [(a, b, setting) for a, b in images], 20),
        (mn.evaluate_hyperparameters, "tables of 200 images", plain_tables, [(setting, marks, expert)], 20),
        (mn.evaluate_hyperparameters, "tables of one image", plain_tables, [(setting, a, b) for a, b in tables], 2),
        (
            mn.evaluate_clustering,
            "an image",
            partial(slow_scores, method="greedy"),
            [(c, b, 100) for _, c, b in clustered],
            1,
        ),
        (mn.compute_f1_and_delta, "an image", plain_f1, [(m, len(c), len(b)) for m, c, b in clustered], 1),
        (mn.fbeta_score, "an image", plain_fbeta, [(c, b, 100) for _, c, b in clustered], 1),
        (mn.fbeta_score, "300 points in 3D", plain_fbeta, [clouds(300)], 1),
    ]
    for ours, size, plain, calls, target in contests:
        peer = {"plain scikit-learn" if target > 1 else "plain SciPy": partial(loop, plain, calls)}
        for row in race(f"{ours.__name__}, {size}", partial(loop, ours, calls), peer, target):
            yield row._replace(ours=row.ours / len(calls), theirs=row.theirs / len(calls))
