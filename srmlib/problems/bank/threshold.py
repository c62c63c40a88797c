"""Lesson 2: the cost-minimizing threshold."""

from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric

DECISIONS = {"positive": ["flag", "refer", "true", "1"], "negative": ["pass", "false", "0"]}


def _draw_threshold_decision(dice: Dice) -> Parameters:
    fp = 100 * dice.between(1, 12)
    return {"fp": fp, "fn": fp * dice.pick([2, 3, 4, 5, 7, 9]), "p": dice.between(5, 45) / 100}


def _solve_threshold_decision(fp: int, fn: int, p: float) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    return [
        numeric(
            "proportion",
            "threshold",
            "Threshold",
            "Calculate the threshold that minimizes expected cost.",
            costs.threshold,
            mistakes={
                "costs-swapped": Costs(fp=fn, fn=fp).threshold,
                "cost-ratio": fp / fn,
                "costs-ignored": 0.5,
            },
        ),
        choice(
            "decision",
            "Decision",
            "Determine how the cost-minimizing rule classifies this claim.",
            "positive" if costs.decide(p) else "negative",
            DECISIONS,
            follows={"positive": f"{p} >= threshold", "negative": f"{p} < threshold"},
        ),
    ], {}


FAMILIES = [
    Family(
        id="threshold-decision",
        title="The threshold and a decision",
        lesson=2,
        section="Solve for the threshold",
        draw=_draw_threshold_decision,
        solve=_solve_threshold_decision,
        asked=("threshold",),
    ),
]
