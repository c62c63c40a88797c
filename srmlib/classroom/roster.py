"""The class list, as a teacher typed it or as a learning system exported it."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from srmlib.classroom.systems import LAYOUTS, Layout
from srmlib.core.inputs import InputError
from srmlib.tables.errors import MissingColumnError
from srmlib.tables.naming import folded, listed, quoted

MAX_STUDENTS = 5000

# A student's id is the first of these that is filled in. They may type any of them.
_ID_COLUMNS = (
    *("ID number", "SIS User ID", "OrgDefinedId", "ID", "Student ID", "Username", "SIS Login ID"),
    *("Email address", "Email", "Identifier"),
)
_NAME_COLUMNS = (
    *(["Name"], ["Student name"], ["Full name"], ["Student"]),
    *(["First name", "Last name"], ["First name", "Surname"]),
)
_CANVAS_MAXIMA = "Points Possible"
_CANVAS_TEST_STUDENT = ("Student, Test", "Test Student")


@dataclass(frozen=True, eq=False)
class Student:
    """`row` holds the student's cells under the roster's headings. Someone who is not on it has none."""

    id: str
    name: str
    row: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.name else self.id

    def cell(self, heading: str) -> str:
        """What the roster says under a heading, however that is spaced and capitalized."""
        return next((text for name, text in self.row.items() if folded(name) == folded(heading)), "")

    @property
    def aliases(self) -> list[str]:
        """Whatever else the student might give as their id."""
        ids = list(filter(None, map(self.cell, _ID_COLUMNS)))
        return [*ids, *(address.partition("@")[0] for address in ids if "@" in address)]


@dataclass(frozen=True)
class Roster:
    """`kind` names one of the `LAYOUTS`, or none. `maxima` is the row in which Canvas gives them."""

    students: list[Student] = field(default_factory=list)
    kind: str = ""
    maxima: dict[str, str] = field(default_factory=dict)

    @property
    def layout(self) -> Layout | None:
        """How the system that exported this list lays it out."""
        return LAYOUTS.get(self.kind)

    @property
    def header(self) -> list[str]:
        """The headings, as the file spells them."""
        return list(dict.fromkeys(heading for student in self.students for heading in student.row))

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Roster":
        """The inverse of `dataclasses.asdict`."""
        return cls([Student(**student) for student in data["students"]], data["kind"], data["maxima"])


def read_roster(path: Path, id_column: str | None = None, name_columns: Sequence[str] = ()) -> Roster:
    """The students in the file's order. Several name columns, such as first and last, are joined."""
    from srmlib.tables.table import read_table  # slow to import, and most runs read no table

    advice = "Say which to use with --id-column and --name-column."
    try:
        table = read_table(path, [id_column or _ID_COLUMNS, *name_columns], first_rows=2 * MAX_STUDENTS)
    except MissingColumnError as error:
        raise InputError(f"{error} {advice}") from None
    rows: dict[Any, Any] = table.frame.to_dict("index")
    labels = {*map(folded, table.header), *map(folded, table.frame.iloc[:3, 0])}
    kind = next((name for name, it in LAYOUTS.items() if labels >= set(map(folded, it.signature))), "")
    maxima: dict[str, str] = next((row for row in rows.values() if _CANVAS_MAXIMA in row.values()), {})
    ids = [table.column(name) for name in ([id_column] if id_column else _ID_COLUMNS) if table.has(name)]
    name_columns = name_columns or next((names for names in _NAME_COLUMNS if all(map(table.has, names))), [])
    if not (name_columns or kind):  # Moodle leaves names out when marking is anonymous
        raise InputError(f"{table.source} has no column of names among {listed(table.header)}. {advice}")
    names, students, first_row = list(map(table.column, name_columns)), [], dict[str, int]()
    for number, row in rows.items():
        name = one_line(" ".join(row[column.name] for column in names))
        given = [one_line(row[column.name]) for column in ids if row[column.name]]
        if kind == "canvas" and (not given or name in _CANVAS_TEST_STUDENT):
            continue
        if not given:
            raise InputError(
                f"{table.where(str(ids[0].name), number)} is empty. Fill it in, or delete the row."
            )
        students.append(Student(given[0].removeprefix("#"), name, row))  # Brightspace's guard for zeros
        if first_row.setdefault(given[0], number) != number:
            raise InputError(
                f"{table.source}, row {number}: {quoted(given[0])} is in row {first_row[given[0]]} too. "
                "Each student needs an id of their own."
            )
    if len(students) > MAX_STUDENTS:
        raise InputError(f"{table.source} has over {MAX_STUDENTS:,} students, the limit. Split the class.")
    return Roster(students, kind, maxima)


class Ids:
    """Finds a student by their exact id, or else by a careless copy of it or of another of their ids.

    >>> ids = Ids([Student("007", "Ann"), Student("ab", "Bo"), Student("AB", "Cy")])
    >>> ids.find("7").name, ids.find("AB").name, ids.find("Ab")
    ('Ann', 'Cy', None)
    """

    def __init__(self, students: Sequence[Student]) -> None:
        self._exact = {student.id: student for student in students}
        self._alike: dict[str, set[Student]] = {}
        for student in students:
            for spelling in (student.id, *student.aliases):
                self._alike.setdefault(loosely(spelling), set()).add(student)

    def find(self, typed: str) -> Student | None:
        """The one student that this means, if there is one."""
        alike = self._alike.get(loosely(typed), set())
        return self._exact.get(one_line(typed)) or (next(iter(alike)) if len(alike) == 1 else None)


def one_line(text: str) -> str:
    """Text with single spaces, and nothing that a page, a console or XML could not hold."""
    printable = (letter if letter.isprintable() else " " for letter in unicodedata.normalize("NFC", text))
    return " ".join("".join(printable).split())


def loosely(typed: str) -> str:
    """An id without its case and spacing, the zeros that a spreadsheet drops, or a guard against that."""
    return re.sub(r"^['#]*0*(?=.)", "", folded(typed))
