from srmlib.core.formatting import probability
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.settings import Setting

from .._shared.statements import draw_statements, solve_statements, statements_beside

ENTRIES = statements_beside(__file__)


def draw(dice: Dice) -> Parameters | None:
    old, new = (value / 100 for value in dice.sample(range(10, 75, 5), 2))
    statements = draw_statements(dice, ENTRIES)
    return statements and statements | {"old": old, "new": new}


def solve(s: Setting, statements: list[list], old: float, new: float) -> Solved:
    lowered = new < old
    return solve_statements(
        ENTRIES,
        statements,
        "Determine which of the statements must be true.",
        s=s,
        old=probability(old),
        new=probability(new),
        up="increase" if lowered else "decrease",
        down="decrease" if lowered else "increase",
        gains="positive" if lowered else "negative",
        loses="negative" if lowered else "positive",
    )
