"""Read a column of text as numbers or as outcomes, the way people write them."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from srmlib.core.inputs import Counts, Flags, Floats, InputError
from srmlib.data.table import Column, Texts, folded, listed, quoted

DecimalMark = Literal[".", ","]

_MARKS: tuple[DecimalMark, ...] = (".", ",")
_CURRENCIES = "$€£¥₹"
_SPACES = " \u00a0\u202f\u2009"
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "<na>"}
_TRUTH = {"true": "1", "false": "0"}
_CELLS_PER_BATCH = 50_000
_LABELS_SHOWN = 6

# A cell's shape is its text with every digit as 9, except for a leading zero: "$0.32" is "$0.99".
# A million cells have a handful of shapes, so each is worked out once.
_SHAPE = re.compile(
    rf"""(?P<bracket>\()? (?P<sign>[-+−–])? [{_SPACES}]? (?P<before>[{_CURRENCIES}])? [{_SPACES}]*
    (?(sign)|[-−–]?) (?P<digits>[09.,'’{_SPACES}]*[09][.,]?)
    (?: [eE][-+]?[09]{{1,3}} | [{_SPACES}]? (?(before)|(?P<after>[%{_CURRENCIES}])?) ) (?(bracket)\))""",
    re.VERBOSE,
)


class _UndecidedError(InputError):
    """Only the user can settle this. A caller with its own way to ask adds that to `cause`."""

    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(f"{cause} {fix}")
        self.cause = cause


class UnnamedPositiveError(_UndecidedError):
    """The labels do not say which is the event."""


class AmbiguousNumberError(_UndecidedError):
    """Nothing shows which mark is the decimal one."""


@dataclass(frozen=True)
class _Form:
    """How a number is written. With two possible decimal marks it is ambiguous, as "1,200" is."""

    marks: tuple[DecimalMark, ...]
    unit: str
    #: The one point or comma in an ambiguous number.
    doubtful: str = ""


def read_numbers(column: Column, *, decimal: DecimalMark | None = None) -> Floats:
    """The numbers in one column. See `read_number_columns`."""
    return read_number_columns([column], decimal=decimal)[0]


def read_number_columns(columns: Sequence[Column], *, decimal: DecimalMark | None = None) -> list[Floats]:
    """The numbers in columns of one file: 0.32, 0,32, 32%, $1,200, 1.200,50 €, (75) or 1e-3.

    Where "1,200" could be 1200 or 1.2, `decimal` decides; failing that, the rest of its column, then
    the other columns, then the kind of file. If none does, it is refused.

    >>> from srmlib.data.table import read_table
    >>> read_number_columns(read_table(b"p;amount\\n32,3%;1.200\\n0,5;950\\n").columns)
    [array([0.323, 0.5  ]), array([1200.,  950.])]
    """
    written = [_forms(column) for column in columns]
    in_file = _certain_marks(form for forms, _ in written for form in forms)
    numbers = []
    for column, (forms, codes) in zip(columns, written, strict=True):
        in_column = {decimal} if decimal else _certain_marks(forms)
        marks = [_decimal_mark(form, in_column, in_file, column.separator) for form in forms]
        numbers.append(_converted(column, forms, codes, marks))
    return numbers


def read_number(text: str) -> float | None:
    """One typed number, such as "$1,000" or "5%", or None if the text is not one.

    >>> read_number("$1,000"), read_number("5%"), read_number("amount")
    (1000.0, 0.05, None)
    """
    cells = np.array([text.strip()], dtype=np.dtypes.StringDType())
    try:
        return float(read_numbers(Column("", "", cells, np.zeros(1, dtype=np.int64)))[0])
    except InputError:
        return None


def read_labels(column: Column) -> tuple[list[str], Counts]:
    """The distinct labels as first spelled, and each row's place in that list.

    Letter case and spacing make no difference, and nor does writing 1 as 1.0 or TRUE.
    """
    spellings, codes = _distinct(batch.tolist() for batch in _batches(column.cells))
    keys = [_label_key(spelling) for spelling in spellings]
    _refuse_missing(column, np.array([key in _MISSING for key in keys])[codes])
    _, merged = _distinct([keys])
    return [spellings[i] for i in np.unique(merged, return_index=True)[1]], merged[codes]


def read_outcomes(column: Column, positive: str | None = None) -> Flags:
    """True for each row with the positive label. Only 0/1 and TRUE/FALSE need no `positive`.

    >>> from srmlib.data.table import read_table
    >>> read_outcomes(read_table(b"y\\nBad\\n good\\nBAD\\n").column("y"), positive="bad")
    array([ True, False,  True])
    """
    labels, codes = read_labels(column)
    place = f"{column.source}, column {quoted(column.name)}"
    if len(labels) > 2:
        odd = int(np.argsort(-np.bincount(codes), kind="stable")[2])
        raise InputError(
            f"{column.where(int((codes == odd).argmax()))}: {quoted(labels[odd])} is a third label. "
            f"An outcome has two, but this column has {len(labels):,}: {listed(labels, _LABELS_SHOWN)}."
        )
    if len(labels) == 1:
        raise InputError(f"{place}: every row is {quoted(labels[0])}. Both outcomes are needed.")
    keys = [_label_key(label) for label in labels]
    if positive is None and set(keys) != {"0", "1"}:
        raise UnnamedPositiveError(
            f"{place}: the labels are {listed(labels)}.", "Name the one to catch with positive=."
        )
    key = "1" if positive is None else _label_key(positive)
    if key not in keys:
        raise InputError(f"{place}: no row is {quoted(str(positive))}. The labels are {listed(labels)}.")
    return codes == keys.index(key)


def _label_key(label: str) -> str:
    key = folded(label)
    return _TRUTH.get(key) or re.sub(r"^(-?\d+)[.,]0+$", r"\1", key)


def _batches(cells: Texts) -> Iterator[Texts]:
    return (cells[start : start + _CELLS_PER_BATCH] for start in range(0, len(cells), _CELLS_PER_BATCH))


def _distinct(batches: Iterable[list[str]]) -> tuple[list[str], Counts]:
    seen: dict[str, int] = {}
    codes = []
    for batch in batches:
        for text in dict.fromkeys(batch):
            seen.setdefault(text, len(seen))
        codes.append(np.fromiter(map(seen.__getitem__, batch), dtype=np.int64, count=len(batch)))
    return list(seen), np.concatenate(codes)


def _shapes(cells: Texts) -> list[str]:
    letters = np.frombuffer(b"\xff".join(map(str.encode, cells.tolist())), dtype=np.uint8).copy()
    digit = (letters >= ord("0")) & (letters <= ord("9"))
    in_number = digit | (letters == ord(".")) | (letters == ord(","))
    digit[1:] &= (letters[1:] != ord("0")) | in_number[:-1]
    digit[:1] &= letters[:1] != ord("0")
    letters[digit] = ord("9")
    return letters.tobytes().decode(errors="surrogateescape").split("\udcff")


def _forms(column: Column) -> tuple[list[_Form], Counts]:
    """The ways in which this column's numbers are written, and each row's place in that list."""
    shapes, codes = _distinct(map(_shapes, _batches(column.cells)))
    forms: list[_Form] = []
    for code, shape in enumerate(shapes):
        form = _form(shape)
        if form is None:
            position = int((codes == code).argmax())
            cell = column.cells[position]
            if folded(cell) in _MISSING:
                _refuse_missing(column, codes == code)
            raise InputError(
                f"{column.where(position)}: {quoted(cell)} is not a number. Correct it, or delete the row."
            )
        forms.append(form)
    distinct = list(dict.fromkeys(forms))
    return distinct, np.array([distinct.index(form) for form in forms])[codes]


def _form(shape: str) -> _Form | None:
    shape = re.sub(rf"^([{_CURRENCIES}]) *\(", r"(\1", shape)  # the accounting form, "$ (75.00)"
    match = _SHAPE.fullmatch(shape)
    if not match or (match["bracket"] and re.search("[-+−–]", shape)):
        return None
    digits, unit = match["digits"], match["before"] or match["after"] or ""
    marks = tuple(mark for mark in _MARKS if re.fullmatch(_digits_pattern(mark), digits))
    if not marks:
        return None
    if len(marks) == 2 and not set(digits) & set(_MARKS):
        return _Form((), unit)
    if len(marks) == 2 and (unit == "%" or "e" in shape.lower()):  # neither is written with thousands
        marks = ("," if "," in digits else ".",)
    elif len(marks) == 2 and unit in ("$", "£") and "," in digits:
        marks = (".",)
    return _Form(marks, unit, ("," if "," in digits else ".") if len(marks) == 2 else "")


def _digits_pattern(mark: DecimalMark) -> str:
    group = f"[{',' if mark == '.' else '.'}'’{_SPACES}]"
    # Groups of two before the last are the Indian way: 1,20,000.
    return rf"(?:[09]*|9{{1,3}}(?:{group}[09]{{3}})+|9{{1,2}}(?:{group}99)+{group}999)(?:[{mark}]9*)?"


def _certain_marks(forms: Iterable[_Form]) -> set[DecimalMark]:
    return {form.marks[0] for form in forms if len(form.marks) == 1}


def _decimal_mark(
    form: _Form, in_column: set[DecimalMark], in_file: set[DecimalMark], separator: str
) -> DecimalMark | None:
    if not form.doubtful:
        return form.marks[0] if form.marks else "."
    if in_column:
        return next(iter(in_column)) if len(in_column) == 1 else None
    # Other columns can confirm thousands, but not three decimals: columns often come from different places.
    if len(in_file) == 1 and form.doubtful not in in_file:
        return next(iter(in_file))
    three_decimal_money = form.unit and form.doubtful == "."
    return "." if separator in ("", ",") and "," not in in_file and not three_decimal_money else None


def _converted(column: Column, forms: list[_Form], codes: Counts, marks: list[DecimalMark | None]) -> Floats:
    numbers = np.empty(len(codes))
    for code, mark in enumerate(marks):
        rows = codes == code
        if mark is None:
            position = int(rows.argmax())
            raise AmbiguousNumberError(
                f"{column.where(position)}: in {quoted(column.cells[position])}, the mark could be a decimal "
                "mark or a thousands separator.",
                "Format the column with two decimals, or with four.",
            )
        # Rewriting "32.3%" as "32.3e-2" gives the typed decimal; dividing by 100 often would not.
        plain = str.maketrans(
            dict.fromkeys(f".,'’){_SPACES}{_CURRENCIES}", None) | dict.fromkeys("(−–", "-") | {mark: "."}
        )
        texts = ("\n".join(batch.tolist()).translate(plain) for batch in _batches(column.cells[rows]))
        numbers[rows] = np.concatenate(
            [np.array(text.replace("%", "e-2").split("\n"), dtype=float) for text in texts]
        )
    _refuse_mixed_units(column, np.array([form.unit for form in forms])[codes], numbers)
    if np.isinf(numbers).any():
        position = int(np.isinf(numbers).argmax())
        raise InputError(f"{column.where(position)}: {quoted(column.cells[position])} is too large.")
    return numbers


def _refuse_mixed_units(column: Column, units: Texts, numbers: Floats) -> None:
    first = int((units != "").argmax())
    odd = (units != "") & (units != units[first])
    if units[first] == "%":
        odd |= (units == "") & (np.abs(numbers) > 1)  # 45 among percentages: 45% or 4,500%?
    if odd.any():
        position = int(odd.argmax())
        raise InputError(
            f"{column.where(position)}: {quoted(column.cells[position])} is not in the same unit as "
            f"{quoted(column.cells[first])} in row {column.rows[first]}. Write the whole column one way."
        )


def _refuse_missing(column: Column, missing: Flags) -> None:
    if missing.any():
        position, others = int(missing.argmax()), int(missing.sum()) - 1
        shown = f" ({quoted(column.cells[position])})" if column.cells[position] else ""
        more = f", here and in {others:,} more" if others else ""
        raise InputError(
            f"{column.where(position)}: the value is missing{shown}{more}. Fill it in, or delete the row."
        )
