"""Reading files, beside panoptes_aggregation, pandas, starfile and copick. All data here is simulated.

panoptes_aggregation runs in a virtual environment of its own, whose `bin` folder is named by PANOPTES_BIN.
"""

import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import starfile

from benchmarks.timing import Row, best_times, race, run_process
from marsnb._core.arrays import Floats
from marsnb.cluster.catalogue import aggregate
from marsnb.datasets.examples import load_example
from marsnb.datasets.export import write_example_export
from marsnb.io.read import read_points

EPSILON, MIN_SAMPLES = 10, 3
VIEWERS = 20  # of each image of the example
EXTRACTOR = {
    "workflow_id": 1,
    "workflow_version": "1.1",
    "extractor_config": {"point_extractor_by_frame": [{"task": "T0", "tools": [0], "details": {}}]},
}
REDUCER = {"reducer_config": {"point_reducer_dbscan": {"eps": EPSILON, "min_samples": MIN_SAMPLES}}}

# Their reducer alone, on extracts that are already in memory. It prints its seconds and its number of clusters.
TIME_REDUCER = f"""
import json, time
from panoptes_aggregation.reducers import point_reducer_dbscan
images = json.load(open("extracts.json"))
began = time.perf_counter()
found = [
    point_reducer_dbscan(looks, eps={EPSILON}, min_samples={MIN_SAMPLES}, user_id=list(range(len(looks))))
    for looks in images
]
seconds = time.perf_counter() - began
print(seconds, sum(len(image.get("frame0", {{}}).get("T0_tool0_clusters_x", [])) for image in found))
"""

# It prints the seconds of reading, and the gigabytes by which reading raised the process's peak memory.
TIME_READING = """
import re, sys, time
from marsnb.io.zooniverse.export import read_zooniverse
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1e6
before, began = peak(), time.perf_counter()
read_zooniverse(sys.argv[1])
print(time.perf_counter() - began, peak() - before)
"""


