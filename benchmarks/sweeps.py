"""The sweep, against scikit-learn loops and against itself at other sizes."""

import sys
from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.spatial import KDTree
from sklearn.cluster import DBSCAN, HDBSCAN

import marsnb as mn
from benchmarks.inputs import Tables, crowded, mars, repeated
from benchmarks.timing import Row, best_times, race, run_process
from marsnb._core.arrays import Floats
from marsnb._core.parameters import parse_values
from marsnb._testing.oracles import slow_centres, slow_scores, slow_sweep
from marsnb._testing.real_data import real_data

DEFAULT = {"min_samples": "3:9", "epsilon": "4:24:2", "shape_weight": "0.9:1.9:0.1"}
FINE = {"min_samples": "2:11", "epsilon": "4:23.8:0.2", "shape_weight": "0.91:1.9:0.01"}
CROWDED = {"min_samples": "2:8", "epsilon": "1:4:0.5", "shape_weight": "0.8:1.2:0.2"}


def table_of(tables: Tables, grid: dict[str, Any] | None = None, **options: Any) -> pd.DataFrame:
    return mn.sweep(*tables, grid, **options).table


def arrays(tables: Tables) -> list[tuple[Floats, Floats]]:
    marks, expert = (
        {name: rows[["x", "y"]].to_numpy(float) for name, rows in table.groupby("image")} for table in tables
    )
    return [(marks[name], expert[name]) for name in expert]


def tree_f1(images: list[tuple[Floats, Floats]], min_samples: int, epsilon: float, weight: float) -> float:
    """One setting as a careful user would score crowded images: trees for both searches."""
    scores = []
    for marks, truth in images:
        labels = DBSCAN(eps=epsilon, min_samples=min_samples).fit_predict(marks * [weight, 2 - weight])
        sizes, *sums = (np.bincount(labels + 1, column)[1:] for column in (None, *marks.T))
        centres = np.column_stack(sums) / sizes[:, None]
        pairs = KDTree(centres).sparse_distance_matrix(KDTree(truth), 4, output_type="ndarray")
        ours, theirs = set(), set()
        for i, j, _ in np.sort(pairs, order=["v", "i", "j"]).tolist():
            if i not in ours and j not in theirs:
                ours.add(i)
                theirs.add(j)
        scores.append(2 * len(ours) / (len(centres) + len(truth)))
    return float(np.mean(scores))


def tree_sweep(tables: Tables) -> object:
    images = arrays(tables)
    return Parallel(-1)(delayed(tree_f1)(images, *setting) for setting in product(*map(parse_values, CROWDED.values())))


def hdbscan_loop(tables: Tables, sizes: list[int]) -> object:
    return [
        slow_scores(slow_centres(marks, HDBSCAN(size, copy=True).fit_predict(marks)), truth, 100, "greedy")
        for size in sizes
        for marks, truth in arrays(tables)
        if len(marks) >= size
    ]


def default_sweep(name: str, tables: Tables) -> Iterator[Row]:
    ours, slow = partial(table_of, tables), []
    grid = {setting: parse_values(values) for setting, values in DEFAULT.items()}
    job = f"847 settings, {name}"
    yield from race(
        job, ours, {"scikit-learn loop, all cores": lambda: slow.append(slow_sweep(*tables, grid, n_jobs=-1))}, 2500
    )
    pd.testing.assert_frame_equal(ours()[list(slow[0])], slow[0], rtol=0, atol=1e-9)
    yield from race(job, ours, {"the same on one core": partial(ours, n_jobs=1)})
    yield from race(f"{job}, hungarian", partial(ours, method="hungarian"), {"greedy": ours}, 1 / 2)
    yield from race(f"{job}, consensus", partial(ours, clusterer="consensus"), {"DBSCAN": ours}, 1 / 5)

    base, large, fine = best_times(ours, partial(table_of, repeated(tables, 100)), partial(table_of, tables, FINE))
    yield Row("100 times the images", "100 times the time of one", large, 100 * base, 100 / 120)
    yield Row("100,000 settings", "the same time for each setting as 847", fine, base * 100_000 / 847, 1)


def comparisons() -> Iterator[Row]:
    for job, call in [("100 times the images", "repeated(mars()[1], 100)"), ("100,000 settings", "mars()[1], FINE")]:
        usage = run_process([sys.executable, "-c", f"from benchmarks.sweeps import *; table_of({call})"])
        yield Row(f"{job}: peak memory", "the limit", usage.gigabytes, 2, 1, "GB")

    name, tables = mars()
    yield from default_sweep(name, tables)
    options: dict[str, Any] = {"clusterer": HDBSCAN(copy=True)}
    ours = partial(table_of, tables, {"min_cluster_size": [3, 4, 5, 6]}, **options)
    yield from race(f"HDBSCAN, 4 settings, {name}", ours, {"a plain loop": partial(hdbscan_loop, tables, [3, 4, 5, 6])})

    crowds = {"simulated, 5,000 marks an image": crowded()}
    for real in ("smfish", "spots"):
        if folder := real_data(real):
            crowds[real] = mn.read_pair(folder / "marks.csv", folder / "expert.csv")
    for crowd, crowd_tables in crowds.items():
        peers = {"scikit-learn loop with trees, all cores": partial(tree_sweep, crowd_tables)}
        yield from race(f"147 settings, {crowd}", partial(table_of, crowd_tables, CROWDED, max_dist=4), peers, 200)
    for crowd, crowd_tables, max_dist in [
        (name, tables, 100),
        *((crowd, crowd_tables, 4) for crowd, crowd_tables in crowds.items()),
    ]:
        yield Row(f"tune, {crowd}", "the limit", best_times(partial(mn.tune, *crowd_tables, max_dist))[0], 10, 1)
