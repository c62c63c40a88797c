"""The worksheets of an Excel workbook, as grids."""

import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from srmlib.core.inputs import InputError
from srmlib.tables.grids import CELLS_PER_BATCH, NUMBER, SAVE_AGAIN, TOP_ROWS, Kinds, check_size, opened

MAX_SHEET_CELLS = 50_000_000

_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,9})(\d{1,9})["'][^>/]*>""")
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, SyntaxError, KeyError)


class Worksheet:
    separator = encoding = ""

    def __init__(self, source: Path | bytes, name: str, title: str, book: CalamineWorkbook | None) -> None:
        self.title, self._source, self._name, self._book = title, source, name, book

    @cached_property
    def top(self) -> list[list[str]]:
        return [[_shown(cell) for cell in row] for row in islice(self._rows(), TOP_ROWS)]

    def batches(self, under: int, width: int, kinds: Kinds, decimal: str) -> Iterator[pd.DataFrame]:
        rows = ((n, row[:width]) for n, row in enumerate(self._rows(), 1) if n > under and row)
        while batch := dict(islice(rows, CELLS_PER_BATCH // width + 1)):
            cells = [[*row, *[""] * (width - len(row))] for row in batch.values()]
            columns = {
                i: [cell if exact and type(cell) is float else _shown(cell) for cell in column]
                for i, column in enumerate(zip(*cells, strict=True))
                for exact in [kinds.get(i, object) is NUMBER]
            }
            yield pd.DataFrame(columns, index=list(batch), dtype=object)

    @cached_property
    def _laid_out(self) -> Any:
        return self._book and self._book.get_sheet_by_name(self.title, load_merged_cells=False)

    def _rows(self) -> Iterator[Sequence[Any]]:
        try:
            if self._laid_out is None:
                yield from self._rows_cell_by_cell()
            elif self._laid_out.start is not None:
                yield from self._laid_out.iter_rows(preserve_errors=True)
        except _DAMAGE:
            raise InputError(f"The sheet {self.title!r} of {self._name} is damaged. {SAVE_AGAIN}") from None

    def _rows_cell_by_cell(self) -> Iterator[list[Any]]:
        import openpyxl  # slow to import, and seldom needed

        with opened(self._source) as file:
            sheet = openpyxl.load_workbook(file, read_only=True, data_only=True)[self.title]
            sheet.reset_dimensions()
            for row in sheet.iter_rows():
                yield [_padded(cell.value, cell.number_format) for cell in row]


def worksheets(source: Path | bytes, name: str) -> list[Worksheet] | None:
    """The visible worksheets of an .xlsx or .xls file, whatever it is called, or None if it is neither."""
    with opened(source) as file:
        mark = file.read(4)
        if mark not in (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"):
            return None
        try:
            quick = not mark.startswith(b"PK") or _suits_calamine(file, name)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
        except _DAMAGE:
            raise InputError(
                f"{name} is damaged, has a password or is not a workbook. {SAVE_AGAIN}"
            ) from None
    return [
        Worksheet(source, name, sheet.name, book if quick else None)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _suits_calamine(file: IO[bytes], name: str) -> bool:
    """It is ten times as fast as openpyxl, but knows no formats, and lays out every empty cell in memory."""
    with zipfile.ZipFile(file) as archive:
        members = archive.namelist()
        if "xl/workbook.xml" not in members:
            raise InputError(f"{name} is not an .xlsx workbook. {SAVE_AGAIN}")
        check_size(sum(member.file_size for member in archive.infolist()), f"Unpacked, {name}")
        sheets = [member for member in members if re.fullmatch(r"xl/worksheets/.*\.xml", member)]
        empty = sum(_empty_cells(archive.open(sheet), name) for sheet in sheets)
        padding = "xl/styles.xml" in members and re.search(
            rb'formatCode="00+"', archive.read("xl/styles.xml")
        )
    return empty < 5_000_000 and not padding


def _empty_cells(xml: IO[bytes], name: str) -> int:
    """The range that a sheet declares is often wrong, so this looks at the cells that hold something."""
    rows, columns, filled, tail = 0, 0, 0, b""
    while block := xml.read(1 << 20):
        cells = _FILLED_CELL.findall(tail + block)
        tail, filled = block[-200:], filled + len(cells)
        rows = max([rows, *map(int, {row for _, row in cells})])
        columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
        if rows * columns > MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet of {name} reaches row {rows:,} and column {columns:,}, over the limit of "
                f"{MAX_SHEET_CELLS:,} cells. Copy the table alone to a new workbook, or save it as CSV."
            )
    return rows * columns - filled


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _padded(value: object, number_format: str | None) -> object:
    """A whole number with the leading zeros that Excel shows, as an id often has."""
    if type(value) is int and re.fullmatch("00+", number_format or ""):
        return str(value).zfill(len(number_format or ""))
    return "" if value is None else value


def _shown(cell: object) -> str:
    if isinstance(cell, float):
        return np.format_float_positional(cell, trim="-")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell).strip().removesuffix(" 00:00:00")
