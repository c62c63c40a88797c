"""Read the table in a user's CSV, TSV or Excel file."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from srmlib.core.inputs import Counts, Flags, Floats, InputError
from srmlib.core.numerals import DecimalMark
from srmlib.tables.columns import WrittenNumbers, read_labels, read_outcomes, refuse_missing
from srmlib.tables.errors import MissingColumnError, NoRowsError
from srmlib.tables.grids import NUMBER, Grid, Kinds, TextGrid, check_size, has_number
from srmlib.tables.header import Header, find_header
from srmlib.tables.naming import Wanted, folded, listed, positions, quoted
from srmlib.tables.workbooks import worksheets

Source = str | PathLike[str] | bytes

_TOTAL = re.compile(r"(grand|sub)?(totals?|totale|totaal|summe|gesamt|итого|合计|合計)\W*")


@dataclass(frozen=True, eq=False)
class Table:
    """The index of `frame` holds each row's number as a spreadsheet shows it."""

    source: str
    frame: pd.DataFrame
    #: A sentence for each kind of row that was left out, other than empty ones.
    notes: list[str]
    #: The decimal mark that was given, or else the one that the numbers show.
    decimal: DecimalMark | None
    _header: Header

    def __len__(self) -> int:
        return len(self.frame)

    @property
    def header(self) -> list[str]:
        return list(self.frame.columns)

    @property
    def header_row(self) -> int:
        return self._header.row

    @property
    def sheet(self) -> str:
        return self._header.grid.title

    @property
    def rows(self) -> Counts:
        return self.frame.index.to_numpy()

    def has(self, wanted: Wanted) -> bool:
        return bool(positions(self.header, wanted))

    def column(self, wanted: Wanted) -> pd.Series:
        """The column of that name. Of several names, the first that the file has is used."""
        return self.frame.iloc[:, _position(self.source, self.header, wanted)]

    def where(self, wanted: Wanted, row: int) -> str:
        """The place of a cell, to begin a message with."""
        return f"{self.source}, row {row}, column {quoted(str(self.column(wanted).name))}"

    def numbers(self, wanted: Wanted, *, blank_ok: bool = False) -> Floats:
        """A column that was read as `numeric`. A missing value is refused, or with `blank_ok` is NaN."""
        values = self.column(wanted).to_numpy()
        if not blank_ok:
            refuse_missing(self.source, self.column(wanted), np.isnan(values))
        return values

    def labels(self, wanted: Wanted) -> list[str]:
        """A column's distinct values as first spelled, whatever their letter case and spacing."""
        return read_labels(self.source, self.column(wanted))[0]

    def outcomes(self, wanted: Wanted, positive: str | None = None) -> tuple[Flags, str]:
        """Which rows have the positive label, and its spelling. 0/1 and TRUE/FALSE need no `positive`."""
        return read_outcomes(self.source, self.column(wanted), positive)

    def as_text(self) -> Iterator[pd.DataFrame]:
        """The same rows with every column of the file, as text, in batches."""
        names, kinds = self._header.names, _all_text(self._header)
        for batch in _batches(self._header, kinds, "."):
            first, last = self.frame.index.searchsorted([batch.index[0], batch.index[-1] + 1])
            yield batch.loc[self.frame.index[first:last], list(kinds)].rename(columns=names.__getitem__)


def read_table(
    source: Source,
    wanted: Sequence[Wanted] = (),
    *,
    numeric: Sequence[Wanted] = (),
    decimal: DecimalMark | None = None,
    name: str | None = None,
    sheet: str | None = None,
    header_row: int | None = None,
    first_rows: int | None = None,
) -> Table:
    """Read a file from its path or its bytes, with every headed column as trimmed text.

    The header must have the `wanted` and `numeric` names. If any is `numeric`, only the named columns are
    kept, and those are floats. `name` is what messages call the file; `first_rows` stops early, to preview.

    >>> table = read_table(b"Class list\\n\\nStudent ID;Name\\n007;Ann\\n", ["student id"])
    >>> table.column("student_id").to_dict()
    {4: '007'}
    >>> read_table(b"p;amount\\n32,3%;1.200\\n0,5;950\\n", numeric=["p", "amount"]).frame
           p  amount
    2  0.323  1200.0
    3  0.500   950.0
    """
    name = name or ("The file" if isinstance(source, bytes) else Path(source).name)
    try:
        header = find_header(_grids(source, name, sheet), [*wanted, *numeric], header_row, name)
        numbers = [_position(name, header.names, names) for names in numeric]
        labels = [_position(name, header.names, names) for names in wanted] if numeric else []
        shown = {i: WrittenNumbers(name, _top_of(header, i)).marks for i in numbers}
        in_file = set[DecimalMark]().union(*shown.values())
        mark = decimal or ("," if in_file == {","} else ".")
        # To pandas, 1.200 is 1.2. It is trusted with a column only where that is what we would say.
        by_default = header.grid.separator == "," and "," not in in_file
        trusted = {i for i in numbers if decimal or by_default or shown[i] == {mark}}
        kinds = dict.fromkeys(labels, object) | dict.fromkeys(numbers, NUMBER) or _all_text(header)
        frame, notes = _body(header, dict(sorted(kinds.items())), mark, trusted, first_rows)
        if frame.empty:
            raise NoRowsError(f"{name} has a header in row {header.row} but no rows under it.")
        written = {i: WrittenNumbers(name, frame[i].rename(header.names[i])) for i in numbers}
        in_file = in_file.union(*(column.marks for column in written.values()))
        for i, column in written.items():
            frame[i] = column.values(decimal, in_file, header.grid.separator)
    except MemoryError:
        raise InputError(f"{name} is too large for the free memory. Save fewer rows or columns.") from None
    decimal = decimal or (in_file.pop() if len(in_file) == 1 else None)
    return Table(name, frame.rename(columns=header.names.__getitem__), notes, decimal, header)


