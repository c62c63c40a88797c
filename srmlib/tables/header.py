"""Find the header of a table, under any titles and on any sheet."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high

from srmlib.core.inputs import InputError
from srmlib.tables.errors import MissingColumnError, SeveralSheetsError
from srmlib.tables.grids import Grid, has_number
from srmlib.tables.naming import Wanted, positions

SEARCH_ROWS = 100


@dataclass(frozen=True)
class Header:
    grid: Grid
    row: int
    names: list[str]


def find_header(grids: Sequence[Grid], wanted: Sequence[Wanted], row: int | None, source: str) -> Header:
    """The first row that has every wanted name; with none wanted, the row that looks most like a header."""
    candidates = [found for grid in grids if (found := _candidates(grid, row))]
    if not candidates:
        searched = f"row {row}" if row is not None else f"its first {SEARCH_ROWS} rows"
        raise InputError(f"{source} is empty: there is nothing in {searched}.")

    def missing(header: Header) -> list[Wanted]:
        return [names for names in wanted if not positions(header.names, names)]

    likeliest = [_likeliest(headers) for headers in candidates]
    if wanted:
        found = [h for headers in candidates if (h := next((h for h in headers if not missing(h)), None))]
    else:  # a sheet of notes is not a table
        found = [h for h in likeliest if _filled(h.names) > 1 and len(h.grid.top) > h.row] or likeliest
    if len(found) > 1:
        raise SeveralSheetsError(source, [header.grid.title for header in found])
    if not found:
        nearest = min(
            likeliest + [h for headers in candidates for h in headers], key=lambda h: len(missing(h))
        )
        raise MissingColumnError(source, missing(nearest), nearest.names)
    return found[0]


def _candidates(grid: Grid, only: int | None) -> list[Header]:
    """Each row as a header. In a header of two rows, a name merged across both is stored in the upper."""
    headers, above = [], list[str]()
    for number, row in enumerate(grid.top[: only or SEARCH_ROWS], 1):
        if any(row) and only in (None, number):
            names = [own or upper for own, upper in zip_longest(row, above, fillvalue="")][: len(row)]
            headers.append(Header(grid, number, row if has_number(row) else names))
        above = row if _filled(row) > 1 and not has_number(row) else []
    return headers


def _likeliest(headers: list[Header]) -> Header:
    """Of the rows down to the first full row of data, the one with the most different names."""
    top = headers[0].grid.top
    usual = median_high(filter(None, map(_filled, top)))
    end = next((h.row for h in headers if has_number(h.names) and _filled(h.names) >= usual > 2), len(top))
    return max(
        (header for header in headers if header.row <= end),
        key=lambda h: (len({n for n in h.names if n and not has_number([n])}), _filled(top[h.row - 1])),
    )


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))
