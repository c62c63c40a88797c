from srmlib import Costs, best_threshold, confusion
from srmlib.problems.dice import Dice

from .._shared.trials import cases, two_costs


def draw(dice: Dice, size: int) -> dict:
    samples = {
        f"{name}_{use}": array for use in ("tune", "test") for name, array in cases(dice, size).items()
    }
    return samples | two_costs(dice, size)


def solve(
    y_tune: list[int], p_tune: list[float], y_test: list[int], p_test: list[float], cost_fp: int, cost_fn: int
) -> float:
    costs = Costs(fp=cost_fp, fn=cost_fn)
    best = best_threshold(y_tune, p_tune, costs, thresholds=sorted(set(p_tune))).threshold
    return (cost_fn * sum(y_test) - confusion(y_test, p_test, best).loss(costs)) / len(y_test)
