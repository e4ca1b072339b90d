"""Zooniverse exports, beside panoptes_aggregation and pandas. All data here is simulated.

panoptes_aggregation runs in a virtual environment of its own, whose `bin` folder is named by PANOPTES_BIN.
"""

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

from benchmarks.timing import Job, Row, best_times, race, run_process
from marsnb.cluster.catalogue import aggregate
from marsnb.datasets import load_example, write_example_export
from marsnb.io.read import read_points
from marsnb.io.zooniverse.read import read_zooniverse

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

# The whole way, with no setting given. It prints the seconds of reading alone, and the number of marks.
WHOLE_WAY = """
import sys, time
import marsnb as mn
read_zooniverse, began = mn.read_zooniverse, time.perf_counter()
marks, _ = read_zooniverse(sys.argv[1])
print(time.perf_counter() - began, marks.x.count())
catalogue = mn.aggregate(marks)
mn.write_table(catalogue, "catalogue.csv")
mn.write_report("report.html", catalogue, marks)
"""
LARGE = 160_000  # classifications, which take 200 MB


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
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # as after installing
    run = partial(subprocess.run, cwd=folder, env=environment, check=True, capture_output=True)

    def ours() -> None:
        settings = [f"--epsilon={EPSILON}", f"--min-samples={MIN_SAMPLES}"]
        run([Path(sys.executable).with_name("marsnb"), "aggregate", "export.csv", *settings, "-o", "catalogue.csv"])

    def theirs() -> None:
        command = panoptes / "panoptes_aggregation"
        run([command, "extract", "export.csv", "extractor.yaml"])
        run([command, "reduce", "point_extractor_by_frame_extractions.csv", "reducer.yaml"])

    job = "Export of 40,000 classifications to catalogue, whole process"
    (row,) = race(job, ours, {"panoptes_aggregation extract and reduce": theirs}, target=20)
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


def reading(file: Path) -> Iterator[Row]:
    def on_one_thread() -> None:
        with file.open("rb") as stream:  # pandas 3.1 shares a large file among threads only if it is given the path.
            pd.read_csv(stream)

    peers: dict[str, Job] = {
        "pandas.read_csv": partial(pd.read_csv, file),
        "pandas.read_csv on one thread": on_one_thread,
    }
    job = f"read_zooniverse, {file.stat().st_size / 1e6:.0f} MB"
    yield from race(job, partial(read_zooniverse, file), peers, 1 / 2, "pandas leaves the JSON as text")


def write_tenfold(file: Path, tenfold: Path) -> None:
    """Ten copies of an export's rows, each with its own classification ids, subject ids and image names."""
    with file.open("rb") as source, tenfold.open("wb") as target:
        target.write(source.readline())
        while lines := source.readlines(1 << 20):
            template = b"".join(b"@%s@\n" % line.rstrip() for line in lines)  # The ids are the first and last cells.
            template = template.replace(b'"":{""retired"":null', b'@"":{""retired"":null').replace(b"sim_", b"sim@_")
            for copy in range(10, 20):
                target.write(template.replace(b"@", b"%d" % copy))


def growth(file: Path) -> Iterator[Row]:
    tenfold = file.with_name("tenfold.csv")
    write_tenfold(file, tenfold)
    _, small, large = (  # The first run compiles.
        run_process([sys.executable, "-c", WHOLE_WAY, path], file.parent) for path in (file, file, tenfold)
    )
    (small_reading, small_marks), (large_reading, marks) = (map(float, run.output.split()) for run in (small, large))
    if marks != 10 * small_marks:
        raise AssertionError("The tenfold export does not give ten times the marks.")
    size = f"{tenfold.stat().st_size / 1e9:.1f} GB of {marks / 1e6:.1f} million marks"
    peer = "12 times that of a tenth"
    yield Row(f"read_zooniverse, {size}", peer, large_reading, 12 * small_reading, target=1)
    job = f"Export of {size} to catalogue and report, whole process"
    yield Row(job, peer, large.seconds, 12 * small.seconds, target=1)
    yield Row(f"{job}: peak memory", "the limit", large.gigabytes, 2, target=1, unit="GB")


def comparisons() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if panoptes := os.environ.get("PANOPTES_BIN"):
            yield from export_to_catalogue(folder, Path(panoptes).absolute())
            yield from clustering(folder, Path(panoptes).absolute())
        else:
            print("Skipped: panoptes_aggregation. Set PANOPTES_BIN to the bin folder that holds it.", file=sys.stderr)
        write_example_export(folder / "large.csv", crowd(LARGE))
        yield from growth(folder / "large.csv")
        yield from reading(folder / "large.csv")
