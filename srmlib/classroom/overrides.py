"""The teacher's decisions on doubtful work, kept in a spreadsheet that grading only reads."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from srmlib.classroom.key import TEACHER_FOLDER, Key
from srmlib.classroom.roster import Ids
from srmlib.classroom.sheet import Sheet, tagged_parts
from srmlib.core.inputs import InputError
from srmlib.core.numerals import read_numeral
from srmlib.problems.marking import mark_part
from srmlib.problems.model import Part
from srmlib.tables.errors import NoRowsError
from srmlib.tables.naming import folded, listed, quoted
from srmlib.tables.table import Table, read_table

COLUMNS = ("id", "question", "answer", "points", "file", "comment")
TOTAL = "total"

_DECISIONS = ("answer", "points", "file")


@dataclass
class Overrides:
    """One student's. `points` is by tag (Q1a), by question (Q1), or for the total."""

    file: str = ""
    answers: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)


def usual_overrides(folder: Path) -> Path:
    """The assignment's overrides.csv, or the workbook that the teacher saved it as."""
    text = folder / TEACHER_FOLDER / "overrides.csv"
    workbook = text.with_suffix(".xlsx")
    if text.exists() and workbook.exists():
        raise InputError(
            f"There are both {text} and {workbook.name}. Delete one, or choose with --overrides."
        )
    return workbook if workbook.exists() else text


def read_overrides(path: Path, key: Key) -> dict[str, Overrides]:
    """Each student's overrides. A row with no decision in it yet changes nothing."""
    try:
        table = read_table(path, COLUMNS[:2])
    except NoRowsError:
        return {}
    absent = [name for name in _DECISIONS if not table.has(name)]
    unknown = [heading for heading in table.header if folded(heading) not in (*COLUMNS, "name", "reason")]
    if absent and unknown:  # a misspelt heading would drop the decisions under it without a word
        raise InputError(
            f"{table.source} has {listed(unknown)} among its columns, but not {listed(absent)}. "
            "Correct the heading, or add what is missing."
        )
    ids, overrides = Ids(key.students), dict[str, Overrides]()
    rows = zip(table.rows, *(_cells(table, name) for name in COLUMNS), strict=True)
    for row, typed_id, question, answer, points, file, comment in rows:
        if not (answer or points or file or comment):
            continue
        try:
            student = ids.find(typed_id)
            if student is None:
                raise InputError(f"no student has the id {quoted(typed_id)}.")
            own = overrides.setdefault(student, Overrides())
            if file and own.file not in ("", file):
                raise InputError("an earlier row chooses another file for this student. Keep one.")
            own.file = file or own.file
            own.comments += filter(None, [comment])
            if answer or points:
                _decide(
                    own, key.sheets[key.students[student].code], question, answer.removeprefix("'"), points
                )
        except InputError as error:
            raise InputError(f"{table.source}, row {row}: {error}") from None
    return overrides


def _cells(table: Table, name: str) -> list[str]:
    return table.column(name).tolist() if table.has(name) else [""] * len(table)


def _decide(own: Overrides, sheet: Sheet, question: str, answer: str, typed_points: str) -> None:
    target, parts = _target(sheet, question)
    if answer and typed_points:
        raise InputError("give an answer to be marked, or the points, but not both.")
    if typed_points:
        try:
            points = None if "%" in typed_points else float(read_numeral(typed_points).value)
        except InputError:
            points = None
        if points is None or not 0 <= points <= len(parts):
            raise InputError(
                f"the points for {target} must be from 0 to {len(parts)}, not {quoted(typed_points)}."
            )
        clash = own.points.setdefault(target, points) != points or target in own.answers
    else:
        if not target[-1].isalpha() or target == TOTAL:
            raise InputError("an answer belongs to one part, so the question must be like Q1a.")
        mark = mark_part(parts[0], answer)
        if mark.value is None:
            raise InputError(f"the answer {quoted(answer)} cannot be read. {mark.message}")
        clash = own.answers.setdefault(target, answer) != answer or target in own.points
    if clash:
        raise InputError(f"an earlier row settles {target} differently for this student. Keep one.")


def _target(sheet: Sheet, typed: str) -> tuple[str, list[Part]]:
    """The usual spelling of a part, a question or the total, and the parts that it covers."""
    targets = {TOTAL: [part for problem in sheet.problems for part in problem.parts]}
    for number, problem in enumerate(sheet.problems, 1):
        targets[f"Q{number}"] = list(problem.parts)
        targets |= {tag: [part] for tag, part in tagged_parts(number, problem).items()}
    name = re.sub(r"^(question|q)?(?=\d)", "Q", re.sub(r"[().]", "", folded(typed)))
    if name not in targets:
        raise InputError(f"the question is {quoted(typed)}, but must be one of: {', '.join(targets)}.")
    return name, targets[name]
