from collections.abc import Callable

from srmlib.core.costs import Costs
from srmlib.core.formatting import probability
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import choice, numeric
from srmlib.problems.settings import Setting

from .._shared.believing import points_beat_chance
from .._shared.draws import draw_costs
from .._shared.population import PREVALENCES, Point, draw_points, loss_at, one_term_only, suitable_rule
from .._shared.solving import (
    every_cause,
    look_up,
    nearest_to_formula,
    swapped,
    threshold_options,
    unless_right,
    with_cause,
)


def draw(dice: Dice) -> Parameters | None:
    costs, points = draw_costs(dice, misses_dearer=True), draw_points(dice, 4)
    prevalence = dice.pick(PREVALENCES[5:])
    priced = sorted((loss_at(Costs(**costs), prevalence, *rates), rates) for _, *rates in points)
    (least, best), (next_least, _), *_ = priced
    clear = least < next_least and suitable_rule(Costs(**costs), prevalence, *best)
    return costs | {"prevalence": prevalence, "points": points} if clear else None


def solve(s: Setting, fp: int, fn: int, prevalence: float, points: list[Point]) -> Solved:
    costs, equal = Costs(fp=fp, fn=fn), Costs(fp=1, fn=1)
    rates = {probability(t): (sensitivity, specificity) for t, sensitivity, specificity in points}
    losses = {option: loss_at(costs, prevalence, *pair) for option, pair in rates.items()}

    def least(price: Callable[[float, float], float]) -> tuple[float, str]:
        return min((price(*pair), option) for option, pair in rates.items())

    loss, best = least(lambda *pair: loss_at(costs, prevalence, *pair))
    _, most_accurate = least(lambda *pair: loss_at(equal, prevalence, *pair))
    mispriced = {
        "prevalence-left-out": least(lambda *pair: 2 * loss_at(costs, 0.5, *pair)),
        "costs-swapped": least(lambda *pair: loss_at(swapped(costs), prevalence, *pair)),
        "negative-share-left-out": least(
            lambda caught, cleared: fp * (1 - cleared) + fn * prevalence * (1 - caught)
        ),
    }
    unpriced = {
        "chosen-by-accuracy": most_accurate,
        "highest-sensitivity": min(rates),
        "highest-specificity": max(rates),
        "nearest-cost-threshold|dearer-chosen": nearest_to_formula(rates, costs),
    }
    picks = unpriced | {name: option for name, (_, option) in mispriced.items()}
    other_rows = every_cause([option for option in rates if option != best], unpriced, "dearer-chosen")
    slips = [
        *((causes, losses[option]) for option, causes in other_rows.items()),
        *((name, value) for name, (value, _) in mispriced.items()),
        *one_term_only(costs, prevalence, *rates[best]),
    ]
    # The two commonest slips again, for someone who has the right row and misprices only that.
    for name, slip, value in [
        ("best-row-unweighted", "prevalence-left-out", 2 * loss_at(costs, 0.5, *rates[best])),
        ("best-row-costs-swapped", "costs-swapped", loss_at(swapped(costs), prevalence, *rates[best])),
    ]:
        slips = with_cause(slips, name, unless_right(value, mispriced[slip][0]))
    return [
        choice(
            "best",
            "Cheapest threshold",
            "Determine which of these thresholds has the lowest expected loss.",
            best,
            threshold_options(t for t, *_ in points),
            mistakes=[
                (causes, option) for option, causes in every_cause(rates, picks, "dearer-chosen").items()
            ],
        ),
        numeric(
            "money",
            "expected_loss",
            "Lowest expected loss",
            f"Calculate the lowest expected loss per {s.case} that any of these thresholds gives.",
            loss,
            mistakes=slips,
            follows=look_up("best", losses),
        ),
    ], {"losses": losses}


worth_dealing = points_beat_chance
