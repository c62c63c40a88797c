"""Mark what one student typed. Whatever could be misread is left for the teacher, not given zero."""

from dataclasses import dataclass

from srmlib.classroom.overrides import Overrides
from srmlib.classroom.sheet import Sheet, tagged_parts
from srmlib.classroom.typed import Typed
from srmlib.problems.marking import Mark, mark, mark_part, matches
from srmlib.problems.model import Part, Problem
from srmlib.tables.naming import listed, quoted


@dataclass(frozen=True)
class PartScore:
    """`points` is None while there is a `doubt`, and `overridden` says that the teacher decided."""

    tag: str
    typed: str
    mark: Mark
    points: float | None
    doubt: str
    overridden: bool


@dataclass(frozen=True)
class QuestionScore:
    """`points` is None while any part is in doubt."""

    tag: str
    problem: Problem
    parts: tuple[PartScore, ...]
    points: float | None
    overridden: bool


def score_sheet(sheet: Sheet, typed: Typed, overrides: Overrides, attachment: str) -> list[QuestionScore]:
    """`attachment` names another file from this student, in which a blank part may be answered."""
    return [
        _score_question(number, problem, typed, overrides, attachment)
        for number, problem in enumerate(sheet.problems, 1)
    ]


def _score_question(
    number: int, problem: Problem, typed: Typed, overrides: Overrides, attachment: str
) -> QuestionScore:
    parts = tagged_parts(number, problem)
    given = typed.answers | {tag: [answer] for tag, answer in overrides.answers.items()}
    loose = [*typed.loose.get(number, []), *typed.loose.get(0, [])]
    doubts = {tag: _doubt(part, given.get(tag), loose, attachment) for tag, part in parts.items()}
    answers = {part.name: given[tag][0] for tag, part in parts.items() if given.get(tag) and not doubts[tag]}
    marks = mark(problem, answers).marks
    question, scores = f"Q{number}", []
    for tag, part in parts.items():
        doubt = "" if tag in overrides.points or question in overrides.points else doubts[tag]
        points = None if doubt else overrides.points.get(tag, marks[part.name].points)
        overridden = tag in overrides.points or tag in overrides.answers
        scores.append(
            PartScore(tag, "; ".join(given.get(tag, [])), marks[part.name], points, doubt, overridden)
        )
    total = None if any(score.doubt for score in scores) else sum(score.points or 0 for score in scores)
    points = overrides.points.get(question, total)
    return QuestionScore(question, problem, tuple(scores), points, question in overrides.points)


def _doubt(part: Part, given: list[str] | None, loose: list[str], attachment: str) -> str:
    if given is None:
        return "its answer line is not in the notebook."
    if not given:
        if loose:
            return f"it is blank, but the answer may be in other text that was added: {listed(loose, 2)}."
        return f"it is blank, but the answer may be in {attachment}." if attachment else ""
    first = mark_part(part, given[0])
    for text in given:
        attempt = mark_part(part, text)
        if attempt.value is None or first.value is None:
            return f"{quoted(text)} cannot be read as an answer."
        if attempt.status != first.status or not matches(part, attempt.value, first.value):
            return f"it has conflicting answers: {listed(given, 4)}."
    return ""
