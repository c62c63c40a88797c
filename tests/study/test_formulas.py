from pathlib import Path

from srmlib.study.formulas import printable

COURSE_COPY = Path(__file__).parents[2] / "notebooks/formula_sheet.html"


def test_the_course_copy_is_current():
    fix = "Run: python -m srmlib.study.formulas notebooks/formula_sheet.html"
    assert COURSE_COPY.read_text("utf-8") == printable(), fix


def test_it_needs_nothing_else_and_all_its_maths_is_typeset():
    assert [text for text in ("<script", "<link", "src=", "url(", "\\", "$") if text in printable()] == []
