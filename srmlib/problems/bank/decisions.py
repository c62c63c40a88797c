"""Lesson 1: from a probability to a decision, and the two ways to be wrong."""

from srmlib.core.confusion import confusion
from srmlib.problems.bank.common import (
    decision_of,
    decision_options,
    draw_near,
    draw_outcomes,
    hundredths,
    misreading,
    numbered,
    where,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric, selection
from srmlib.problems.settings import Setting

_UNKNOWN = "cannot be known yet"
_CELLS = {
    "true positive": ["tp", "hit"],
    "false positive": ["fp", "false alarm"],
    "false negative": ["fn", "miss"],
    "true negative": ["tn"],
    _UNKNOWN: ["cannot be known", "unknown", "not known", "cannot tell", "can't tell"],
}


def _draw_threshold(dice: Dice) -> float:
    return dice.pick([0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75])


def _draw_scores(dice: Dice) -> Parameters | None:
    t = _draw_threshold(dice)
    p = dice.sample([t, *(hundredths(dice, 3, 96) for _ in range(7))], 8)
    y = draw_outcomes(dice, p)
    varied = len(set(p)) == len(p) and 2 <= len(where(q >= t for q in p)) <= 6 and 2 <= sum(y) <= 6
    half_differs = any(min(t, 0.5) < q < max(t, 0.5) for q in p)
    return {"t": t, "p": p, "y": y} if varied and half_differs else None


def _solve_scores(s: Setting, t: float, p: list[float], y: list[int]) -> Solved:
    labels, table = numbered(p), confusion(y, p, t)
    strict = confusion(y, p, t + 0.001)
    positives, negatives = where(y), where(not event for event in y)
    return [
        selection(
            "flagged",
            "Classified positive",
            f"Determine which {s.cases} are classified as positive.",
            where(q >= t for q in p),
            labels,
            mistakes=[
                ("strict-inequality", where(q > t for q in p)),
                ("threshold-ignored", where(q >= 0.5 for q in p)),
                ("rule-reversed", where(q < t for q in p)),
                ("rule-reversed", where(q <= t for q in p)),
                ("outcome-for-decision", positives),
            ],
        ),
        numeric(
            "count",
            "false_positives",
            "False positives",
            "Count the false positives.",
            table.fp,
            mistakes={
                "errors-swapped": table.fn,
                "strict-inequality": strict.fp,
                "correct-decisions-counted": table.flagged,
                "both-errors-counted": table.fp + table.fn,
            },
            follows=" + ".join(f"('{label}' in flagged)" for label in negatives),
        ),
        numeric(
            "count",
            "false_negatives",
            "False negatives",
            "Count the false negatives.",
            table.fn,
            mistakes={
                "errors-swapped": table.fp,
                "strict-inequality": strict.fn,
                "correct-decisions-counted": table.fn + table.tn,
                "both-errors-counted": table.fp + table.fn,
            },
            follows=" + ".join(f"('{label}' not in flagged)" for label in positives),
        ),
    ], {"labels": labels}


def _draw_case(dice: Dice) -> Parameters:
    t = _draw_threshold(dice)
    return {"t": t, "p": draw_near(dice, t), "event": dice.pick([0, 0, 1, 1, None])}


def _cell(flagged: bool, event: int) -> str:
    return f"{'true' if flagged == event else 'false'} {decision_of(flagged)}"


def _solve_case(s: Setting, t: float, p: float, event: int | None) -> Solved:
    flagged = p >= t
    misread = misreading(p, t, default="threshold-ignored")
    if event is None:
        cell, follows = _UNKNOWN, None
        slips = [("probability-for-outcome", other) for other in _CELLS if other != _UNKNOWN]
    else:
        cell = _cell(flagged, event)
        follows = {_cell(side, event): f"decision == '{decision_of(side)}'" for side in (True, False)}
        slips = [
            (
                "classification-misnamed" if misread == "wrong-side-of-threshold" else misread,
                _cell(not flagged, event),
            ),
            ("true-and-false-swapped", _cell(flagged, not event)),
            ("cell-named-backwards" if flagged == event else "errors-swapped", _cell(not flagged, not event)),
            ("outcome-overlooked", _UNKNOWN),
        ]
    return [
        choice(
            "decision",
            "Decision",
            f"Determine how this {s.case} is classified.",
            decision_of(flagged),
            decision_options(s),
            mistakes={misread: decision_of(not flagged)},
        ),
        choice(
            "cell",
            "Kind of result",
            f"Determine whether this {s.case} is a true positive, a false positive, a false negative or a "
            "true negative, if that can be known yet.",
            cell,
            _CELLS,
            mistakes=slips,
            follows=follows,
        ),
    ], {}


FAMILIES = [
    Family(
        id="classify-scores",
        title="Classify at a threshold",
        lesson=1,
        section="Probability, threshold, decision",
        draw=_draw_scores,
        solve=_solve_scores,
        asked=("flagged",),
    ),
    Family(
        id="name-the-error",
        title="Name the error",
        lesson=1,
        section="Two ways to be wrong",
        draw=_draw_case,
        solve=_solve_case,
        asked=("cell",),
    ),
]
