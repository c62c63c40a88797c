"""The gradebook as rows, and rows as CSV or as a workbook. In both, text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import xlsxwriter

from srmlib.classroom.grading import GradedClass, Result
from srmlib.classroom.overrides import COLUMNS, TOTAL
from srmlib.classroom.roster import distinct

Row = Sequence[str | float | None]

_FORMULA = re.compile(r"(?![+-]?\d+(\.\d+)?$)\s*[=+\-@＝＋－＠]|[\t\r]")
_WIDEST_COLUMN_PIXELS = 600


def gradebook_rows(graded: GradedClass) -> list[Row]:
    """A header and a row for each student. What is not yet known is blank, never 0."""
    count = len(graded.key.first_sheet.problems)
    ours = ["status", TOTAL, *(f"Q{number}" for number in range(1, count + 1)), "reason"]
    theirs = list(dict.fromkeys(name for result in graded.results for name in result.enrolment.student.row))
    rows: list[Row] = [[*distinct(theirs, taken=ours), *ours]]
    for result in graded.results:
        points = [question.points for question in result.questions] or [None] * count
        own = map(result.enrolment.student.row.get, theirs)
        rows.append([*own, result.status, result.total, *points, _reason(result)])
    return rows


def overrides_rows(graded: GradedClass) -> list[Row]:
    """The start of an overrides file: an undecided row for each doubt."""
    header = ["name", *COLUMNS, "reason"]
    rows: list[Row] = [header]
    for result in graded.results:
        student = result.enrolment.student
        for tag in dict.fromkeys(doubt.tag for doubt in result.doubts):
            reason = " ".join(str(doubt) for doubt in result.doubts if doubt.tag == tag)
            known = {"name": student.name, "id": student.id, "question": tag or TOTAL, "reason": reason}
            rows.append([known.get(name) for name in header])
    return rows


def as_csv(rows: Iterable[Row]) -> bytes:
    """UTF-8 with the mark that Excel needs to see that it is."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def as_workbook(rows: Sequence[Row]) -> bytes:
    """One sheet with a fixed, filterable header."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet("Gradebook"), book.add_format({"bold": True})
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    sheet.write_string(at, column, cell, None if at else bold)
                elif isinstance(cell, int | float):
                    sheet.write_number(at, column, cell)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
        sheet.autofit(_WIDEST_COLUMN_PIXELS)
    return content.getvalue()


def _reason(result: Result) -> str:
    own = result.overrides
    settled = [*(["the file"] if own.file else []), *own.answers, *own.points]
    notes = [f"Overridden: {', '.join(settled)}."] if settled else []
    return " ".join([*map(str, result.doubts), *notes])


def _csv_cell(cell: str | float | None) -> str:
    if isinstance(cell, str):
        return "'" + cell if _FORMULA.match(cell) else cell
    return "" if cell is None else f"{cell:g}"
