from srmlib import Costs, confusion
from srmlib.problems.dice import Dice

from .._shared.trials import cases, share, two_costs


def draw(dice: Dice, size: int) -> dict:
    return cases(dice, size) | {"threshold": share(dice, size)} | two_costs(dice, size)


def solve(y: list[int], p: list[float], threshold: float, cost_fp: int, cost_fn: int) -> float:
    loss = confusion(y, p, threshold).loss(Costs(fp=cost_fp, fn=cost_fn))
    return (cost_fn * sum(y) - loss) / len(y)
