"""Hold the figures in a lesson's prose to the values that are computed.

    with Lesson("03") as lesson:
        cell = lesson.after("table = srm.confusion")  # the notebook's own variables, at that cell
        lesson.says("which is {} a claim", cell.table.average_loss(cell.costs))

Each {} stands for one figure, as the prose writes it ($7,200, 2.4%, −0.7, 3/5, five). It must equal its
value to the digits shown, or, given `pytest.approx(value, ...)`, within that tolerance.

On leaving the block, any other amount, decimal or percentage in the prose is a failure, unless the same
number is in a phrase that was held, in the code, or in an output that nbval compares.
"""

import ast
import contextlib
import io
import re
from functools import cached_property
from numbers import Real
from pathlib import Path
from types import SimpleNamespace

import nbformat
import pytest

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
WORDS = ["none", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMERAL = r"(?<![\w.])\d+(?:,\d{3})*(?:\.\d+)?%?"
HOLE = rf"(-?{NUMERAL}(?:/{NUMERAL})?|\b(?:{'|'.join(WORDS)})\b)"


def plain(text):
    """The words as they are read: no addresses, page ranges, emphasis, dollar signs or typesetting."""
    text = re.sub(r"\]\([^)]*\)|doi:\S+|\d+–\d+|</?span>|\\\$|[$*\[]", "", text)
    return " ".join(text.replace("{,}", ",").replace("−", "-").replace(r"\%", "%").split())


def read(figure):
    """A figure's value, and how far a number may lie from it and still round to it."""
    if figure.lower() in WORDS:
        return WORDS.index(figure.lower()), 0.5
    if "/" in figure:
        top, bottom = figure.split("/")
        return read(top)[0] / read(bottom)[0], 0
    digits, scale = figure.rstrip("%").replace(",", ""), 100 if figure.endswith("%") else 1
    return float(digits) / scale, 0.5 * 10 ** -len(digits.partition(".")[2]) / scale


def figures_in(text):
    """The numbers in an output or an explorer's read-out, without their signs."""
    return [read(figure)[0] for figure in re.findall(NUMERAL, plain(text))]


def agrees(figure, value):
    shown, rounding = read(figure)
    return abs(shown - value) <= rounding + 1e-9 if isinstance(value, Real) else shown == value


class Lesson:
    """The notebook whose file name starts with `name`."""

    def __init__(self, name, folder=NOTEBOOKS):
        (self.path,) = folder.glob(f"{name}*.ipynb")
        cells = nbformat.read(self.path, 4).cells
        self.code = [cell for cell in cells if cell.cell_type == "code"]
        self.prose = plain("\n".join(cell.source for cell in cells if cell.cell_type == "markdown"))
        self.held, self.faults = [], []

    def says(self, phrase, *values):
        """Wherever the prose has this phrase, its figures are these values."""
        pattern = HOLE.join(map(re.escape, plain(phrase).split("{}")))
        found = list(re.finditer(pattern + r"(?![.,]?\d)" * pattern[-1].isdigit(), self.prose, re.IGNORECASE))
        if not found:
            self.faults.append(f"It no longer says: {phrase}")
        for match in found:
            self.held.append(match[0])
            for figure, value in zip(match.groups(), values, strict=True):
                if not agrees(figure, value):
                    self.faults.append(f"It has {figure}, not {value}, in: {match[0]}")

    def after(self, code):
        """The notebook's variables once the first cell that contains `code` has run."""
        return next(names for cell, names in zip(self.code, self._run, strict=True) if code in cell.source)

    @cached_property
    def _run(self):
        names, states = {}, []
        with contextlib.chdir(self.path.parent), contextlib.redirect_stdout(io.StringIO()):
            for cell in self.code:
                tree = ast.parse(cell.source)
                if ast.unparse(tree.body[-1]).startswith(("explore.", "plot.")):
                    tree.body.pop()  # slow to draw, and it sets nothing
                exec(compile(tree, self.path.name, "exec"), names)
                states.append(SimpleNamespace(**names))
        return states

    def _loose_figures(self):
        texts = self.held + [cell.source for cell in self.code]
        for cell in self.code:
            if "nbval-ignore-output" not in cell.metadata.get("tags", []):
                texts += [out.get("text") or out.data.get("text/plain", "") for out in cell.outputs]
        known = set(figures_in("\n".join(texts)))
        for match in re.finditer(NUMERAL, self.prose):
            is_count_or_year = re.fullmatch(r"\d\d?|(19|20)\d\d", match[0])
            is_rounded = len(match[0].strip("0.%")) > 1  # almost anything rounds to a lone digit
            is_known = any(agrees(match[0], value if is_rounded else pytest.approx(value)) for value in known)
            if not (is_known or is_count_or_year):
                around = self.prose[max(0, match.start() - 40) : match.end() + 20]
                yield f"Nothing holds {match[0]} in: {around}"

    def __enter__(self):
        return self

    def __exit__(self, error, *_):
        if error is None:
            faults = [*self.faults, *self._loose_figures()]
            assert not faults, "\n".join([self.path.name, *faults])
