"""The class list, and finding a student on it by an id as somebody typed it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from srmlib.core.inputs import InputError
from srmlib.tables.errors import MissingColumnError
from srmlib.tables.naming import folded, quoted
from srmlib.tables.table import read_table

MAX_STUDENTS = 5000
MAX_FIELD_LENGTH = 200

_USUAL_ID_COLUMNS = ("id", "student id")
_USUAL_NAME_COLUMNS = ("name", "student name", "full name")
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
_STEM_LENGTH = 50


@dataclass(frozen=True)
class Student:
    """`row` holds the student's cells of the roster, under their headings."""

    id: str
    name: str
    row: dict[str, str]


def read_roster(path: Path, id_column: str | None, name_columns: tuple[str, ...]) -> list[Student]:
    """The students in roster order. Several name columns, such as first and last, are joined."""
    wanted = [id_column or _USUAL_ID_COLUMNS, *(name_columns or [_USUAL_NAME_COLUMNS])]
    try:
        table = read_table(path, wanted)
    except MissingColumnError as error:
        raise InputError(f"{error} Say which to use with --id-column and --name-column.") from None
    if len(table) > MAX_STUDENTS:
        raise InputError(f"{table.source} has {len(table):,} students. The limit is {MAX_STUDENTS:,}.")
    ids, *names = map(table.column, wanted)
    headings = distinct(table.header)
    students, first_row = [], dict[str, int]()
    for row in table.rows:
        student = Student(
            _one_line(ids[row]),
            _one_line(" ".join(column[row] for column in names)),
            dict(zip(headings, table.frame.loc[row], strict=True)),
        )
        for column, text in ((ids, student.id), (names[0], student.name)):
            where = table.where(str(column.name), row)
            if not text:
                raise InputError(f"{where} is empty. Fill it in, or delete the row.")
            if len(text) > MAX_FIELD_LENGTH:
                raise InputError(f"{where} is over {MAX_FIELD_LENGTH} characters long.")
        if first_row.setdefault(student.id, row) != row:
            raise InputError(
                f"{table.where(wanted[0], row)}: {quoted(student.id)} is in row {first_row[student.id]} too. "
                "Each student needs an id of their own."
            )
        students.append(student)
    return students


class Ids:
    """Finds an id exactly, or else whatever its case, spacing and leading zeros.

    >>> Ids(["007", "ab", "AB"]).find("7"), Ids(["ab", "AB"]).find("AB"), Ids(["ab", "AB"]).find("Ab")
    ('007', 'AB', None)
    """

    def __init__(self, ids: Iterable[str]) -> None:
        self._alike: dict[str, list[str]] = defaultdict(list)
        for student in ids:
            self._alike[_loosely(student)].append(student)

    def alike(self, typed: str) -> list[str]:
        """Every id that this could be a careless copy of."""
        return self._alike.get(_loosely(typed), [])

    def find(self, typed: str) -> str | None:
        """The one id that this means, if there is one."""
        alike, typed = self.alike(typed), _one_line(typed)
        return typed if typed in alike else alike[0] if len(alike) == 1 else None


def file_stem(student_id: str) -> str:
    """An id as a file name that every system takes.

    >>> file_stem("007"), file_stem("../a/b"), file_stem("CON")
    ('007', 'a_b', 'id_CON')
    """
    stem = re.sub(r"[^\w-]+", "_", student_id).strip("_-")[:_STEM_LENGTH]
    return f"id_{stem}" if not stem or _WINDOWS_DEVICE.fullmatch(stem) else stem


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """The names, numbered where they would clash with each other or with `taken`, whatever the case.

    >>> distinct(["ab", "AB", "total"], taken=["Total"])
    ['ab', 'AB-2', 'total-2']
    """
    uses, result = dict.fromkeys(map(str.casefold, taken), 1), []
    for name in names:
        candidate = name
        while candidate.casefold() in uses:
            uses[name.casefold()] += 1
            candidate = f"{name}-{uses[name.casefold()]}"
        uses[candidate.casefold()] = 1
        result.append(candidate)
    return result


def _one_line(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def _loosely(typed: str) -> str:
    # A spreadsheet drops an id's leading zeros, and the gradebook guards some ids with an apostrophe.
    return folded(typed).lstrip("'").lstrip("0")
