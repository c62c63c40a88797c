"""Rows as CSV or as a workbook. In both, text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

import xlsxwriter

from srmlib.saving import inert

Row = Sequence[str | float | None]

_WIDEST_COLUMN_PIXELS = 600


def as_csv(rows: Iterable[Row], encoding: str = "utf-8-sig", *, quote_all: bool = False) -> bytes:
    """The usual encoding is UTF-8 with the mark that Excel needs to see that it is."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quote_all else csv.QUOTE_MINIMAL)
    writer.writerows(map(_csv_cell, row) for row in rows)
    return text.getvalue().encode(encoding)


def as_workbook(rows: Sequence[Row]) -> bytes:
    """One sheet with a fixed header. Its empty cells are text too, so that a typed 3/16 is no date."""
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as book:
        sheet, bold, plain = book.add_worksheet(), book.add_format({"bold": True}), book.add_format()
        sheet.set_column(0, len(rows[0]) - 1, 10, book.add_format({"num_format": "@"}))
        for at, row in enumerate(rows):
            for column, cell in enumerate(row):
                if isinstance(cell, str) and cell:
                    sheet.write_string(at, column, cell, None if at else bold)
                elif isinstance(cell, int | float):
                    sheet.write_number(at, column, round(cell, 2), plain)
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, len(rows) - 1, len(rows[0]) - 1)
        sheet.autofit(_WIDEST_COLUMN_PIXELS)
    return content.getvalue()


def _csv_cell(cell: str | float | None) -> str:
    if isinstance(cell, str):
        return inert(cell)
    return "" if cell is None else f"{round(cell, 2):g}"
