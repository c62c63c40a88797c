"""Read a column as numbers or as outcomes, the way people write them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
import pandas as pd

from srmlib.core.inputs import Counts, Flags, Floats, InputError
from srmlib.core.numerals import CURRENCY, DecimalMark, Numeral, read_numeral, tidy
from srmlib.tables.errors import AmbiguousNumberError, UnnamedPositiveError
from srmlib.tables.naming import folded, listed, quoted

_MISSING = {"", "-", "na", "n/a", "#n/a", "nan", "null", "<na>"}
_TRUTH = {"true": "1", "false": "0"}
_ACCOUNTING_ZERO = re.compile(rf"{CURRENCY} ?-|- ?{CURRENCY}")
_TO_SHAPE = bytes.maketrans(b"0123456789\xfe", b"11111111110")
_NOT_DIGITS = bytes(set(range(255)) - set(b"0123456789"))


def place(source: str, column: pd.Series, position: int) -> str:
    """Where a cell is, to begin a message with."""
    return f"{source}, row {column.index[position]}, column {quoted(str(column.name))}"


def refuse_missing(source: str, column: pd.Series, missing: Flags) -> None:
    if missing.any():
        more = f", here and in {others:,} more" if (others := missing.sum() - 1) else ""
        where = place(source, column, int(missing.argmax()))
        raise InputError(f"{where}: the value is missing{more}. Fill it in, or delete the row.")


def read_labels(source: str, column: pd.Series) -> tuple[list[str], Counts]:
    """The distinct labels as first spelled, and each row's place among them. 1, 1.0 and TRUE are one."""
    codes, spellings = pd.factorize(column, use_na_sentinel=False)
    keys = np.array([_label_key(str(spelling)) for spelling in spellings], dtype=object)
    refuse_missing(source, column, np.array([key in _MISSING for key in keys])[codes])
    merged, _ = pd.factorize(keys)
    return [str(spellings[i]) for i in np.unique(merged, return_index=True)[1]], merged[codes]


def read_outcomes(source: str, column: pd.Series, positive: str | None) -> tuple[Flags, str]:
    labels, codes = read_labels(source, column)
    where = f"{source}, column {quoted(str(column.name))}"
    if len(labels) > 2:
        odd = int(np.argsort(-np.bincount(codes), kind="stable")[2])
        raise InputError(
            f"{place(source, column, int((codes == odd).argmax()))}: {quoted(labels[odd])} is a third label. "
            f"An outcome has two, but this column has {len(labels):,}: {listed(labels, 6)}."
        )
    if len(labels) == 1:
        raise InputError(f"{where}: every row is {quoted(labels[0])}. Both outcomes are needed.")
    keys = [_label_key(label) for label in labels]
    if positive is None and set(keys) != {"0", "1"}:
        raise UnnamedPositiveError(where, labels)
    key = "1" if positive is None else _label_key(positive)
    if key not in keys:
        raise InputError(f"{where}: no row is {quoted(str(positive))}. The labels are {listed(labels)}.")
    return codes == keys.index(key), labels[keys.index(key)]


def _label_key(label: str) -> str:
    key = folded(label)
    return _TRUTH.get(key) or re.sub(r"^(-?\d+)[.,]0+$", r"\1", key)


@dataclass(frozen=True)
class _Alike:
    """Cells that differ only in their digits. A million cells have a handful of shapes, each parsed once."""

    shape: str
    numeral: Numeral | None
    positions: Counts