def crowd(classifications: int) -> pd.DataFrame:
    return load_example(classifications // VIEWERS, seed=1)[0]


def their_centres(folder: Path) -> pd.DataFrame:
    """The clusters in panoptes_aggregation's reduction, a row each, under the images' names."""
    export = pd.read_csv(folder / "export.csv", usecols=["subject_data"]).subject_data.unique()
    names = {int(key): fields["file_rad"] for text in export for key, fields in json.loads(text).items()}
    reduction = pd.read_csv(folder / "point_reducer_dbscan_reductions.csv")
    lists = {axis: reduction[f"data.frame0.T0_tool0_clusters_{axis}"].fillna("[]").map(json.loads) for axis in "xy"}
    return pd.DataFrame({"image": reduction.subject_id.map(names), **lists}).explode(["x", "y"]).dropna()


def check_centres(ours: pd.DataFrame, theirs: pd.DataFrame) -> str:
    a, b = (
        table.astype({"x": float, "y": float}).round(7).sort_values(["image", "x", "y"]) for table in (ours, theirs)
    )
    if a.image.tolist() != b.image.tolist() or not np.allclose(a[["x", "y"]], b[["x", "y"]], rtol=0, atol=2e-7):
        raise AssertionError("Our centres differ from panoptes_aggregation's.")
    return f"all {len(a):,} centres are equal"


def export_to_catalogue(folder: Path, panoptes: Path) -> Iterator[Row]:
    write_example_export(folder / "export.csv", crowd(40_000), front_end="old")
    (folder / "extractor.yaml").write_text(json.dumps(EXTRACTOR))
    (folder / "reducer.yaml").write_text(json.dumps(REDUCER))
    run = partial(subprocess.run, cwd=folder, check=True, capture_output=True)

    def ours() -> None:
        settings = [f"--epsilon={EPSILON}", f"--min-samples={MIN_SAMPLES}"]
        run([Path(sys.executable).with_name("marsnb"), "aggregate", "export.csv", *settings, "-o", "catalogue.csv"])

    def theirs() -> None:
        command = panoptes / "panoptes_aggregation"
        run([command, "extract", "export.csv", "extractor.yaml"])
        run([command, "reduce", "point_extractor_by_frame_extractions.csv", "reducer.yaml"])

    job = "Export of 40,000 classifications to catalogue, whole process"
    (row,) = race(job, ours, {"panoptes_aggregation extract and reduce": theirs}, target=10)
    yield row._replace(note=check_centres(read_points(folder / "catalogue.csv"), their_centres(folder)))


def clustering(folder: Path, panoptes: Path) -> Iterator[Row]:
    marks = crowd(40_000)
    images: dict[str, dict[str, dict[str, list[float]]]] = {}
    for image, volunteer, x, y in marks[["image", "volunteer", "x", "y"]].dropna().itertuples(index=False):
        look = images.setdefault(image, {}).setdefault(volunteer, {"T0_tool0_x": [], "T0_tool0_y": []})
        look["T0_tool0_x"].append(x)
        look["T0_tool0_y"].append(y)
    extracts = [[{"frame0": look} for look in looks.values()] for looks in images.values()]
    (folder / "extracts.json").write_text(json.dumps(extracts))
    seconds, clusters = run_process([panoptes / "python", "-W", "ignore", "-c", TIME_REDUCER], folder).output.split()

    ours = partial(aggregate, marks, epsilon=EPSILON, min_samples=MIN_SAMPLES)
    if len(ours()) != int(clusters):
        raise AssertionError("aggregate and point_reducer_dbscan find different numbers of clusters.")
    job = f"aggregate, {len(images):,} images in memory"
    yield Row(job, "panoptes_aggregation point_reducer_dbscan", best_times(ours)[0], float(seconds), 20)


def growth(folder: Path) -> Iterator[Row]:
    file, measured = folder / "growing.csv", []
    for classifications in (40_000, 400_000):
        write_example_export(file, crowd(classifications))
        runs = [run_process([sys.executable, "-c", TIME_READING, file]).output.split() for _ in range(2)]
        measured.append(np.array(runs, float).min(axis=0).tolist())
    (small_seconds, small_memory), (seconds, memory) = measured
    job, peer = "read_zooniverse, 400,000 classifications", "10 times that of 40,000"
    yield Row(job, peer, seconds, 10 * small_seconds, target=0.8)
    yield Row(f"{job}: memory added", peer, memory, 10 * small_memory, target=0.8, unit="GB")
    yield Row(f"{job}: memory added", "the size of the file", memory, file.stat().st_size / 1e9, target=1, unit="GB")


def tables(folder: Path) -> Iterator[Row]:
    file = folder / "marks.csv"
    for classifications in (500, 250_000):
        marks = crowd(classifications)
        marks.to_csv(file, index=False)
        peer = {"pandas.read_csv": partial(pd.read_csv, file, dtype={"image": str, "volunteer": str})}
        job = f"read_points, CSV of {len(marks):,} rows"
        yield from race(job, partial(read_points, file), peer, note="read_points calls pandas, and checks each row")


def star_files(folder: Path, xyz: Floats, runs: list[str]) -> Iterator[Row]:
    file = folder / "particles.star"
    particles = pd.DataFrame(xyz, columns=[f"rlnCoordinate{axis}" for axis in "XYZ"])
    particles = particles.assign(rlnTomoName=runs, **{f"rlnOrigin{axis}Angst": 1.5 for axis in "XYZ"})
    starfile.write({"optics": pd.DataFrame({"rlnTomoTiltSeriesPixelSize": [2.0]}), "particles": particles}, file)
    job, peer = f"read_points, STAR file of {len(xyz):,} particles", {"starfile.read": partial(starfile.read, file)}
    yield from race(job, partial(read_points, file), peer, note="read_points calls starfile, and applies the shifts")


def copick_project(folder: Path, xyz: Floats, runs: list[str]) -> Iterator[Row]:
    copick, config = importlib.import_module("copick"), folder / "config.json"
    settings = {
        "config_type": "filesystem",
        "pickable_objects": [{"name": "ribosome", "is_particle": True, "label": 1, "radius": 150}],
        "overlay_root": f"local://{folder / 'project'}",
        "overlay_fs_args": {"auto_mkdir": True},
    }
    config.write_text(json.dumps(settings))
    project = copick.from_file(str(config))
    for name, points in pd.DataFrame(xyz).groupby(runs):
        project.new_run(name).new_picks("ribosome", "0", "simulated").from_numpy(points.to_numpy())

    def theirs() -> object:
        return [picks.numpy() for run in copick.from_file(str(config)).runs for picks in run.picks]

    job = f"read_points, copick project of {len(xyz):,} picks"
    yield from race(job, partial(read_points, config), {"copick": theirs})


def comparisons() -> Iterator[Row]:
    xyz = np.random.default_rng(0).uniform(0, 2000, (50_000, 3))
    runs = [f"TS_{k // 1000}" for k in range(len(xyz))]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if panoptes := os.environ.get("PANOPTES_BIN"):
            yield from export_to_catalogue(folder, Path(panoptes).absolute())
            yield from clustering(folder, Path(panoptes).absolute())
        else:
            print("Skipped: panoptes_aggregation. Set PANOPTES_BIN to the bin folder that holds it.", file=sys.stderr)
        yield from growth(folder)
        yield from tables(folder)
        yield from star_files(folder, xyz, runs)
        yield from copick_project(folder, xyz, runs)
