"""Plots and intervals, against the seaborn or SciPy that a user would write. Plots are drawn and saved."""

from collections.abc import Callable, Iterator
from functools import partial
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import seaborn as sns
from scipy.stats import bootstrap

import marsnb as mn
from benchmarks.inputs import as_table, clouds
from benchmarks.timing import Row, race
from marsnb.scoring.metrics import scores_of


def saved(plot: Callable[[], Any]) -> None:
    plot().figure.savefig(BytesIO(), format="png")
    plt.close("all")


def heatmaps(table: pd.DataFrame) -> object:
    figure, axes = plt.subplots(4, 6, figsize=(12, 8))
    for score, panels in zip(("f1", "delta"), axes.reshape(2, -1), strict=True):
        for (_, rows), ax in zip(table.groupby("shape_weight"), panels, strict=False):
            sns.heatmap(rows.pivot(index="min_samples", columns="epsilon", values=score), ax=ax, cbar=False)
    return figure


def comparisons() -> Iterator[Row]:
    plt.switch_backend("agg")
    result = mn.sweep(*mn.load_example(seed=4))
    f1 = scores_of(result.counts, 1)["f1"]
    scipy = partial(bootstrap, (f1,), np.mean, axis=1, n_resamples=1000, batch=50, method="percentile")
    yield from race("intervals, 847 settings", result.intervals, {"scipy.stats.bootstrap, of F1 alone": scipy}, 2)

    pred, truth, max_dist = clouds(50_000)
    tables = as_table(pred[:, :2]).assign(score=pred[:, 2]), as_table(truth[:, :2])
    scores, curve, table = mn.evaluate(*tables, max_dist / 8), mn.pr_curve(*tables, max_dist / 8), result.intervals()
    radii = mn.distance_curve(*tables, max_dist / np.arange(4, 20))
    contests: list[tuple[str, Callable[[], Any], Callable[[], Any]]] = [
        ("plot_surface, 847 settings", partial(mn.plot_surface, result, intervals=table), partial(heatmaps, table)),
        (
            "plot_pareto, 847 settings",
            partial(mn.plot_pareto, result, intervals=table),
            partial(sns.scatterplot, table, x="delta", y="f1", hue="like_best"),
        ),
        (
            "plot_image, 100,000 points",
            partial(mn.plot_image, scores),
            partial(sns.scatterplot, scores.matches, x="pred_x", y="pred_y", hue="kind"),
        ),
        (
            "plot_pr_curve, 50,000 cuts",
            partial(mn.plot_pr_curve, curve),
            partial(sns.lineplot, curve.table, x="recall", y="precision", estimator=None),
        ),
        (
            "plot_distance_curve",
            partial(mn.plot_distance_curve, radii),
            partial(sns.lineplot, radii.set_index("max_dist")[["f1", "precision", "recall"]]),
        ),
    ]
    frocs = curve.table.query("fp_per_image > 0")
    picks, particles = mn.load_example_3d(seed=4)
    confusion = mn.evaluate(picks, particles, 7).confusion
    pairs = mn.agreement(mn.load_example(60, seed=4)[0], max_dist=40).pairs.iloc[:10, :10]
    contests += [
        (
            "plot_froc, 50,000 cuts",
            partial(mn.plot_froc, curve),
            partial(sns.lineplot, frocs, x="fp_per_image", y="recall", estimator=None),
        ),
        ("plot_confusion", partial(mn.plot_confusion, confusion), partial(sns.heatmap, confusion, annot=True)),
        ("plot_agreement, 10 people", partial(mn.plot_agreement, pairs), partial(sns.heatmap, pairs, annot=True)),
    ]
    for job, plot, peer in contests:
        yield from race(job, partial(saved, plot), {"a plainer one in seaborn": partial(saved, peer)})
