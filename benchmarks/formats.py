"""Reading files and folders, beside pandas, starfile, copick, shapely and pycocotools. All data here is simulated."""

import contextlib
import importlib
import io
import json
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import starfile

from benchmarks.timing import Row, race
from marsnb._core.arrays import Floats
from marsnb.datasets import load_example
from marsnb.io.read import read_points
from marsnb.io.write import write_table

STAR_HEADER = "data_\n\nloop_\n_rlnCoordinateX #1\n_rlnCoordinateY #2\n_rlnAutopickFigureOfMerit #3\n"

NEAR = 1 / 2  # a reader may take twice the time of its format's own library
NAMES = {"image": str, "volunteer": str}  # without these, pandas would read the name 007 as 7


def tables(folder: Path) -> Iterator[Row]:
    file = folder / "marks.csv"
    for images in (25, 12_500):
        marks = load_example(images, seed=1)[0]
        marks.to_csv(file, index=False)
        peers = {
            "pandas.read_csv, keeping names as text": partial(pd.read_csv, file, dtype=NAMES),
            "pandas.read_csv with no options": partial(pd.read_csv, file),
        }
        job = f"read_points, CSV of {len(marks):,} rows"
        yield from race(job, partial(read_points, file), peers, 1 / 3)


def each_file(folder: Path, read: Callable[[Path], object]) -> list[object]:
    return [read(file) for file in sorted(folder.iterdir())]


def small_files(folder: Path, count: int = 10_000) -> Iterator[Row]:
    """A file for each image, with 1 to 40 picks. The peers only parse them, and do not join the tables."""
    rng = np.random.default_rng(0)
    picks = [rng.uniform(0, [4000, 4000, 1], (rng.integers(1, 41), 3)).tolist() for _ in range(count)]
    layouts: list[tuple[str, str, str, str, Callable[[Path], object]]] = [
        ("csv", "x,y,score\n", "{:.1f},{:.1f},{:.4f}\n", "pandas.read_csv", pd.read_csv),
        (
            "box",
            "",
            "{:.0f}\t{:.0f}\t180\t180\t{:.4f}\n",
            "pandas.read_csv",
            partial(pd.read_csv, sep="\t", header=None),
        ),
        ("star", STAR_HEADER, "{:12.6f} {:12.6f} {:12.6f}\n", "starfile.read", starfile.read),
    ]
    for suffix, header, line, peer, read in layouts:
        (files := folder / suffix).mkdir()
        for number, rows in enumerate(picks):
            (files / f"{number}.{suffix}").write_text(header + "".join(line.format(*row) for row in rows))
        job = f"read_points, folder of {count:,} .{suffix} files"
        yield from race(job, partial(read_points, files), {f"a loop of {peer}": partial(each_file, files, read)}, 2)


def star_file(folder: Path, xyz: Floats, runs: list[str]) -> Iterator[Row]:
    file = folder / "particles.star"
    particles = pd.DataFrame(xyz, columns=[f"rlnCoordinate{axis}" for axis in "XYZ"])
    particles = particles.assign(rlnTomoName=runs, **{f"rlnOrigin{axis}Angst": 1.5 for axis in "XYZ"})
    starfile.write({"optics": pd.DataFrame({"rlnTomoTiltSeriesPixelSize": [2.0]}), "particles": particles}, file)
    job = f"read_points, STAR file of {len(xyz):,} particles"
    yield from race(job, partial(read_points, file), {"starfile.read": partial(starfile.read, file)}, NEAR)


def copick_project(folder: Path, xyz: Floats, runs: list[str]) -> Iterator[Row]:
    copick = importlib.import_module("copick")
    config = folder / "config.json"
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

    def with_copick() -> object:
        return [picks.numpy() for run in copick.from_file(str(config)).runs for picks in run.picks]

    job = f"read_points, copick project of {len(xyz):,} picks"
    yield from race(job, partial(read_points, config), {"copick": with_copick}, NEAR)


def cell_outlines(folder: Path, xyz: Floats) -> Iterator[Row]:
    shapely = importlib.import_module("shapely")
    file = folder / "cells.geojson"
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    radii = np.random.default_rng(0).uniform(8, 12, (len(xyz), len(turns), 1))
    outlines = (xyz[:, None, :2] + radii * np.column_stack([np.cos(turns), np.sin(turns)])).round(2).tolist()
    properties = {"objectType": "cell", "classification": {"name": "Tumor", "color": [200, 0, 0]}}
    geometries = ({"type": "Polygon", "coordinates": [[*ring, ring[0]]]} for ring in outlines)
    features = [{"type": "Feature", "geometry": geometry, "properties": properties} for geometry in geometries]
    file.write_text(json.dumps({"type": "FeatureCollection", "features": features}))

    def with_shapely() -> object:
        return shapely.centroid(shapely.get_parts(shapely.from_geojson(file.read_text())))

    def with_classes() -> object:
        found = json.loads(file.read_text())["features"]
        return [
            (shapely.geometry.shape(one["geometry"]).centroid, one["properties"]["classification"]) for one in found
        ]

    job = f"read_points, GeoJSON of {len(xyz):,} cells' outlines"
    peers = {"shapely.from_geojson, which drops the classes": with_shapely, "json and shapely's shape": with_classes}
    yield from race(job, partial(read_points, file), peers, NEAR)


def coco_file(folder: Path, xyz: Floats) -> Iterator[Row]:
    coco = importlib.import_module("pycocotools.coco")
    file = folder / "boxes.json"
    boxes = pd.DataFrame(xyz.round(2), columns=["x", "y", "width"]).assign(height=40, shape="box")
    write_table(boxes.assign(image=np.arange(len(xyz)) // 7, label=np.arange(len(xyz)) % 80), file)

    def with_pycocotools() -> object:
        with contextlib.redirect_stdout(io.StringIO()):
            return coco.COCO(file)

    job = f"read_points, COCO file of {len(xyz):,} boxes"
    yield from race(job, partial(read_points, file), {"pycocotools.COCO": with_pycocotools}, NEAR)


def comparisons() -> Iterator[Row]:
    xyz = np.random.default_rng(0).uniform(0, 2000, (50_000, 3))
    runs = [f"TS_{k // 1000}" for k in range(len(xyz))]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        yield from tables(folder)
        yield from small_files(folder)
        yield from star_file(folder, xyz, runs)
        yield from copick_project(folder, xyz, runs)
        yield from cell_outlines(folder, xyz)
        yield from coco_file(folder, xyz)
