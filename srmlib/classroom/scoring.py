"""Mark what one student typed. A part that could be misread is held back for the teacher, not given zero."""

from dataclasses import dataclass

from srmlib.classroom.key import Key, tagged_parts
from srmlib.classroom.overrides import Decisions
from srmlib.classroom.submission import Submission
from srmlib.problems.marking import Mark, mark, mark_part, matches
from srmlib.problems.model import Part, Problem
from srmlib.tables.naming import listed, quoted


@dataclass(frozen=True)
class PartScore:
    """A part with a `doubt` has no points yet. `by_hand` says that the teacher set them."""

    tag: str
    typed: str
    mark: Mark
    points: float
    doubt: str
    by_hand: bool


@dataclass(frozen=True)
class QuestionScore:
    """The parts share what the question is `worth` equally."""

    tag: str
    problem: Problem
    parts: list[PartScore]
    points: float
    worth: float


def score(key: Key, work: Submission, decisions: Decisions) -> list[QuestionScore]:
    """Mark an attempt on the variants that it names, with the teacher's answers and points in place."""
    given = work.answers | {tag: [answer] for tag, answer in decisions.answers.items()}
    questions = []
    for number, (problem, worth) in enumerate(zip(key.problems(work.variants), key.points, strict=True), 1):
        question, parts, scores = f"Q{number}", tagged_parts(number, problem), []
        doubts = {tag: _doubt(part, given.get(tag)) for tag, part in parts.items()}
        answers = {part.name: given[tag][0] for tag, part in parts.items() if not doubts[tag] and given[tag]}
        for tag, marked in zip(parts, mark(problem, answers).marks.values(), strict=True):
            typed = "; ".join(given.get(tag, []))
            doubt = f"{quoted(typed)} cannot be read." if marked.status == "unreadable" else doubts[tag]
            by_hand = tag in decisions.points or question in decisions.points
            points = decisions.points.get(tag, marked.points * worth / len(parts))
            scores.append(PartScore(tag, typed, marked, points, "" if by_hand else doubt, by_hand))
        points = decisions.points.get(question, sum(part.points for part in scores))
        questions.append(QuestionScore(question, problem, scores, points, worth))
    return questions


def _doubt(part: Part, given: list[str] | None) -> str:
    if given is None:
        return "no answer to it could be found on its line."
    marks = [mark_part(part, text) for text in given] if len(given) > 1 else []
    agree = all(
        it.value is not None and it.status == marks[0].status and matches(part, it.value, marks[0].value or 0)
        for it in marks
    )
    return "" if agree else f"it has conflicting answers: {listed(given, 4)}."
