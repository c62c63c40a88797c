"""Operating points, and their expected loss in a population."""

from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice

from .draws import all_different, worth_using
from .solving import SlipList, one_error_only

#: A threshold, with its sensitivity and specificity.
Point = list[float]


PREVALENCES = [0.02, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3]


def loss_at(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> float:
    return costs.population_loss(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)


def one_term_only(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> SlipList:
    return one_error_only(
        loss_at(costs, prevalence, 1, specificity), loss_at(costs, prevalence, sensitivity, 1)
    )


def suitable_rule(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> bool:
    """Whether the rule is worth using, and no figure in its loss can stand in for another."""
    loss = loss_at(costs, prevalence, sensitivity, specificity)
    return worth_using(loss, costs, prevalence, 1 - prevalence) and all_different(
        prevalence, 1 - sensitivity, 1 - specificity, sensitivity
    )


def draw_points(dice: Dice, count: int) -> list[Point]:
    """Operating points of one model: as the threshold rises, sensitivity falls and specificity rises."""
    thresholds = range(dice.pick([10, 15, 20, 25, 30]), 100, dice.pick([10, 15]))[:count]
    sensitivities = sorted(dice.sample(range(50, 100, 5), count), reverse=True)
    specificities = sorted(dice.sample(range(55, 100, 5), count))
    return [
        [value / 100 for value in row] for row in zip(thresholds, sensitivities, specificities, strict=True)
    ]
