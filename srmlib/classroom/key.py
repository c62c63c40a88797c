"""The teacher's key: every variant of every question, with all that is needed to mark it."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from string import ascii_lowercase
from typing import Any

from srmlib import saving
from srmlib.classroom.roster import Roster, Student
from srmlib.core.inputs import InputError
from srmlib.problems.model import Part, Problem

FORMAT = 2
TEACHER_FOLDER = "teacher"
KEY_FILE = f"{TEACHER_FOLDER}/key.json"
#: Work is known by this code, which is random and says nothing about the seeds.
CODE = "SRM-[A-Z2-9]{5}-[A-Z2-9]{5}"

_CODE_CHARACTERS = "BCDFGHJKMNPQRSTVWXZ23456789"  # no vowels to spell words, and no look-alikes


@dataclass(frozen=True)
class IssuedNotebook:
    """A notebook that format 1 handed out. `student` is blank if it was for the whole class."""

    variant: int
    student: str
    cells: list[dict[str, Any]]


@dataclass(frozen=True)
class Key:
    """`points` and `pools` have an entry for each question. `notebooks` is by code."""

    code: str
    title: str
    points: list[float]
    pools: list[list[Problem]]
    roster: Roster
    notebooks: dict[str, IssuedNotebook] = field(default_factory=dict)

    def problems(self, variants: list[int]) -> list[Problem]:
        """One student's questions. Variants count from 1."""
        return [pool[variant - 1] for pool, variant in zip(self.pools, variants, strict=True)]


def tagged_parts(number: int, problem: Problem) -> dict[str, Part]:
    """A question's parts, by what hand-outs, answer files and overrides call them: Q1a, Q1b and so on."""
    return {f"Q{number}{letter}": part for letter, part in zip(ascii_lowercase, problem.parts, strict=False)}


def new_code() -> str:
    """A code for one assignment or paper."""
    return "SRM-" + "-".join("".join(secrets.choice(_CODE_CHARACTERS) for _ in range(5)) for _ in range(2))


def save_key(folder: Path, key: Key) -> None:
    """Write a new key, which only its owner can read."""
    pools = [[problem.to_dict() for problem in pool] for pool in key.pools]
    data = {"code": key.code, "title": key.title, "points": key.points, "roster": asdict(key.roster)}
    (folder / TEACHER_FOLDER).mkdir(0o700, parents=True, exist_ok=True)
    saving.create(
        folder / KEY_FILE, json.dumps({"format": FORMAT, **data, "pools": pools}).encode(), private=True
    )


def load_key(folder: Path) -> Key:
    """The key of the assignment in this folder."""
    path = folder / KEY_FILE
    if not path.exists():
        raise InputError(
            f"{folder} is not an assignment: there is no {path}. Name the folder that assign made."
        )
    with stored(path, FORMAT) as data:
        if data["format"] == 1:  # which kept late students in further files
            return _format_1([data, *_additions(path)])
        pools = [list(map(Problem.from_dict, pool)) for pool in data["pools"]]
        return Key(data["code"], data["title"], data["points"], pools, Roster.from_dict(data["roster"]))


@contextmanager
def stored(path: Path, newest: int) -> Iterator[dict[str, Any]]:
    """One of our JSON files, in a format up to `newest`. A failure to read it is put down to damage."""
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > newest:
            raise InputError(f"{path} was written by a later release. Upgrade srmlib to read it.")
        yield data
    except InputError:
        raise
    except (FileNotFoundError, ValueError, LookupError, TypeError):
        raise InputError(f"{path} is damaged or missing. Restore it from a backup.") from None


def _additions(path: Path) -> Iterator[dict[str, Any]]:
    for number in range(2, 2 + sum(it.stem[4:].isdecimal() for it in path.parent.glob("key-*.json"))):
        with stored(path.with_stem(f"key-{number}"), 1) as data:
            yield data


def _format_1(files: list[dict[str, Any]]) -> Key:
    """Its nth sheet becomes the nth variant of every question."""
    enrolments, sheets = (
        [entry for data in files for entry in data[name]] for name in ("students", "sheets")
    )
    owners = {} if files[0]["shared"] else {entry["code"]: entry["student"]["id"] for entry in enrolments}
    pools = [
        list(map(Problem.from_dict, pool)) for pool in zip(*(it["problems"] for it in sheets), strict=True)
    ]
    notebooks = {
        sheet["code"]: IssuedNotebook(variant, owners.get(sheet["code"], ""), sheet["cells"])
        for variant, sheet in enumerate(sheets, 1)
    }
    roster = Roster([Student(**entry["student"]) for entry in enrolments])
    return Key(
        sheets[0]["code"], files[0]["title"], [len(it[0].parts) for it in pools], pools, roster, notebooks
    )