class WrittenNumbers:
    """A column's numbers, sorted by how they are written. Those that are not text are taken as they are."""

    def __init__(self, source: str, column: pd.Series) -> None:
        self._source, self._column, self._cells = source, column, column.to_numpy()
        texts = np.flatnonzero([type(cell) is str for cell in self._cells] if column.dtype == object else [])
        # "$0.32" has the shape "$0.11": a leading zero stays, since it rules out thousands.
        shapes = re.sub(rb"0(?<![\d.,]0)", b"\xfe", _joined(self._cells[texts])).translate(_TO_SHAPE)
        codes, distinct = pd.factorize(np.array(shapes.split(b"\xff")[: len(texts)], dtype=object))
        members = pd.Series(texts).groupby(codes).indices
        self._groups = [
            _Alike(shape, _numeral(shape), texts[members[code]])
            for code, shape in enumerate(map(bytes.decode, distinct))
        ]
        self._texts = texts
        #: The decimal marks that some cell leaves in no doubt.
        self.marks = {g.numeral.marks[0] for g in self._groups if g.numeral and len(g.numeral.marks) == 1}

    def values(self, decimal: DecimalMark | None, in_file: set[DecimalMark], separator: str) -> Floats:
        """NaN where a value is missing. `in_file` holds the marks that the other columns show."""
        values = self._cells.copy() if len(self._texts) else self._cells
        for group in self._groups:
            if group.numeral:
                mark = decimal or self._mark(group, group.numeral, in_file, separator)
                values[group.positions] = self._converted(group, mark)
            elif folded(tidy(group.shape)) in _MISSING:
                values[group.positions] = np.nan
            elif _ACCOUNTING_ZERO.fullmatch(tidy(group.shape)):
                values[group.positions] = 0
            else:
                raise self._refusal(group.positions[0], "is not a number. Correct it, or delete the row.")
        values = values.astype(float, copy=False)
        if (infinite := np.isinf(values)).any():
            raise self._refusal(infinite.argmax(), "is too large. Correct it, or delete the row.")
        self._refuse_mixed_units(values)
        return values

    def _mark(
        self, group: _Alike, numeral: Numeral, in_file: set[DecimalMark], separator: str
    ) -> DecimalMark:
        """For "1,200", the column decides; failing that its currency, the other columns, or the separator."""
        written = set(group.shape) & {".", ","}
        if len(numeral.marks) == 1 or not written:
            return numeral.marks[0]
        if len(self.marks) == 1:
            return next(iter(self.marks))
        if not self.marks:
            if numeral.unit in ("$", "£") and written == {","}:
                return "."
            # Other columns can confirm thousands, but not three decimals: they often come from elsewhere.
            if len(in_file) == 1 and in_file != written:
                return next(iter(in_file))
            if separator in ("", ",") and "," not in in_file and not (numeral.unit and written == {"."}):
                return "."
        at = group.positions[0]
        raise AmbiguousNumberError(
            f"{place(self._source, self._column, at)}: in {quoted(self._cells[at])}, the mark could be a "
            "decimal mark or a thousands separator.",
            "Format the column with two decimals, or with four.",
        )

    def _converted(self, group: _Alike, mark: DecimalMark) -> Floats:
        cells = self._cells[group.positions]
        # Most shapes only place the decimal point. "32.3%" is then 323e-3, which is exact where ÷ 100 is not.
        step = read_numeral(group.shape, mark).value / (int(_digits([group.shape]) or 0) or math.inf)
        power = round(math.log10(abs(step) or 2))
        if abs(step) * 10 ** max(-power, 0) == 10 ** max(power, 0):
            exponent = b"e%d " % power
            return np.sign(step) * np.array(
                (_digits(cells) + b"\xff").replace(b"\xff", exponent).split(), float
            )
        numerals = {cell: _numeral(cell, mark) for cell in set(cells)}
        return np.array([float(found.value) if (found := numerals[cell]) else np.inf for cell in cells])

    def _refuse_mixed_units(self, values: Floats) -> None:
        units = [(g.numeral.unit, g.positions) for g in self._groups if g.numeral and g.numeral.unit]
        if not units:
            return
        unit, (first, *_) = units[0]
        odd = np.abs(values) > 1 if unit == "%" else np.zeros(len(values), bool)  # is 45 45% or 4,500%?
        for other, positions in units:
            odd[positions] = other != unit
        if odd.any():
            like = f"{quoted(self._cells[first])} in row {self._column.index[first]}"
            raise self._refusal(odd.argmax(), f"is not in the same unit as {like}. Write the column one way.")

    def _refusal(self, position: np.integer, fault: str) -> InputError:
        where = place(self._source, self._column, int(position))
        return InputError(f"{where}: {quoted(str(self._cells[position]))} {fault}")


def _numeral(text: str, decimal: DecimalMark = ".") -> Numeral | None:
    with suppress(InputError):
        return None if "\n" in text else read_numeral(text, decimal)
    return None


def _joined(cells: Iterable[str]) -> bytes:
    return b"\xff".join(map(str.encode, cells))


def _digits(cells: Iterable[str]) -> bytes:
    return _joined(cells).translate(None, _NOT_DIGITS)
