"""Find the table in a user's file, keeping every cell as text and every row's number."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from statistics import mode
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srmlib.core.inputs import Counts, InputError
from srmlib.data import sheets

#: A column's name, or several names of which any one will do.
Wanted = str | tuple[str, ...]
Texts = NDArray[Any]

_ROWS_PER_BATCH = 500  # few enough that the garbage collector never has to look at them twice
_NAMES_SHOWN = 40
_CHARACTERS_SHOWN = 60


class MissingColumnError(InputError):
    """A wanted column is not in the file."""


class NoRowsError(InputError):
    """The file has its header and nothing more."""


@dataclass(frozen=True, eq=False)
class Column:
    """The cells under one heading, trimmed, and the row of the file that each is in."""

    source: str
    name: str
    cells: Texts
    rows: Counts
    #: What stands between the cells of a text file; empty for a workbook.
    separator: str = ""

    def where(self, position: int) -> str:
        """The place of a cell, to begin a message with."""
        return f"{self.source}, row {self.rows[position]}, column {quoted(self.name)}"


@dataclass(frozen=True, eq=False)
class Table:
    """A file's columns. `rows` holds each row's number as a spreadsheet shows it."""

    source: str
    columns: tuple[Column, ...]
    rows: Counts

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def header(self) -> list[str]:
        """The names of the columns, as the file spells them."""
        return [column.name for column in self.columns]

    def has(self, wanted: Wanted) -> bool:
        """Whether there is such a column."""
        return bool(_positions(self.header, wanted))

    def column(self, wanted: Wanted) -> Column:
        """The column of that name. Of several names, the first that the file has is used."""
        found = _positions(self.header, wanted)
        if not found:
            raise _not_found(self.source, [wanted], self.header)
        if len(found) > 1:
            name = quoted(self.header[found[0]])
            raise InputError(f"{self.source} has {len(found)} columns called {name}. Rename all but one.")
        return self.columns[found[0]]


def read_table(
    source: str | PathLike[str] | bytes,
    wanted: Sequence[Wanted] = (),
    *,
    name: str | None = None,
    sheet: str | None = None,
    only_wanted: bool = False,
    first_rows: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Table:
    """Read a CSV, TSV or Excel file from its path or its bytes.

    The header is the first row that has every wanted name, whatever the letter case and spacing; with
    none wanted, it is the first row as wide as the table. Wholly empty rows are the only ones left out.
    `name` is what messages call the file, `first_rows` stops early for a preview, and `progress` is
    told of each batch of rows.

    >>> table = read_table(b"Class list\\n\\nStudent ID;Name\\n007;Ann\\n", ["student id"])
    >>> table.column("name").cells.tolist(), table.column("student_id").cells.tolist(), table.rows
    (['Ann'], ['007'], array([4]))
    """
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    sheets.check_size(len(source) if isinstance(source, bytes) else Path(source).stat().st_size, name)
    content = source if isinstance(source, bytes) else Path(source).read_bytes()
    available = sheets.open_sheets(content, name)
    if sheet is not None and sheets.is_workbook(content):
        titles = [one.title for one in available]
        available = [available[i] for i in _positions(titles, sheet)]
        if not available:
            raise InputError(f"{name} has no sheet called {quoted(sheet)}. Its sheets are {listed(titles)}.")
    header_row, header, body = _find_table(available, wanted, name)
    body = islice(body, first_rows)
    kept = [i for i, heading in enumerate(header) if heading]
    if only_wanted:
        kept = sorted({i for names in wanted for i in _positions(header, names)})
    rows, cells = _read_body(body, header_row + 1, len(header), kept, name, progress)
    if not len(rows):
        raise NoRowsError(f"{name} has a header in row {header_row} but no rows under it.")
    separator = available[0].separator
    columns = (Column(name, header[i], texts, rows, separator) for i, texts in zip(kept, cells, strict=True))
    return Table(name, tuple(columns), rows)


def folded(text: str) -> str:
    """A name without its letter case, spaces or underscores, for comparing.

    >>> folded(" Student_ID ") == folded("student id")
    True
    """
    return re.sub(r"[\s_\u200b\ufeff]", "", unicodedata.normalize("NFKC", text)).casefold()


def quoted(text: str) -> str:
    """Text from a file, made short and printable for a message."""
    return repr(text if len(text) <= _CHARACTERS_SHOWN else text[:_CHARACTERS_SHOWN] + "…")


def listed(names: Sequence[str], most: int = _NAMES_SHOWN) -> str:
    """Several names from a file, for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more


