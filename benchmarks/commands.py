"""Whole commands and whole notebooks, each in a new process."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

import nbformat
from nbclient import NotebookClient

from benchmarks.measuring import COMPARISON, ROOT, Row, at_most, interleaved
from srmlib.problems.syllabus import LESSONS

COLUMNS = COMPARISON
BARE = "import numpy, pandas, matplotlib.pyplot, ipywidgets"


def run_all(notebook: nbformat.NotebookNode) -> None:
    """Start a kernel, run every cell and stop it."""
    NotebookClient(
        notebook, kernel_name="python3", resources={"metadata": {"path": ROOT / "notebooks"}}
    ).execute(stderr=subprocess.DEVNULL)


def rows() -> Iterator[Row]:
    imports = (
        partial(subprocess.run, [sys.executable, "-c", f"import {name}"], check=True)
        for name in ("srmlib", "numpy")
    )
    ours, theirs = interleaved(*imports, rounds=15)
    yield at_most("`import srmlib`", "a new process", ours, "`import numpy`", theirs, 1.5)
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)])
    for number in LESSONS:
        lesson = nbformat.read(ROOT / "notebooks" / LESSONS[number].link(), as_version=4)
        ours, theirs = interleaved(partial(run_all, lesson), partial(run_all, bare), rounds=3)
        limit = 3 if number <= 7 else 5 if number == 8 else 20
        yield at_most("Run All", f"lesson {number}", ours, "imports only", theirs, limit)
