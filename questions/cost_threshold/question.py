from srmlib import Costs
from srmlib.problems.dice import Dice

from .._shared.trials import two_costs


def draw(dice: Dice, size: int) -> dict:
    return two_costs(dice, size)


def solve(cost_fp: int, cost_fn: int) -> float:
    return Costs(fp=cost_fp, fn=cost_fn).threshold