def sheet_titles(source: Source, name: str = "The file") -> list[str]:
    """The visible worksheets of a workbook. A text file has none."""
    return [sheet.title for sheet in worksheets(_checked(source, name), name) or []]


def _checked(source: Source, name: str) -> Path | bytes:
    if not isinstance(source, bytes):  # a pipe can be read only once
        source = Path(source) if Path(source).is_file() else Path(source).read_bytes()
    check_size(len(source) if isinstance(source, bytes) else source.stat().st_size, name)
    return source


def _grids(source: Source, name: str, title: str | None) -> Sequence[Grid]:
    source = _checked(source, name)
    sheets = worksheets(source, name)
    if sheets is None:
        return [TextGrid(source, name)]
    titles = [sheet.title for sheet in sheets]
    if title and not positions(titles, title):
        raise InputError(f"{name} has no sheet called {quoted(title)}. Its sheets are {listed(titles)}.")
    return [sheets[i] for i in positions(titles, title)] if title else sheets


def _position(source: str, names: list[str], wanted: Wanted) -> int:
    found = positions(names, wanted)
    if not found:
        raise MissingColumnError(source, [wanted], names)
    if len(found) > 1:
        name = quoted(names[found[0]])
        raise InputError(f"{source} has {len(found)} columns called {name}. Rename all but one.")
    return found[0]


def _all_text(header: Header) -> Kinds:
    return {i: object for i, name in enumerate(header.names) if name}


def _top_of(header: Header, i: int) -> pd.Series:
    """The first cells of a text file's column. A worksheet's true numbers show no mark."""
    rows = header.grid.top[header.row :] if header.grid.separator else []
    return pd.Series([row[i] for row in rows if len(row) > i], dtype=object)


def _batches(header: Header, kinds: Kinds, mark: str) -> Iterator[pd.DataFrame]:
    for batch in header.grid.batches(header.row, len(header.names), kinds, mark):
        for i, kind in kinds.items():
            if kind is not NUMBER:
                batch[i] = pd.Series([cell.strip() for cell in batch[i].tolist()], batch.index, object)
        if len(batch):
            yield batch


def _body(
    header: Header, kinds: Kinds, mark: str, trusted: set[int], first_rows: int | None
) -> tuple[pd.DataFrame, list[str]]:
    """The wanted columns of the rows that hold data, and what to say of those that do not."""
    parts, repeats, last = [], list[int](), None
    for batch in _batches(header, kinds, mark):
        numbers = {i: batch[i].dtype.kind for i in kinds if kinds[i] is NUMBER and header.grid.separator}
        if odd := [i for i, kind in numbers.items() if kind != "i" and not (kind == "f" and i in trusted)]:
            return _body(header, {**kinds, **dict.fromkeys(odd, object)}, mark, trusted, first_rows)
        repeated = _rows_like(batch, {i: header.names[i] for i in kinds})
        repeats += list(repeated)
        batch = batch.drop(repeated.union(_rows_like(batch, dict.fromkeys([*kinds, *batch.columns], ""))))
        if len(batch):
            parts.append(batch[list(kinds)])
            last = [_text(cell) for cell in batch.iloc[-1]]
        if first_rows and sum(map(len, parts)) > first_rows:
            break
    if last is None:
        return pd.DataFrame(), []
    frame = pd.concat(parts)
    notes = [f"The header is repeated in row {row}, which was left out." for row in repeats[:3]]
    notes += [f"So it is in {len(repeats) - 3:,} more rows."] if len(repeats) > 3 else []
    if _is_total(last, header.grid.top[header.row : frame.index[-1] - 1]):
        notes.append(f"Row {frame.index[-1]} is a total and was left out.")
        frame = frame.iloc[:-1]
    return frame.iloc[:first_rows], notes


def _rows_like(batch: pd.DataFrame, cells: dict[int, str]) -> pd.Index:
    for i, text in sorted(cells.items(), key=lambda item: batch[item[0]].dtype.kind not in "if"):
        if not len(batch):
            break
        column = batch[i]
        if column.dtype.kind == "S":
            batch = batch[np.strings.strip(column.to_numpy()) == text.encode()]
        else:
            batch = batch[(column == text) | (column.isna() & (not text))]
    return batch.index


def _text(cell: object) -> str:
    return cell.decode(errors="ignore") if isinstance(cell, bytes) else "" if cell != cell else str(cell)


def _is_total(row: list[str], above: list[list[str]]) -> bool:
    """Whether a last row has "Total" and then only figures. In a column of kinds of loss, it is a value."""
    at, word = next((i, folded(cell)) for i, cell in enumerate(row) if cell.strip())
    figures = all(has_number([cell]) or re.search(r"\d", cell) for cell in row[at + 1 :] if cell.strip())
    unique = not any(folded(other[at]) == word for other in above if len(other) > at)
    return bool(_TOTAL.fullmatch(word)) and figures and unique
