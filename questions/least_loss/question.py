from srmlib import Costs, best_threshold
from srmlib.problems.dice import Dice

from .._shared.trials import cases, two_costs


def draw(dice: Dice, size: int) -> dict:
    return cases(dice, size) | two_costs(dice, size)


def solve(y: list[int], p: list[float], cost_fp: int, cost_fn: int) -> float:
    return best_threshold(y, p, Costs(fp=cost_fp, fn=cost_fn)).loss
