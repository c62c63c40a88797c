"""Grade a class: choose each student's attempt, mark it, and say what the teacher should look at."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

from srmlib.classroom.key import Key
from srmlib.classroom.ledger import Ledger
from srmlib.classroom.overrides import TOTAL, Decisions, read_overrides
from srmlib.classroom.ownership import Claim, Pile, sort_files
from srmlib.classroom.roster import Student
from srmlib.classroom.scoring import QuestionScore, score
from srmlib.classroom.submission import Submission
from srmlib.core.inputs import InputError
from srmlib.progress_bar import progress_bar

# Two students with the same variants are noted only if chance does that to under one class in this many.
_COINCIDENCE = 100


@dataclass
class Grade:
    """One student's outcome. `doubts` is by tag, or `TOTAL` for the whole. `notes` hold nothing back."""

    student: Student
    decisions: Decisions
    notes: list[str]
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
    def penalty(self) -> float:
        """In percent of whatever is earned."""
        return float(self.decisions.general.get("penalty", 0))

    @property
    def total(self) -> float | None:
        """The mark."""
        return None if self.earned is None else self.earned * (1 - self.penalty / 100)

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
    piles, unplaced = sort_files(ledger.roster, ledger.files)
    decided = read_overrides(overrides, key, list(piles))
    everything = [*unplaced, *(claim for pile in piles.values() for claim in pile.claims)]
    chosen = {it: _chosen(everything, it, own) for it, own in decided.items() if "file" in own.general}
    taken = {id(claim.file) for claims in chosen.values() for claim in claims}
    grades = []
    for student, pile in progress_bar(piles.items(), label="Marking"):
        left = [claim for claim in pile.claims if id(claim.file) not in taken]
        pile = Pile(chosen[student]) if student in chosen else Pile(left, pile.notes)
        grade = _grade(key, Grade(student, decided[student], [*dict.fromkeys(pile.notes)]), pile, ledger.keep)
        if student.row or grade.status != "missing":
            grades.append(grade)
    _note_twins(key, grades)
    return GradedClass(key, ledger, grades, [claim for claim in unplaced if id(claim.file) not in taken])


def _chosen(claims: list[Claim], student: Student, decisions: Decisions) -> list[Claim]:
    """The file that the teacher chose, in each of its versions, to be marked for whatever it holds."""
    name = str(decisions.general["file"])
    found = [claim for claim in claims if claim.file.path == name]
    found = found or [claim for claim in claims if claim.file.path.endswith("/" + name)]
    if len({claim.file.path for claim in found}) != 1:
        raise InputError(
            f"The overrides choose the file {name!r} for {student}, but the submissions have "
            f"{'several' if found else 'no'} such files. Copy its whole path from the review page."
        )
    return [replace(claim, doubt="", accepted=True) for claim in found]


def _grade(key: Key, grade: Grade, pile: Pile, keep: str) -> Grade:
    decisions = grade.decisions
    sound = sorted((claim for claim in pile.claims if not claim.trouble), key=_when, reverse=True)
    troubles = [claim.trouble for claim in pile.claims if claim.trouble and not claim.stamp.receipt]
    attempts = [
        (claim, score(key, claim.file, decisions)) for claim in sound[: None if keep == "best" else 1]
    ]
    rivals = [it for it in sound if _when(it) == _when(sound[0]) and it.file.answers != sound[0].file.answers]
    if rivals and keep != "best":
        paths = "; ".join(claim.file.path for claim in [sound[0], *rivals])
        attempts, troubles = [], [f"Nothing shows which of these is the latest: {paths}.", *troubles]
    if attempts:
        grade.counted, questions = max(attempts, key=lambda pair: sum(it.points for it in pair[1]))
        grade.questions, grade.notes = questions, grade.notes + troubles
        if len({str(it.file.answers) for it in sound}) > 1 and (decisions.answers or decisions.points):
            grade.notes.append(
                f"Of several attempts, your overrides were applied to {grade.counted.file.path}."
            )
    else:
        variants = _variants(key, grade.student, pile)
        if decisions.answers and not variants:
            raise InputError(
                f"No file shows which questions {grade.student} had. Override points, not answers."
            )
        questions = score(key, Submission("", variants=variants or [1] * len(key.pools)), decisions)
    parts = [part for question in questions for part in question.parts]
    doubts = {part.tag: part.doubt for part in parts if part.doubt}
    for tag in doubts.keys() & decisions.answers.keys():
        raise InputError(f"In the overrides for {grade.student}, {tag}: {doubts[tag]}")
    if TOTAL in decisions.points:
        grade.earned = decisions.points[TOTAL]
    elif attempts or not doubts:
        grade.earned, grade.doubts = sum(question.points for question in questions), doubts
        grade.questions = questions if attempts or variants else []
    elif pile.claims:
        grade.doubts = {TOTAL: " ".join(troubles or [pile.claims[0].trouble])}
    elif decisions.points or decisions.answers:
        grade.doubts = {TOTAL: f"Nothing was handed in, and the overrides leave out {', '.join(doubts)}."}
    return grade


def _when(claim: Claim) -> tuple[str, str, int]:
    """By the LMS's clock, or else the student's, or else the order of grading."""
    return claim.stamp.time or claim.file.saved, claim.file.saved, claim.file.run


def _variants(key: Key, student: Student, pile: Pile) -> list[int]:
    """The questions of a student who has no attempt that can be marked, if anything shows them."""
    issued = [
        [it.variant] * len(key.pools) for it in key.notebooks.values() if it.student in ("", student.id)
    ]
    return next(filter(None, [*issued, *(claim.file.variants for claim in pile.claims)]), [])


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