def _names(wanted: Wanted) -> tuple[str, ...]:
    return (wanted,) if isinstance(wanted, str) else wanted


def _positions(header: Sequence[str], wanted: Wanted) -> list[int]:
    for name in _names(wanted):
        if found := [i for i, heading in enumerate(header) if heading and folded(heading) == folded(name)]:
            return [i for i in found if header[i] == name] or found
    return []


def _find_table(
    available: list[sheets.Sheet], wanted: Sequence[Wanted], name: str
) -> tuple[int, list[str], Iterator[list[str]]]:
    """The header's row number, its cells, and the rows under it."""
    tables, tops = {}, []
    for sheet in available:
        rows = sheet.rows()
        top = list(islice(rows, sheets.HEADER_SEARCH_ROWS))
        trimmed = [[cell.strip() for cell in row] for row in top]
        if not any(map(any, trimmed)):
            continue
        tops.append(trimmed)
        complete = (i for i, row in enumerate(trimmed) if all(_positions(row, names) for names in wanted))
        at = next(complete, None) if wanted else _first_full_row(trimmed)
        if at is not None:
            tables[sheet.title] = (at + 1, trimmed[at], chain(top[at + 1 :], rows))
    if len(tables) > 1:
        raise InputError(
            f"{name} has such a table on several sheets: {listed(list(tables))}. "
            "Choose one, or save it as a file of its own."
        )
    if tables:
        return next(iter(tables.values()))
    if not tops:
        raise InputError(f"{name} is empty: there is nothing in its first {sheets.HEADER_SEARCH_ROWS} rows.")
    likely = [top[_first_full_row(top)] for top in tops]
    nearest = max(chain(likely, *tops), key=lambda row: sum(bool(_positions(row, n)) for n in wanted))
    raise _not_found(name, [names for names in wanted if not _positions(nearest, names)], nearest)


def _first_full_row(rows: list[list[str]]) -> int:
    reach = [max((i + 1 for i, cell in enumerate(row) if cell), default=0) for row in rows]
    usual = mode(filter(None, reversed(reach)))
    return next(i for i, width in enumerate(reach) if width >= usual)


def _not_found(source: str, missing: Sequence[Wanted], header: Sequence[str]) -> InputError:
    absent = " and no column called ".join(" or ".join(map(quoted, _names(names))) for names in missing)
    found = listed([heading for heading in header if heading])
    return MissingColumnError(f"{source} has no column called {absent}. Its columns are {found}.")


def _read_body(
    body: Iterator[list[str]],
    first_row: int,
    width: int,
    kept: list[int],
    name: str,
    progress: Callable[[int], object] | None,
) -> tuple[Counts, list[Texts]]:
    numbered = enumerate(body, first_row)
    numbers: list[Counts] = [np.empty(0, dtype=np.int64)]
    columns: list[list[Texts]] = [[_texts([])] for _ in kept]
    while batch := list(islice(numbered, _ROWS_PER_BATCH)):
        filled = [(number, row) for number, row in batch if "".join(row).strip()]
        for number, row in filled:
            if len(row) != width:
                if "".join(row[width:]).strip():
                    raise InputError(
                        f"{name}, row {number}: there are {len(row)} cells, but the header has {width}. "
                        'A value that contains the separator needs quotation marks, as in "1,200".'
                    )
                row += [""] * (width - len(row))
        numbers.append(np.array([number for number, _ in filled], dtype=np.int64))
        for parts, i in zip(columns, kept, strict=True):
            parts.append(_texts([row[i].strip() for _, row in filled]))
        if progress:
            progress(len(batch))
    return np.concatenate(numbers), [np.concatenate(parts) for parts in columns]


def _texts(cells: list[str]) -> Texts:
    return np.array(cells, dtype=np.dtypes.StringDType())
