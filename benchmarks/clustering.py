"""Clustering at one setting, against scikit-learn and the `dbscan` package."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module

import numpy as np
import pandas as pd
from sklearn.cluster import DBSCAN

import marsnb as mn
from benchmarks.timing import Row, race


def groupby_loop(marks: pd.DataFrame) -> pd.DataFrame:
    labels = pd.concat(
        pd.Series(DBSCAN(eps=14, min_samples=4).fit_predict(rows[["x", "y"]].to_numpy()), rows.index)
        for _, rows in marks.groupby("image")
    )
    return marks.assign(label=labels).query("label >= 0").groupby(["image", "label"])[["x", "y"]].mean()


def comparisons() -> Iterator[Row]:
    rng = np.random.default_rng(7)
    for n, width, size in [(60, 2, 12), (10_000, 2, 20), (1_000_000, 2, 20), (1_000_000, 3, 20)]:
        centres = rng.uniform(0, 60 * (n / size) ** (1 / width), (n // size, width))
        points = rng.permutation(centres.repeat(size, axis=0) + rng.normal(0, 4, (n, width)))
        ours, theirs = partial(mn.ShapeDBSCAN(5, 4).fit, points), partial(DBSCAN(eps=5, min_samples=4).fit, points)
        np.testing.assert_array_equal(ours().labels_, theirs().labels_)
        job = f"ShapeDBSCAN.fit, {n:,} points in {width}D"
        yield from race(job, ours, {"scikit-learn": theirs}, 2, "same labels")
        if n > 60:  # On smaller input, that package spends its time starting threads.
            yield from race(job, ours, {"the dbscan package": partial(import_module("dbscan").DBSCAN, points, 5, 4)})

    for n_images in (1, 3000):
        marks = mn.load_example(n_images, seed=7)[0].dropna()
        loop = {"scikit-learn in a groupby loop": partial(groupby_loop, marks)}
        job = f"aggregate, {n_images:,} image{'s' * (n_images > 1)}"
        yield from race(job, partial(mn.aggregate, marks, epsilon=14, min_samples=4), loop, 2)
        yield from race(f"{job}, consensus with no settings", partial(mn.aggregate, marks), loop)

    marks = mn.load_example(8000, seed=7)[0]
    given = partial(mn.aggregate, marks, radius=30, min_votes=4, shape_weight=1.5)
    dbscan = {"our DBSCAN": partial(mn.aggregate, marks, epsilon=14, min_samples=4, shape_weight=1.5)}
    job = f"consensus, {round(len(marks), -4):,} marks"
    yield from race(f"{job}, with settings", given, dbscan, 1 / 6)
    yield from race(f"{job}, learning them", partial(mn.aggregate, marks), dbscan, 1 / 6)
    yield from race(f"{job}, learning them", partial(mn.aggregate, marks), {"with settings": given}, 1 / 2)

    marks, expert = mn.load_example()
    yield from race(
        "retirement_curve, the example",
        partial(mn.retirement_curve, marks, expert, 100),
        {"tune": partial(mn.tune, marks, expert, 100)},
    )
