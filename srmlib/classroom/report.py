"""What the class found hard: each question's difficulty, and the commonest named mistakes."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean, median

from srmlib.classroom.grading import GradedClass
from srmlib.classroom.pages import render
from srmlib.classroom.scoring import PartScore, QuestionScore
from srmlib.problems.bank import BANK
from srmlib.problems.model import Problem


@dataclass(frozen=True)
class PartSummary:
    """How many students earned the point, earned it by an error carried forward, or left it blank."""

    tag: str
    label: str
    share: float
    carried: int
    blank: int


@dataclass(frozen=True)
class QuestionSummary:
    """`share` is of the points available to the `students` whose marks on it are settled."""

    tag: str
    problem: Problem
    students: int
    share: float
    parts: list[PartSummary]


@dataclass(frozen=True)
class MistakeSummary:
    """How many students made a mistake, and in which questions."""

    name: str
    explanation: str
    students: int
    questions: dict[str, Problem]


def class_report(graded: GradedClass) -> str:
    """The report as a page."""
    totals = [result.total for result in graded.results if result.total is not None]
    return render(
        "class-report.html",
        graded=graded,
        totals=totals
        and {"mean": fmean(totals), "median": median(totals), "low": min(totals), "high": max(totals)},
        questions=summarize_questions(graded),
        mistakes=summarize_mistakes(graded),
    )


def summarize_questions(graded: GradedClass) -> list[QuestionSummary]:
    """The questions that anyone has a mark for, hardest first."""
    settled: dict[str, list[QuestionScore]] = defaultdict(list)
    for result in graded.results:
        for question in result.questions:
            if question.points is not None:
                settled[question.tag].append(question)
    summaries = []
    for tag, scores in settled.items():
        parts: dict[str, list[PartScore]] = defaultdict(list)
        for part in (part for score in scores for part in score.parts):
            parts[part.tag].append(part)
        share = fmean((score.points or 0) / len(score.parts) for score in scores)
        summaries.append(
            QuestionSummary(
                tag, scores[0].problem, len(scores), share, list(map(_part_summary, parts.values()))
            )
        )
    return sorted(summaries, key=lambda summary: summary.share)


def summarize_mistakes(graded: GradedClass) -> list[MistakeSummary]:
    """The named mistakes, commonest first. A student who repeats one counts once."""
    students: dict[str, set[str]] = defaultdict(set)
    questions: dict[str, dict[str, Problem]] = defaultdict(dict)
    explanations = {}
    for result in graded.results:
        for question in result.questions:
            for mistake in (mistake for part in question.parts for mistake in part.mark.mistakes):
                students[mistake.name].add(result.enrolment.student.id)
                questions[mistake.name][question.tag] = question.problem
                # The catalogue's wording suits every question; a stored one may be a single family's.
                explanations[mistake.name] = BANK.mistakes.get(mistake.name, mistake).explanation
    summaries = [
        MistakeSummary(name, text, len(students[name]), questions[name])
        for name, text in explanations.items()
    ]
    return sorted(summaries, key=lambda summary: (-summary.students, summary.name))


def _part_summary(scores: list[PartScore]) -> PartSummary:
    labels = sorted({score.mark.part.label for score in scores})  # a label can hold a student's own numbers
    return PartSummary(
        scores[0].tag,
        labels[0] + (", or the like" if len(labels) > 1 else ""),
        fmean(score.points or 0 for score in scores),
        sum(score.mark.carried for score in scores),
        sum(not score.typed for score in scores),
    )
