"""Numbers that several families draw alike. Seeds depend on these, so never change what one draws."""

from collections.abc import Iterable
from math import gcd

from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters

#: An investigation can cost more than a small fraud, but not many thousands of dollars more.
MOST_FOR_A_DEARER_ALARM = 2000


_COST_RATIOS = [(a, b) for a in (1, 2, 3) for b in range(a + 1, 13) if gcd(a, b) == 1]


def draw_costs(dice: Dice, *, misses_dearer: bool = False) -> Parameters:
    """Two unequal costs in hundreds of dollars. Sometimes the false alarm is costlier, but not by much."""
    unit = 100 * dice.between(1, 6)
    less, more = (unit * share for share in dice.pick(_COST_RATIOS))
    if misses_dearer or more > 4 * less or dice.between(0, 1) or more > MOST_FOR_A_DEARER_ALARM:
        return {"fp": less, "fn": more}
    return {"fp": more, "fn": less}


def hundredths(dice: Dice, low: int, high: int, step: int = 1) -> float:
    """A two-place decimal from `low` to `high` hundredths, in steps of `step` hundredths."""
    return dice.pick(range(low, high + 1, step)) / 100


def draw_near(dice: Dice, threshold: float) -> float:
    """A two-place probability near the threshold. One time in six it is as near as two places allow."""
    center = round(100 * threshold)
    return hundredths(dice, max(2, center - 14), min(98, center + 14)) if dice.between(0, 5) else center / 100


def draw_outcomes(dice: Dice, p: Iterable[float]) -> list[int]:
    """An outcome for each probability, a little noisier than calibrated so that both errors occur."""
    return [int(dice.between(-15, 115) <= round(100 * value)) for value in p]


def all_different(*values: float) -> bool:
    """Whether no two are equal. Where two are, using one for the other would go unnoticed."""
    return len({round(value, 9) for value in values}) == len(values)


def worth_using(loss: float, costs: Costs, positives: float, negatives: float) -> bool:
    """Whether a rule with this loss beats both flagging nobody and flagging everybody."""
    return round(loss, 6) < round(min(costs.fn * positives, costs.fp * negatives), 6)


def draw_threshold(dice: Dice) -> float:
    return dice.pick([0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.65, 0.7, 0.75])


def draw_costs_and_case(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    threshold = Costs(**costs).threshold
    p = draw_near(dice, threshold)
    return None if 0 < abs(p - threshold) < 0.004 else costs | {"p": p}
