"""`srmlib assign` for a large class beside a small one, and `srmlib grade` beside running notebooks."""

import csv
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from nbformat.v4 import new_markdown_cell, new_notebook

from benchmarks.commands import run_all
from benchmarks.inputs import hand_in, write_roster
from benchmarks.measuring import COMPARISON, Row, at_most, command, faster, interleaved
from srmlib.classroom.key import load_key

COLUMNS = COMPARISON
STUDENTS = 120


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        folders = (Path(scratch, str(number)) for number in count())
        small, large = (
            write_roster(Path(scratch, f"{size}.csv"), size) for size in (STUDENTS, 10 * STUDENTS)
        )
        ours, theirs = interleaved(
            lambda: command("assign", large, "--out", next(folders)),
            lambda: command("assign", small, "--out", next(folders)),
        )
        yield at_most(
            "`srmlib assign`", f"{10 * STUDENTS:,} students", ours, f"{STUDENTS} students", theirs, 1.5
        )

        assignment, inbox = next(folders), next(folders)
        command("assign", small, "--out", assignment)
        hand_in(assignment, inbox)
        # The least that a grader which runs notebooks must do: start a kernel for text alone.
        cells = [new_markdown_cell(pool[0].statement) for pool in load_key(assignment).pools]
        kept, given, each = interleaved(
            lambda: grade(assignment, inbox, next(folders)),
            lambda: grade(assignment, inbox, next(folders), "--roster", small),
            lambda: run_all(new_notebook(cells=cells)),
        )
    for work, ours in (("`srmlib grade`", kept), ("`srmlib grade --roster`", given)):
        yield faster(work, f"{STUDENTS} students", ours, "nbclient on each", STUDENTS * each, 100)


def grade(assignment: Path, inbox: Path, out: Path, *options: object) -> None:
    command("grade", assignment, inbox, "--out", out, *options)
    with (out / "gradebook.csv").open(encoding="utf-8-sig", newline="") as gradebook:
        if [row["status"] for row in csv.DictReader(gradebook)] != ["graded"] * STUDENTS:
            raise AssertionError("Not every student was graded.")
