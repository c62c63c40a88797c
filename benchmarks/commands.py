"""Whole commands and whole notebooks, each in a new process."""

import csv
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from benchmarks.inputs import hand_in, write_roster
from benchmarks.measuring import COMPARISON, ROOT, Row, at_most, command, faster, interleaved
from srmlib.problems.syllabus import LESSONS

COLUMNS = COMPARISON
STUDENTS = 120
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
    yield grading()
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(BARE)])
    for number in range(1, 10):
        lesson = nbformat.read(ROOT / "notebooks" / LESSONS[number].link(), as_version=4)
        ours, theirs = interleaved(partial(run_all, lesson), partial(run_all, bare), rounds=3)
        yield at_most("Run All", f"lesson {number}", ours, "imports only", theirs, 3 if number <= 7 else 20)


def grading() -> Row:
    with TemporaryDirectory() as scratch:
        roster, assignment, inbox, out = (
            Path(scratch, name) for name in ("roster.csv", "set", "inbox", "out")
        )
        command("assign", write_roster(roster, STUDENTS), "--out", assignment)
        hand_in(assignment, inbox)
        submissions = inbox.iterdir()
        ours, each = interleaved(
            partial(command, "grade", assignment, inbox, "--out", out),
            lambda: run_all(nbformat.read(next(submissions), as_version=4)),
        )
        with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as gradebook:
            if [row["status"] for row in csv.DictReader(gradebook)] != ["graded"] * STUDENTS:
                raise AssertionError("Not every student was graded.")
    return faster("`srmlib grade`", f"{STUDENTS} students", ours, "nbclient on each", STUDENTS * each, 30)
