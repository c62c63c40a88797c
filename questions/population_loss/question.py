from srmlib import Costs
from srmlib.problems.dice import Dice

from .._shared.trials import share, two_costs


def draw(dice: Dice, size: int) -> dict:
    return two_costs(dice, size) | {
        name: share(dice, size) for name in ("prevalence", "sensitivity", "specificity")
    }


def solve(cost_fp: int, cost_fn: int, prevalence: float, sensitivity: float, specificity: float) -> float:
    costs = Costs(fp=cost_fp, fn=cost_fn)
    return costs.population_loss(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)
