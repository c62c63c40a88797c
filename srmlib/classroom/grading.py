"""Grade a class: choose each student's attempt, mark it, and say what the teacher should look at."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from srmlib.classroom.key import Key
from srmlib.classroom.ledger import Ledger
from srmlib.classroom.overrides import TOTAL, Decisions, read_overrides
from srmlib.classroom.ownership import Claim, claim_files
from srmlib.classroom.roster import Student
from srmlib.classroom.scoring import QuestionScore, score
from srmlib.classroom.submission import Submission
from srmlib.core.inputs import InputError

# Two students with the same variants are noted only if chance does that to under one class in this many.
_COINCIDENCE = 100


@dataclass
class Grade:
    """One student's outcome. `doubts` is by tag, or `TOTAL` for the whole. `notes` hold nothing back."""

    student: Student
    decisions: Decisions
    notes: list[str] = field(default_factory=list)
    counted: Claim | None = None
    questions: list[QuestionScore] = field(default_factory=list)
    doubts: dict[str, str] = field(default_factory=dict)
    #: Before any penalty, and without any part that is held back.
    earned: float | None = None

    @property
    def status(self) -> str:
        """`graded`, `review` or `missing`."""
        return "review" if self.doubts else "missing" if self.earned is None else "graded"

    @property
    def total(self) -> float | None:
        """The mark."""
        return None if self.earned is None else self.earned * (1 - (self.decisions.penalty or 0) / 100)

    @property
    def late(self) -> str:
        """What the LMS says of lateness: Canvas in the file's name, and Moodle in its worksheet."""
        stated = re.search(r"\d[\w ]* late", self.student.cell("Status"))
        return stated[0] if stated else "late" if self.counted and self.counted.stamp.late else ""


@dataclass(frozen=True)
class GradedClass:
    """A grade for everyone on the roster or who handed in, and the files that are nobody's."""

    key: Key
    ledger: Ledger
    grades: list[Grade]
    unplaced: list[Claim]

    def having(self, status: str) -> list[Grade]:
        """The grades with this status."""
        return [grade for grade in self.grades if grade.status == status]

    @property
    def marked(self) -> list[Grade]:
        """The grades with a total, whole or not."""
        return [grade for grade in self.grades if grade.total is not None]


def grade_class(key: Key, ledger: Ledger, overrides: list[Path]) -> GradedClass:
    """Mark everything that has ever been handed in."""
    claims = claim_files(ledger.roster, ledger.files)
    students = list(dict.fromkeys([*ledger.roster.students, *(it.student for it in claims if it.student)]))
    decided = read_overrides(overrides, key, students)
    chosen = {_chosen(claims, student, own.file): student for student, own in decided.items() if own.file}
    piles: dict[Student | None, list[Claim]] = defaultdict(list)
    for claim in claims:
        if student := chosen.get(claim.file.path):  # to be marked for whatever can be read of it
            fault = "" if claim.file.answers else claim.file.fault
            piles[student].append(Claim(replace(claim.file, fault=fault), claim.stamp, student))
        elif claim.student and decided[claim.student].file:
            piles[claim.student].append(replace(claim, doubt="is not the file that the overrides choose"))
        else:
            piles[claim.student].append(claim)
    grades = [_grade(key, Grade(it, decided[it]), piles[it], ledger.keep) for it in students]
    grades = [grade for grade in grades if grade.student.row or grade.status != "missing"]
    _note_twins(key, grades)
    return GradedClass(key, ledger, grades, piles[None])


def _chosen(claims: list[Claim], student: Student, name: str) -> str:
    paths = {claim.file.path for claim in claims}
    found = [name] if name in paths else [path for path in paths if path.endswith("/" + name)]
    if len(found) != 1:
        raise InputError(
            f"The overrides choose the file {name!r} for {student}, but the submissions have "
            f"{len(found) or 'no'} such files. Copy its whole path from the review page."
        )
    return found[0]


def _grade(key: Key, grade: Grade, claims: list[Claim], keep: str) -> Grade:
    decisions = grade.decisions
    sound = sorted((claim for claim in claims if not claim.trouble), key=_when, reverse=True)
    troubles = [claim.trouble for claim in claims if claim.trouble and not claim.stamp.receipt]
    contenders = [claim for claim in sound if keep == "best" or _when(claim) == _when(sound[0])]
    if keep != "best" and any(claim.file.answers != sound[0].file.answers for claim in contenders):
        paths = "; ".join(claim.file.path for claim in contenders)
        contenders, troubles = [], [f"Nothing shows which of these is the latest: {paths}.", *troubles]
    grade.notes = list(dict.fromkeys(claim.note for claim in claims if claim.note))
    if contenders:
        attempts = ((claim, score(key, claim.file, decisions)) for claim in contenders)
        grade.counted, questions = max(attempts, key=lambda pair: sum(it.points for it in pair[1]))
        if (sound[1:] or troubles) and (decisions.answers or decisions.points):
            grade.notes.append(f"Of several files, your overrides were applied to {grade.counted.file.path}.")
        grade.notes += troubles
    else:
        variants = _variants(key, grade.student, claims)
        if decisions.answers and not variants:
            raise InputError(f"No file shows the questions of {grade.student}. Override points, not answers.")
        questions = score(key, Submission("", variants=variants or [1] * len(key.pools)), decisions)
    doubts = {part.tag: part.doubt for question in questions for part in question.parts if part.doubt}
    for tag in doubts.keys() & decisions.answers.keys():
        raise InputError(f"In the overrides for {grade.student}, {tag}: {doubts[tag]}")
    if contenders or not doubts:
        grade.questions = questions if contenders or variants else []
        grade.earned, grade.doubts = sum(question.points for question in questions), doubts
    elif claims or decisions.points or decisions.answers:
        unsettled = f"There is no answer file, and the overrides leave out {', '.join(doubts)}."
        grade.doubts = {TOTAL: " ".join(troubles) or unsettled}
    if TOTAL in decisions.points:
        grade.earned, grade.doubts = decisions.points[TOTAL], {}
    return grade


def _when(claim: Claim) -> tuple[str, str, int]:
    """By the LMS's clock, or else the student's, or else the order of grading."""
    return claim.stamp.time or claim.file.saved, claim.file.saved, claim.file.run


def _variants(key: Key, student: Student, claims: list[Claim]) -> list[int]:
    """The questions of a student who has no attempt that can be marked, if anything shows them."""
    issued = [
        [it.variant] * len(key.pools) for it in key.notebooks.values() if it.student in ("", student.id)
    ]
    return next(filter(None, [*issued, *(claim.file.variants for claim in claims)]), [])


def _note_twins(key: Key, grades: list[Grade]) -> None:
    if math.prod(map(len, key.pools)) < _COINCIDENCE * math.comb(len(grades), 2):
        return
    by_variants = defaultdict(list)
    for grade in grades:
        if grade.counted:
            by_variants[tuple(grade.counted.file.variants)].append(grade)
    for twins in by_variants.values():
        for grade in twins:
            if others := ", ".join(str(twin.student) for twin in twins if twin is not grade):
                grade.notes.append(f"Has the same variant of every question as {others}.")
