"""The check on the lessons' figures fails when it should."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.lessons.prose import Lesson, agrees

PROSE = r"Flagging costs **<span>\$</span>680** and passing $1{,}260$. So you save 580, or 46%."


def check(folder, prose=PROSE, p=0.32, tags=()):
    code = new_code_cell(f"flag, miss = 1000 * (1 - {p}), 1260", metadata={"tags": list(tags)})
    code.outputs = [new_output("stream", text="Saving $580, a share of 0.4603")]
    nbformat.write(new_notebook(cells=[code, new_markdown_cell(prose)]), folder / "01_test.ipynb")
    with Lesson("01", folder) as lesson:
        cell = lesson.after("flag, miss")
        lesson.says("Flagging costs {} and passing {}", cell.flag, cell.miss)


def test_true_prose_passes(tmp_path):
    check(tmp_path)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"prose": PROSE.replace("680", "580")}, "It has 580, not 679.9"),
        ({"p": 0.35}, "It has 680, not 650"),
        ({"prose": PROSE.replace("Flagging", "Referring")}, "no longer says"),
        ({"prose": PROSE.replace("46%", "47%")}, "Nothing holds 47%"),
        ({"tags": ["nbval-ignore-output"]}, "Nothing holds 580"),
    ],
)
def test_a_change_to_the_prose_or_to_the_computation_fails(tmp_path, change, fault):
    with pytest.raises(AssertionError, match=fault):
        check(tmp_path, **change)


@pytest.mark.parametrize(
    ("figure", "right", "wrong"),
    [
        ("2.4%", 0.0243, 0.0246),
        ("-0.70", -0.704, 0.7),
        ("3/5", 0.6, 0.61),
        ("Five", 5, 6),
        ("30,000", pytest.approx(30_296, abs=1000), 30_296),
    ],
)
def test_a_figure_is_held_to_the_digits_that_it_shows(figure, right, wrong):
    assert agrees(figure, right) and not agrees(figure, wrong)
