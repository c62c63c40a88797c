"""Faults of presentation that make a lesson misleading."""

import re
from itertools import pairwise

import nbformat
import pytest

from tests.lessons.prose import NOTEBOOKS

PHONE_COLUMNS, TABLE_COLUMNS = 40, 7


@pytest.fixture(params=sorted(NOTEBOOKS.glob("[0-9]*.ipynb")), ids=lambda path: path.stem)
def cells(request):
    return nbformat.read(request.param, 4).cells


def test_printed_lines_fit_a_phone(cells):
    printed = "".join(output.get("text", "") for cell in cells for output in cell.get("outputs", []))
    assert [line for line in printed.splitlines() if len(line) > PHONE_COLUMNS] == []


def test_tables_fit_a_narrow_window(cells):
    for cell in cells:
        widths = [rule.count("|") - 1 for rule in re.findall(r"(?m)^\|[-:| ]+\|$", cell.source)]
        for output in cell.get("outputs", []):
            rows = output.get("data", {}).get("text/html", "").split("<tr")
            widths += [len(re.findall("<t[dh][ >]", row)) for row in rows]
        assert max(widths, default=0) <= TABLE_COLUMNS, cell.source


def test_no_output_comes_straight_after_a_question(cells):
    for question, following in pairwise(cells):
        if re.search(r"\*\*(Predict|Your turn)\.", question.source):
            assert not following.get("outputs"), question.source
