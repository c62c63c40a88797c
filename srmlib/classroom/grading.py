"""Grade a class: sort the files by student, choose the one to mark, and give each student a status."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from srmlib.classroom.intake import Upload
from srmlib.classroom.key import Enrolment, Key
from srmlib.classroom.overrides import TOTAL, Overrides
from srmlib.classroom.ownership import Owners
from srmlib.classroom.scoring import QuestionScore, score_sheet
from srmlib.classroom.sheet import Sheet
from srmlib.classroom.submission import Submission, open_submission
from srmlib.classroom.typed import Typed, find_answers
from srmlib.core.inputs import InputError
from srmlib.tables.naming import quoted

Status = Literal["graded", "missing", "review"]


@dataclass(frozen=True)
class Doubt:
    """Something for the teacher to settle: about one part, or with no tag about the whole submission."""

    tag: str
    reason: str

    def __str__(self) -> str:
        return f"{self.tag}: {self.reason}" if self.tag else self.reason


@dataclass(frozen=True)
class Result:
    """One student's outcome. There is a total only when the status is `graded`."""

    enrolment: Enrolment
    status: Status
    overrides: Overrides
    total: float | None = None
    questions: list[QuestionScore] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)
    files: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class GradedClass:
    """A result for every student on the roster, and why each other file is nobody's."""

    key: Key
    results: list[Result]
    unplaced: list[str]

    def having(self, status: Status) -> list[Result]:
        """The results with this status."""
        return [result for result in self.results if result.status == status]


def grade_class(key: Key, uploads: Iterable[Upload], overrides: dict[str, Overrides]) -> GradedClass:
    """Mark every student's work against the key."""
    files = [open_submission(upload) for upload in uploads]
    chosen = {
        student: _chosen_file(files, own.file, student) for student, own in overrides.items() if own.file
    }
    chosen_paths = {file.path for file in chosen.values()}
    owners, unplaced = Owners(key), []
    handed_in: dict[str, list[tuple[Submission, str]]] = defaultdict(list)
    for file in files:
        if file.path not in chosen_paths:
            claim = owners.claim(file)
            for student in claim.students:
                handed_in[student].append((file, claim.doubt))
            if not claim.students:
                unplaced.append(claim.doubt)
    handed_in |= {
        student: [(file, file.fault and f"{file.path} {file.fault}.")] for student, file in chosen.items()
    }
    results = [
        _grade_student(key, enrolment, handed_in[student], overrides.get(student, Overrides()))
        for student, enrolment in key.students.items()
    ]
    return GradedClass(key, results, unplaced)


def _chosen_file(files: list[Submission], name: str, student: str) -> Submission:
    wanted = name.replace("\\", "/").removeprefix("'")
    found = [file for file in files if file.path == wanted]
    found = found or [file for file in files if file.path.endswith("/" + wanted)]
    if len(found) != 1:
        raise InputError(
            f"The overrides choose the file {name!r} for {quoted(student)}, but the submissions have "
            f"{len(found) or 'no'} such files. Copy its whole path from the gradebook or the class report."
        )
    return found[0]


def _grade_student(
    key: Key, enrolment: Enrolment, handed_in: list[tuple[Submission, str]], overrides: Overrides
) -> Result:
    sheet, typed, reasons = _work_to_mark(key, enrolment, handed_in)
    attachment = next((file.path for file, _ in handed_in if file.is_attachment), "")
    questions = score_sheet(sheet, typed, overrides, attachment)
    doubts = [Doubt(part.tag, part.doubt) for question in questions for part in question.parts if part.doubt]
    files = [file.path for file, _ in handed_in]
    if TOTAL in overrides.points:
        shown = questions if typed.answers else []
        return Result(enrolment, "graded", overrides, overrides.points[TOTAL], shown, files=files)
    if not doubts:
        total = sum(question.points or 0 for question in questions)
        return Result(enrolment, "graded", overrides, total, questions, files=files)
    if not (handed_in or overrides.points or overrides.answers):
        return Result(enrolment, "missing", overrides)
    doubts = [Doubt("", reason) for reason in reasons] or doubts
    return Result(enrolment, "review", overrides, None, questions, doubts, files)


def _work_to_mark(
    key: Key, enrolment: Enrolment, handed_in: list[tuple[Submission, str]]
) -> tuple[Sheet, Typed, list[str]]:
    """The student's sheet and answers or, if there is no one trustworthy set, none and the reasons."""
    own, nothing = key.sheets[enrolment.code], Typed({}, {})
    notebooks = [(file, doubt) for file, doubt in handed_in if not file.is_attachment] or handed_in
    reasons = [doubt for _, doubt in notebooks if doubt]
    several = f"There are {len(notebooks)} different files: {'; '.join(file.path for file, _ in notebooks)}."
    if reasons or not notebooks:
        return own, nothing, [several, *reasons] if len(notebooks) > 1 else reasons
    file = notebooks[0][0]
    # A classmate's notebook that the teacher accepts is marked on the numbers that are in it.
    sheet = key.sheets.get(file.codes[0], own) if len(file.codes) == 1 else own
    typed, *others = (find_answers(file.cells, sheet) for file, _ in notebooks)
    if any(other != typed for other in others):
        return own, nothing, [several]
    if not any(typed.answers.values()):
        return own, nothing, [f"{file.path} has nothing on its answer lines. It may not have been saved."]
    return sheet, typed, []
