"""A text file or a worksheet as a grid of cells, read in batches so that its size does not matter."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, tee
from pathlib import Path
from typing import IO, Any, Protocol

import chardet
import pandas as pd

from srmlib.core.inputs import InputError

MAX_BYTES = 1_000_000_000  # of a file, and of a workbook once unpacked
MAX_ROWS = 10_000_000
TOP_ROWS = 1000
CELLS_PER_BATCH = 1_000_000
SAVE_AGAIN = "Save it again as CSV or .xlsx."

#: How a column is read: as `object` (text), or as NUMBER, which keeps true numbers.
Kinds = Mapping[int, Any]
NUMBER = None

_BLOCK = 1 << 16
# Old DOS and ISO code pages are left out: no spreadsheet saves in them, and they win on short files.
_ERAS = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC


class Grid(Protocol):
    title: str
    separator: str
    encoding: str

    @property
    def top(self) -> list[list[str]]:
        """The first rows as trimmed text, empty ones included."""

    def batches(self, under: int, width: int, kinds: Kinds, decimal: str) -> Iterator[pd.DataFrame]:
        """The rows below row `under`, by row number. A column with no kind may be cut short."""


def check_size(size: int, name: str) -> None:
    """Refuse a file of more than `MAX_BYTES`."""
    if size > MAX_BYTES:
        raise InputError(
            f"{name} holds {size / 1e6:,.0f} MB, over the limit of {MAX_BYTES / 1e6:,.0f} MB. "
            "Save only the columns that you need, as CSV."
        )


def opened(source: Path | bytes) -> IO[bytes]:
    return io.BytesIO(source) if isinstance(source, bytes) else source.open("rb")


def has_number(row: list[str]) -> bool:
    """Whether some cell has digits and no letters, as a heading seldom does."""
    return any(re.fullmatch(r"\W*\d[\d\W]*", cell) for cell in row)


class TextGrid:
    """Values separated by commas, semicolons, tabs or bars."""

    title = ""

    def __init__(self, source: Path | bytes, name: str) -> None:
        self._source, self._name = source, name
        with opened(source) as file:
            blocks = iter(lambda: file.read(_BLOCK) + file.readline(_BLOCK), b"")
            sample = next((block for block in blocks if not block.isascii()), b"")
        self.encoding = chardet.detect(sample, encoding_era=_ERAS)["encoding"] or ""
        if not self.encoding:
            raise InputError(f"{name} is not text, and not an Excel workbook. {SAVE_AGAIN}")
        with self._text() as text:
            start = block = text.read(4 * _BLOCK)
            self._lines = start.count("\n")
            while more := text.read(16 * _BLOCK):
                self._lines, block = self._lines + more.count("\n"), more
        if self._lines > MAX_ROWS + 1:
            raise InputError(f"{name} has over {MAX_ROWS:,} rows, the limit. Use a random sample of them.")
        if "\0" in start[:100] or ("\n" not in start and len(start) == 4 * _BLOCK):
            raise InputError(f"{name} is not text in rows. {SAVE_AGAIN}")
        self._lines += not block.endswith("\n")
        lines = [line[:_BLOCK] for line in start.split("\n")[:200]]
        self.separator = max("\t;|,", key=lambda separator: _regularity(lines, separator)[0])
        count, self._width = _regularity(lines, self.separator)
        self.separator = self.separator if count else ","
        with self._text() as text:
            self.top = [[cell.strip() for cell in row] for row in islice(self._rows(text), TOP_ROWS)]
        self._head_row_names(lines)

    def _text(self) -> IO[str]:
        return io.TextIOWrapper(opened(self._source), self.encoding, errors="replace")

    def _head_row_names(self, lines: list[str]) -> None:
        """R's write.table begins each row with a quoted name that has no heading."""
        header, *rows = self.top or [[]]
        if rows and all(line.startswith('"') for line in lines if line):
            names = {row[0] for row in rows if len(row) == len(header) + 1 and row[0].isdigit() and row[-1]}
            if len(names) == len(list(filter(None, rows))):
                header.insert(0, "")

    def _rows(self, text: IO[str]) -> Iterator[list[str]]:
        """Row by row, and slowly. A cell may span lines, unless they are rows of the table themselves."""
        lines, again = tee(text)
        reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True)
        number = read = 0
        try:
            for row in reader:
                first, *spanned = islice(again, reader.line_num - read)
                whole = [c for line in spanned if len(c := _split(line, self.separator)) == self._width]
                alike = sum(has_number(cells) >= has_number(row) for cells in whole)
                if alike + (first.count(self.separator) >= self._width - 1) > 1 < self._width:
                    raise csv.Error
                number, read = number + 1, reader.line_num
                yield row
        except csv.Error:
            raise self._open_quote(number + 1) from None

    def _open_quote(self, row: int) -> InputError:
        return InputError(
            f"{self._name}, row {row}: a quotation mark opens a cell and is not closed in that row, so the "
            "rows after it would be lost. Remove the mark."
        )

    def _too_wide(self, row: int, cells: int, width: int) -> InputError:
        return InputError(
            f"{self._name}, row {row}: there are {cells} cells, but the header has {width}. "
            'A value that contains the separator needs quotation marks, as in "1,200".'
        )

    def batches(self, under: int, width: int, kinds: Kinds, decimal: str) -> Iterator[pd.DataFrame]:
        columns = range(max(width, *map(len, self.top[under - 1 :])) + 1)  # one spare, to see a long row
        # A few bytes of an unwanted cell cost far less than a string does.
        dtypes: Any = {i: kind for i in columns if (kind := kinds.get(i, "S16")) is not NUMBER}
        missing: Any = {i: ["", "NA"] for i in columns if i not in dtypes}
        last = under
        with self._text() as text:
            list(islice(csv.reader(text, delimiter=self.separator, skipinitialspace=True), under))
            try:
                for batch in pd.read_csv(
                    text,
                    sep=self.separator,
                    decimal=decimal,
                    names=columns,
                    index_col=False,
                    dtype=dtypes,
                    na_values=missing,
                    keep_default_na=False,
                    skipinitialspace=True,
                    skip_blank_lines=False,
                    low_memory=False,
                    chunksize=CELLS_PER_BATCH // len(columns) + 1,
                ):
                    batch.index = pd.RangeIndex(last + 1, last + 1 + len(batch))
                    last += len(batch)
                    for i in reversed(columns[width:]):
                        if (extra := batch[i].to_numpy() != b"").any():
                            raise self._too_wide(batch.index[extra.argmax()], i + 1, width)
                    yield batch
            except pd.errors.ParserError as error:
                if found := re.search(r"line (\d+), saw (\d+)", str(error)):
                    raise self._too_wide(under + int(found[1]), int(found[2]), width) from None
                raise self._open_quote(self._count_rows()) from None
        if last < self._lines:
            self._count_rows()  # refuses rows that were swallowed

    def _count_rows(self) -> int:
        with self._text() as text:
            return sum(1 for _ in self._rows(text))


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True))


def _regularity(lines: list[str], separator: str) -> tuple[tuple[int, ...], int]:
    """How well a separator splits the lines, and into how many cells. The right one splits the header too."""
    rows = [row for line in lines if len(row := _split(line, separator)) > 1]
    for width, count in Counter(map(len, reversed(rows))).most_common(1):
        return (any(len(row) >= width - 1 and not has_number(row) for row in rows), count), width
    return (), 1
