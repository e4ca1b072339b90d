"""What the benchmarks run on: real data where it is present, and seeded simulations."""

import numpy as np
import pandas as pd

import marsnb as mn
from marsnb._core.arrays import Floats
from marsnb._testing.real_data import real_data

Tables = tuple[pd.DataFrame, pd.DataFrame]


def mars() -> tuple[str, Tables]:
    """The real expert's points with simulated marks around them, or else the package's example."""
    if folder := real_data("mars"):
        return "Mars", mn.read_pair(folder / "marks_simulated.csv", folder / "expert.csv")
    marks, expert = mn.load_example()
    return "simulated example", (marks.dropna(), expert)


def repeated(tables: Tables, times: int) -> Tables:
    """The same images again, under new names."""
    marks, expert = (
        pd.concat([table.assign(image=table["image"] + f"#{k}") for k in range(times)], ignore_index=True)
        for table in tables
    )
    return marks, expert


def crowded(n_images: int = 4, n_spots: int = 330, n_viewers: int = 20) -> Tables:
    """Simulated spots, with about 5,000 whole-pixel marks on an image."""
    rng = np.random.default_rng(11)
    expert = pd.DataFrame(rng.uniform(0, 400, (n_images * n_spots, 2)), columns=["x", "y"])
    expert["image"] = [f"field {k % n_images}" for k in expert.index]
    marks = expert.merge(pd.Series(range(n_viewers), name="volunteer"), how="cross").sample(frac=0.76, random_state=11)
    marks[["x", "y"]] = (marks[["x", "y"]] + rng.standard_t(3, (len(marks), 2))).round()
    return marks, expert


def clouds(n: int, neighbours: float = 1.5) -> tuple[Floats, Floats, float]:
    """Two uniform 3D clouds, and the reach within which a point has so many neighbours."""
    pred, truth = np.random.default_rng(n).random((2, n, 3))
    return pred, truth, (neighbours / n / (4 / 3 * np.pi)) ** (1 / 3)


def as_table(xyz: Floats) -> pd.DataFrame:
    return pd.DataFrame(xyz, columns=list("xyz"[: xyz.shape[1]]))
