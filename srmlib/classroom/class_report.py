"""What the class found hard: each question's difficulty, and the commonest mistakes. It names nobody."""

from collections import defaultdict
from statistics import fmean, median
from typing import Any

from srmlib.classroom.grading import GradedClass
from srmlib.classroom.scoring import QuestionScore
from srmlib.problems.model import Mistake, Part
from srmlib.templating import render


def class_report(graded: GradedClass) -> str:
    """The page to project. Its template is given counts and averages only."""
    totals = [grade.earned or 0 for grade in graded.marked]
    scores: dict[str, list[QuestionScore]] = defaultdict(list)
    mistakes: dict[str, dict[str, Any]] = {}
    for grade in graded.marked:
        for question in grade.questions:
            if not any(part.doubt for part in question.parts):
                scores[question.tag].append(question)
            for slip in (_alone(it, part.mark.part) for part in question.parts for it in part.mark.mistakes):
                made = mistakes.setdefault(slip.name, {"mistake": slip, "students": set(), "questions": {}})
                made["students"].add(grade.student)
                made["questions"][question.tag] = question.problem
    counted = [made | {"students": len(made["students"])} for made in mistakes.values()]
    return render(
        "classroom/class-report.html",
        title=graded.key.title,
        available=sum(graded.key.points),
        marked=len(graded.marked),
        averages=totals and {"mean": fmean(totals), "median": median(totals)},
        questions=sorted(map(_summary, scores.values()), key=lambda summary: summary["share"]),
        mistakes=sorted(counted, key=lambda made: -made["students"]),
    )


def _alone(slip: Mistake, part: Part) -> Mistake:
    """A mistake at its briefest: where several lead to one answer, its explanation tells of them all."""
    return min((it for it in part.mistakes if it.name == slip.name), key=lambda it: len(it.explanation))


def _summary(scores: list[QuestionScore]) -> dict[str, Any]:
    parts = [
        {
            "tag": same[0].tag,
            "labels": sorted({part.mark.part.label for part in same}),  # a label can hold a variant's numbers
            "share": fmean(part.points for part in same) * len(scores[0].parts) / scores[0].worth,
            "blank": sum(not part.typed for part in same),
        }
        for same in zip(*(score.parts for score in scores), strict=False)
    ]
    share = fmean(score.points / score.worth for score in scores)
    return {"tag": scores[0].tag, "problem": scores[0].problem, "share": share, "parts": parts}
