"""Write a page for each public name. Quarto runs this in nbdev's copy of the notebooks, before it renders them.

A task's notebook in nbs/reference has an introduction with the imports, and then a section for each name, with notes
and an example. The name's page adds its description from the source, and the task's page becomes a list of its names.
A link with the title "include" stands for the tables of the notebook that it points to.
"""

import json
import os
import re
import shutil
from pathlib import Path
from typing import Any

import marsnb
from tools.pages import REFERENCE, TASKS, Cell, cells_of, split_task
from tools.signatures import Definition, table

INCLUDE = re.compile(r'\[[^]]*\]\((\S+) "include"\)')
RELATIVE_LINK = re.compile(r"(?<=\]\()(?![a-z]+:|#)[^)\s]+")


def moved(text: str, origin: Path, destination: Path) -> str:
    """Markdown that was written in the folder `origin`, with links that work from `destination`."""
    return RELATIVE_LINK.sub(lambda link: Path(os.path.relpath(origin / link[0], destination)).as_posix(), text)


def tables_in(link: re.Match[str]) -> str:
    path = REFERENCE / link[1]
    prose = "\n\n".join(cell["source"] for cell in cells_of(path) if cell["cell_type"] == "markdown") + "\n"
    return moved("\n".join(re.findall(r"(?:^\|.*\n)+", prose, re.MULTILINE)), path.parent, REFERENCE)


def markdown(*parts: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(filter(None, parts))}


def write_page(path: Path, front_matter: dict[str, Any], cells: list[Cell]) -> None:
    top = {"cell_type": "raw", "metadata": {}, "source": f"---\n{json.dumps(front_matter, indent=1)}\n---"}
    listed = [
        {**cell, "id": f"cell{k}", "source": cell["source"].splitlines(True)} for k, cell in enumerate([top, *cells])
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "python3", "language": "python"}}
    path.write_text(json.dumps({"cells": listed, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}), "utf-8")


def with_imports(example: Cell, imports: str) -> Cell:
    """The cell, with those of the task's `imports` that it uses, after any of Quarto's directives."""
    directives = re.findall(r"^#\|.*\n", example["source"], re.MULTILINE)
    body = example["source"].removeprefix("".join(directives))
    used = [line for line in imports.splitlines() if line and re.search(rf"\b{line.split()[-1]}\.", body)]
    return {**example, "source": "".join(directives) + "\n".join([*used, "", body])}


def write_name(path: Path, order: int, section: list[Cell], imports: str) -> str:
    """Write the page of one name, and give its summary."""
    definition = Definition(getattr(marsnb, path.stem))
    heading, example, *rest = section
    notes, n_included = INCLUDE.subn(tables_in, heading["source"].partition("\n")[2])
    notes = moved(notes, REFERENCE, REFERENCE / "task")
    cells = [
        markdown(*definition.top(with_attributes=not n_included), notes, "## Example"),
        with_imports(example, imports),
    ]
    methods = list(definition.methods())
    cells += [*rest, markdown("## Methods", *methods)] if methods else rest
    title = path.stem.replace("_", "\\_")
    write_page(path, {"title": title, "description": definition.summary, "order": order}, cells)
    return definition.summary


def write_task(source: Path, folder: Path) -> dict[str, str]:
    """Write the pages of one task, and give the address of each name."""
    (top, *introduction), sections = split_task(source)
    imports = "\n".join(cell["source"] for cell in introduction if cell["cell_type"] == "code")
    pages = folder / source.stem.partition("_")[2]
    shutil.rmtree(pages, ignore_errors=True)
    pages.mkdir(parents=True)
    rows = [
        [f"`{name}`", write_name(pages / f"{name}.ipynb", order, section, imports)]
        for order, (name, section) in enumerate(sections.items())
    ]
    title, _, description = top["source"].removeprefix("# ").partition("\n\n> ")
    prose = [cell["source"] for cell in introduction if cell["cell_type"] == "markdown"]
    listing = markdown(*prose, table("| name | does |", rows))
    write_page(folder / source.name, {"title": title, "description": description}, [listing])
    return {name: f"{pages.as_posix()}/{name}.html" for name in sections}


def main() -> None:
    if Path.cwd().resolve() == REFERENCE.parent:
        raise SystemExit("This would overwrite the notebooks. Render the site with 'make docs', which works on a copy.")
    addresses = {name: page for task in TASKS for name, page in write_task(task, Path("reference")).items()}
    Path("reference", "addresses.json").write_text(json.dumps(addresses), "utf-8")  # for links.lua


if __name__ == "__main__":
    main()
