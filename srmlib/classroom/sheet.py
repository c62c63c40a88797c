"""A sheet: one set of questions, and the notebook in which it is handed out."""

import json
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from srmlib.classroom.pages import render
from srmlib.classroom.roster import Student
from srmlib.markup import jupyter_markdown
from srmlib.problems.model import Part, Problem

#: Grading knows a notebook by this code, which is random and says nothing about the seeds.
SHEET_CODE = re.compile(r"SRM-[A-Z2-9]{5}-[A-Z2-9]{5}")
_CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels to spell words, and no look-alikes


@dataclass(frozen=True)
class Cell:
    """A text cell. `question` counts from 1, and is 0 for the cells around the questions."""

    source: str
    question: int
    typed_in: bool


@dataclass(frozen=True)
class Sheet:
    """The cells are kept as handed out, so that grading can tell them from what a student added."""

    code: str
    stem: str
    problems: tuple[Problem, ...]
    cells: tuple[Cell, ...]

    @property
    def file_name(self) -> str:
        """The notebook's name in the hand-out."""
        return f"{self.stem}.ipynb"

    @property
    def points(self) -> int:
        """The points available: one for each part."""
        return sum(len(problem.parts) for problem in self.problems)

    def notebook(self) -> bytes:
        """The notebook file. It is made from the cells alone, so no answer or seed can reach it."""
        cells = [
            {
                "cell_type": "markdown",
                "id": f"cell-{position}",
                "metadata": {"deletable": False, "editable": cell.typed_in},
                "source": jupyter_markdown(cell.source).splitlines(keepends=True),
            }
            for position, cell in enumerate(self.cells)
        ]
        # Without a kernel's name, JupyterLab would open with a dialog that asks for one.
        metadata = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
        notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
        return json.dumps(notebook, indent=1).encode() + b"\n"


def part_tag(number: int, position: int) -> str:
    """What a part is called on a sheet, in the overrides and in a pool.

    >>> part_tag(1, 0)
    'Q1a'
    """
    return f"Q{number}{ascii_lowercase[position]}"


def tagged_parts(number: int, problem: Problem) -> dict[str, Part]:
    """A question's parts by their tags."""
    return {part_tag(number, at): part for at, part in enumerate(problem.parts)}


def new_code() -> str:
    """A code for one sheet or paper."""
    return "SRM-" + "-".join("".join(secrets.choice(_CODE_CHARACTERS) for _ in range(5)) for _ in range(2))


def make_sheet(title: str, stem: str, problems: Sequence[Problem], student: Student | None) -> Sheet:
    """A student's own sheet or, with no student, one for the whole class."""
    code = new_code()
    points = sum(len(problem.parts) for problem in problems)
    opening = render("notebook/opening.md", title=title, code=code, student=student, points=points)
    cells = [Cell(opening, 0, typed_in=student is None)]
    for number, problem in enumerate(problems, 1):
        values = {"number": number, "problem": problem, "parts": tagged_parts(number, problem), "code": code}
        cells.append(Cell(render("notebook/question.md", **values), number, typed_in=False))
        cells.append(Cell(render("notebook/answers.md", **values), number, typed_in=True))
    cells.append(Cell(render("notebook/closing.md", code=code, student=student), 0, typed_in=False))
    return Sheet(code, stem, tuple(problems), tuple(cells))
