"""The users' pages as a reader sees them, for the site's reference and for the test of their examples."""

import json
import re
from pathlib import Path
from typing import Any

NOTEBOOKS = Path(__file__).resolve().parents[1] / "nbs"
REFERENCE = NOTEBOOKS / "reference"
TASKS = sorted(REFERENCE.glob("[0-9]*.ipynb"))
USERS_FOLDERS = ("tutorials", "formats", "reference")
Cell = dict[str, Any]


def cells_of(path: Path) -> list[Cell]:
    """The cells that are not hidden, each with its source as one text."""
    cells = [{**cell, "source": "".join(cell["source"])} for cell in json.loads(path.read_text("utf-8"))["cells"]]
    return [cell for cell in cells if not re.search(r"^#\| hide$", cell["source"], re.MULTILINE)]


def split_task(path: Path) -> tuple[list[Cell], dict[str, list[Cell]]]:
    """The introduction of a task's notebook, and the section of each public name."""
    introduction: list[Cell] = []
    sections: dict[str, list[Cell]] = {}
    current = introduction
    for cell in cells_of(path):
        if heading := re.match(r"## `(\w+)`", cell["source"]):
            current = sections.setdefault(heading[1], [])
        current.append(cell)
    return introduction, sections


def users_pages() -> dict[str, list[Cell]]:
    """The cells of each page that is written for users. A public name's page has its task's imports."""
    paths = [path for folder in (".", *USERS_FOLDERS) for path in sorted((NOTEBOOKS / folder).glob("*.ipynb"))]
    pages: dict[str, list[Cell]] = {}
    for path in paths:
        name = path.relative_to(NOTEBOOKS).as_posix()
        if path in TASKS:
            introduction, sections = split_task(path)
            pages |= {f"{name}, {public}": introduction + section for public, section in sections.items()}
        elif path.stem not in ("developing", "how_it_works"):
            pages[name] = cells_of(path)
    return pages
