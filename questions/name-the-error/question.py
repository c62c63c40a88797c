from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import choice
from srmlib.problems.settings import Setting

from .._shared.draws import draw_near, draw_threshold
from .._shared.solving import decision_of, decision_options, misreading

_UNKNOWN = "cannot be known yet"


_CELLS = {
    "true positive": ["tp", "hit"],
    "false positive": ["fp", "false alarm"],
    "false negative": ["fn", "miss"],
    "true negative": ["tn"],
    _UNKNOWN: ["cannot be known", "unknown", "not known", "cannot tell", "can't tell"],
}


def draw(dice: Dice) -> Parameters:
    t = draw_threshold(dice)
    return {"t": t, "p": draw_near(dice, t), "event": dice.pick([0, 0, 1, 1, None])}


def _cell(flagged: bool, event: int) -> str:
    return f"{'true' if flagged == event else 'false'} {decision_of(flagged)}"


def solve(s: Setting, t: float, p: float, event: int | None) -> Solved:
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
                misread.replace("wrong-side-of-threshold", "classification-misnamed"),
                _cell(not flagged, event),
            ),
            ("true-and-false-swapped", _cell(flagged, not event)),
            (
                "cell-named-backwards" + ("" if flagged == event else "|errors-swapped"),
                _cell(not flagged, not event),
            ),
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
