"""Run notebooks, each in a process of its own, and count their checks.

A test is a cell in which a check ran: an `assert`, a call of `assert_...`, or a `raises` or `warns` block.
A notebook stops at the first cell that fails, which counts as a failure.
"""

import ast
import gc
import multiprocessing
import os
import re
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import click

MAX_BYTES = 1_000_000
CHECKS = re.compile(r"(\w+\.)*(assert_\w+|raises|warns)")
# Each notebook's process is forked from one that has imported these, which would otherwise be half of its time.
PRELOADED = [
    *("execnb.shell", "nbdev.test", "nbdev.clean", "pytest"),
    *("numba.np.arrayobj", "numba.np.arraymath", "numba.typed", "pyarrow.csv", "seaborn", "sklearn.cluster"),
]
SLOW_FOLDERS = ("tests", "reports")  # Their notebooks go first, so that no core is left waiting for one at the end.


class CountChecks(ast.NodeTransformer):
    """Make each check in a cell, or in a function that it defines, call `_check_ran` when it runs."""

    def visit(self, node: ast.AST) -> ast.AST | list[ast.AST]:
        self.generic_visit(node)
        parts = [item.context_expr for item in node.items] if isinstance(node, ast.With) else []
        parts += [node.value] if isinstance(node, ast.Expr) else []
        calls = [ast.unparse(part.func) for part in parts if isinstance(part, ast.Call)]
        if isinstance(node, ast.Assert) or any(map(CHECKS.fullmatch, calls)):
            return [ast.parse("_check_ran()").body[0], node]
        return node


def run(path: Path, save: bool) -> tuple[Counter[str], str]:
    """The counts of one notebook, and what there is to say about them."""
    from execnb.shell import CaptureShell
    from fastcore.nbio import read_nb, write_nb
    from nbdev.clean import clean_nb
    from nbdev.test import nb_test_cells

    gc.freeze()  # The collector need not go through all that was preloaded.
    os.chdir(path.parent)
    notebook, shell, counts, notes = read_nb(path), CaptureShell(path), Counter[str](), ""
    runnable = {cell.id for cell in nb_test_cells(path)}
    checks_run: list[None] = []
    shell.user_ns["_check_ran"] = partial(checks_run.append, None)
    for cell in (cell for cell in notebook.cells if cell.id in runnable):
        cell.outputs = []
        checks_run.clear()
        shell.ast_transformers = [] if "#| export" in cell.source else [CountChecks()]
        shell.cell(cell)
        if shell.exc:
            return counts + Counter(failed=1), notes + shell.prettytb(fname=path)
        printed = "".join("".join(output.get("text", "")) for output in cell.outputs)
        if skips := re.findall(r"^Skipped: .*\n", printed, re.MULTILINE):
            counts["skipped"], notes = counts["skipped"] + 1, notes + skips[0]
        elif checks_run:
            counts["passed"] += 1
        if "#| hide" in cell.source:
            cell.outputs = []
    if save and counts["skipped"]:
        notes += "Its stored outputs were left as they are.\n"
    elif save:
        clean_nb(notebook)
        write_nb(notebook, path)
    if path.stat().st_size > MAX_BYTES:
        return counts + Counter(failed=1), f"{notes}The notebook is larger than {MAX_BYTES:,} bytes.\n"
    return counts, notes


def end_workers() -> None:
    """End joblib's workers, or this process would wait for them to time out."""
    for worker in multiprocessing.active_children():
        worker.terminate()


def run_and_tidy(path: Path, save: bool) -> tuple[Counter[str], str]:
    try:
        return run(path, save)
    finally:
        end_workers()


def run_apart(path: Path, save: bool) -> Counter[str]:
    """Run one notebook in a new process, and print how it went."""
    began = time.monotonic()
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as process:
        try:
            counts, notes = process.submit(run_and_tidy, path.resolve(), save).result()
        except Exception as error:  # The process crashed, or the notebook could not start.
            counts, notes = Counter(failed=1), f"{error!r}\n"
    print(
        f"{'FAIL' if counts['failed'] else 'ok  '} {path} ({time.monotonic() - began:.0f} s)\n{notes}",
        end="",
        flush=True,
    )
    return counts


@click.command(help=__doc__)
@click.argument("paths", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--save", is_flag=True, help="Store the outputs of each notebook that runs in full.")
def main(paths: tuple[Path, ...], save: bool) -> None:
    found = [
        file for path in paths or [Path("nbs")] for file in (sorted(path.rglob("*.ipynb")) if path.is_dir() else [path])
    ]
    notebooks = [path for path in found if ".ipynb_checkpoints" not in path.parts]
    notebooks.sort(key=lambda path: path.parent.name not in SLOW_FOLDERS)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # Each core has a notebook, so more threads would only spin.
    multiprocessing.set_forkserver_preload(PRELOADED)
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as threads:
        total = sum(threads.map(partial(run_apart, save=save), notebooks), Counter[str]())
    skipped = f", {total['skipped']} skipped" if total["skipped"] else ""
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    sys.exit(bool(total["failed"] or not (total["passed"] or save)))


if __name__ == "__main__":
    main()
