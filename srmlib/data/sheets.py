"""Open a CSV, TSV or Excel file as rows of text, and refuse one that is too large."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

import charset_normalizer
from python_calamine import CalamineError, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from srmlib.core.inputs import InputError

MAX_BYTES = 1_000_000_000  # of a file, and of a workbook once unpacked
MAX_ROWS = 10_000_000
MAX_SHEET_CELLS = 50_000_000
HEADER_SEARCH_ROWS = 100

# In order of preference. A wider choice garbles short Windows files, and the library's own ranking
# takes some short UTF-8 files for Windows ones.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_DIALECT_SAMPLE_CHARACTERS = 50_000
_FILLED_CELL = re.compile(rb"""\sr=["']([A-Z]{1,9})(\d{1,9})["'][^>/]*>""")
_SAVE_AGAIN = "Save it again as CSV or .xlsx."


@dataclass(frozen=True)
class Sheet:
    """A worksheet, or the whole of a text file. `rows()` keeps empty rows, so that rows can be counted."""

    rows: Callable[[], Iterator[list[str]]]
    title: str = ""
    separator: str = ""


def open_sheets(content: bytes, name: str) -> list[Sheet]:
    """The visible worksheets of a workbook, or the one sheet of a text file."""
    return _workbook_sheets(content, name) if is_workbook(content) else [_text_sheet(content, name)]


def is_workbook(content: bytes) -> bool:
    """Whether the content is an .xlsx or .xls workbook, whatever the file is called."""
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def check_size(size: int, name: str) -> None:
    """Refuse a file of more than `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the columns that you need, as CSV."
        )


def _text_sheet(content: bytes, name: str) -> Sheet:
    import clevercsv  # slow to import, and many commands never read a table

    if max(content.count(b"\n"), content.count(b"\r")) > MAX_ROWS + 1:
        raise InputError(f"{name} has over {MAX_ROWS:,} rows, the limit. Use a random sample of them.")
    possible = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=1)
    decoded = min(possible, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if decoded is None or (decoded.encoding != "utf_16" and b"\0" in content[:100]):
        raise InputError(f"{name} is not text in UTF-8, UTF-16 or Windows-1252. {_SAVE_AGAIN}")
    encoding = "utf_8_sig" if decoded.encoding == "utf_8" else decoded.encoding

    def lines() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), encoding=encoding)

    sample = "".join(islice(lines(), 2 * HEADER_SEARCH_ROWS))[:_DIALECT_SAMPLE_CHARACTERS]
    dialect = clevercsv.Detector().detect(sample, delimiters=list(",;\t|")) if sample.strip() else None
    delimiter = (dialect and dialect.delimiter) or ","

    def rows() -> Iterator[list[str]]:
        # Strict, because a quotation mark left open would silently swallow the rows after it.
        reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
        done = 0
        try:
            for row in reader:
                done += 1
                yield row
        except csv.Error as error:
            raise InputError(
                f"{name}, row {done + 1}: this row cannot be read ({error}). "
                "Look for a quotation mark that is not closed."
            ) from None

    return Sheet(rows, separator=delimiter)


def _workbook_sheets(content: bytes, name: str) -> list[Sheet]:
    try:
        if content.startswith(b"PK"):
            _check_unpacked(content, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    except (CalamineError, zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        raise InputError(f"{name} is damaged, has a password or is not a workbook. {_SAVE_AGAIN}") from None

    def rows(title: str) -> Iterator[list[str]]:
        try:
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
        except CalamineError:
            raise InputError(f"The sheet {title!r} of {name} is damaged. {_SAVE_AGAIN}") from None
        if sheet.start is not None:
            yield from ([_text(cell) for cell in row] for row in sheet.iter_rows(preserve_errors=True))

    return [
        Sheet(partial(rows, sheet.name), sheet.name)
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]


def _check_unpacked(content: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise InputError(f"{name} is not an .xlsx workbook. {_SAVE_AGAIN}")
        check_size(sum(member.file_size for member in archive.infolist()), f"Unpacked, {name}")
        for member in archive.namelist():
            if member.startswith("xl/worksheets/") and member.endswith(".xml"):
                with archive.open(member) as xml:
                    _check_extent(xml, name)


def _check_extent(xml: Any, name: str) -> None:
    """The reader lays out the whole rectangle, so one far-off cell could exhaust the memory.

    The range that a sheet declares is often wrong, so this looks at the cells that hold something.
    """
    rows, columns, tail = 0, 0, b""
    while block := xml.read(1 << 20):
        cells = _FILLED_CELL.findall(tail + block)
        tail = block[-200:]
        rows = max([rows, *map(int, {row for _, row in cells})])
        columns = max([columns, *map(_column_number, {letters for letters, _ in cells})])
        if rows * columns > MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet of {name} reaches row {rows:,} and column {columns:,}, over the limit of "
                f"{MAX_SHEET_CELLS:,} cells. Copy the table alone to a new workbook, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)
