"""The teacher's key: who was given which questions, with everything needed to mark them.

A key file is written once. Late students go into further files, which are read along with the first.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from srmlib import saving
from srmlib.classroom.roster import Student
from srmlib.classroom.sheet import Cell, Sheet
from srmlib.core.inputs import InputError
from srmlib.problems.model import Problem

FORMAT = 1
TEACHER_FOLDER = "teacher"


@dataclass(frozen=True)
class Enrolment:
    """A student, the stem of their files' names, and the code of their sheet."""

    student: Student
    stem: str
    code: str


@dataclass(frozen=True)
class Key:
    """`students` is by id, in roster order, and `sheets` is by code."""

    title: str
    shared: bool
    students: dict[str, Enrolment]
    sheets: dict[str, Sheet]

    @property
    def first_sheet(self) -> Sheet:
        """Every sheet has the same families in the same order, so this one stands for them all."""
        return next(iter(self.sheets.values()))

    def __or__(self, late: "Key") -> "Key":
        return Key(self.title, self.shared, self.students | late.students, self.sheets | late.sheets)


def save_key(folder: Path, key: Key) -> Path:
    """Write `key`, which is a new assignment or only its late students, to a file of its own."""
    data = {
        "format": FORMAT,
        "title": key.title,
        "shared": key.shared,
        "students": [asdict(enrolment) for enrolment in key.students.values()],
        "sheets": [_sheet_data(sheet) for sheet in key.sheets.values()],
    }
    path = _key_file(folder, len(_key_files(folder)) + 1)
    saving.create(path, json.dumps(data).encode())
    return path


def load_key(folder: Path) -> Key:
    """The key of the assignment in this folder, with its late students."""
    paths = _key_files(folder)
    if not paths:
        raise InputError(
            f"{folder} is not an assignment: there is no {_key_file(folder, 1)}. "
            "Name the folder that `srmlib assign` made."
        )
    key, *late = map(_read, paths)
    for addition in late:
        key |= addition
    return key


def _key_file(folder: Path, number: int) -> Path:
    return folder / TEACHER_FOLDER / ("key.json" if number == 1 else f"key-{number}.json")


def _key_files(folder: Path) -> list[Path]:
    later = [path.stem.removeprefix("key-") for path in (folder / TEACHER_FOLDER).glob("key-*.json")]
    last = max((int(number) for number in later if number.isdecimal()), default=1)
    paths = [_key_file(folder, number) for number in range(1, last + 1)]
    for path in paths[:-1]:
        if not path.exists():
            raise InputError(f"Part of the key is missing: {path}. Restore it from a backup.")
    return [path for path in paths if path.exists()]


def _sheet_data(sheet: Sheet) -> dict[str, Any]:
    problems, cells = [problem.to_dict() for problem in sheet.problems], list(map(vars, sheet.cells))
    return {"code": sheet.code, "stem": sheet.stem, "problems": problems, "cells": cells}


def _read(path: Path) -> Key:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] <= FORMAT:
            return _from_data(data)
    except (ValueError, LookupError, TypeError):
        raise InputError(f"The key {path} is damaged. Restore it from a backup.") from None
    raise InputError(f"The key {path} was written by a later release. Upgrade srmlib to read it.")


def _from_data(data: dict[str, Any]) -> Key:
    students = [Enrolment(Student(**row["student"]), row["stem"], row["code"]) for row in data["students"]]
    sheets = [
        Sheet(
            sheet["code"],
            sheet["stem"],
            tuple(map(Problem.from_dict, sheet["problems"])),
            tuple(Cell(**cell) for cell in sheet["cells"]),
        )
        for sheet in data["sheets"]
    ]
    by_id = {enrolment.student.id: enrolment for enrolment in students}
    return Key(data["title"], data["shared"], by_id, {sheet.code: sheet for sheet in sheets})
