import math

from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

from .._shared.draws import draw_costs
from .._shared.solving import decision_part, threshold_part


def _logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def draw(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    # In thousandths: the intercept, the slope and the indicator's coefficient.
    estimates = [-dice.between(1200, 4200), dice.between(40, 220), dice.between(300, 1200)]
    x, indicator = dice.between(3, 20), dice.between(0, 1)
    p = _logistic((estimates[0] + estimates[1] * x + estimates[2] * indicator) / 1000)
    if not (0.04 < p < 0.9 and 0.01 < abs(p - Costs(**costs).threshold) < 0.2):
        return None
    errors = [10 * abs(estimate) // dice.between(22, 48) for estimate in estimates]
    return costs | {
        "estimates": [value / 1000 for value in estimates],
        "errors": [value / 1000 for value in errors],
        "x": x,
        "indicator": indicator,
    }


def solve(
    s: Setting, fp: int, fn: int, estimates: list[float], errors: list[float], x: int, indicator: int
) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    intercept, slope, shift = estimates
    log_odds = round(intercept + slope * x + shift * indicator, 3)
    wrong_sums = {
        "intercept-left-out": log_odds - intercept,
        "indicator-misread": intercept + slope * x + shift * (1 - indicator),
        "predictor-value-left-out": intercept + slope + shift * indicator,
        "intercept-sign-dropped": log_odds - 2 * intercept,
    }
    if "in percent" in s.rising[1]:
        wrong_sums["predictor-rescaled"] = intercept + slope * x / 100 + shift * indicator
    p = _logistic(log_odds)
    z_values = [estimate / error for estimate, error in zip(estimates, errors, strict=True)]
    return [
        numeric(
            "number",
            "log_odds",
            "Log-odds",
            f"Calculate the estimated log-odds of {s.event} for this {s.case}.",
            log_odds,
            decimals=3,
            mistakes=wrong_sums | {"probability-for-log-odds": p, "odds-for-log-odds": math.exp(log_odds)},
        ),
        numeric(
            "proportion",
            "probability",
            "Probability",
            f"Calculate the estimated probability of {s.event} for this {s.case}.",
            p,
            mistakes={
                "log-odds-as-probability": log_odds,
                "odds-as-probability": math.exp(log_odds),
                "logistic-sign": 1 - p,
            }
            | {name: _logistic(value) for name, value in wrong_sums.items()},
            follows="1 / (1 + exp(-log_odds))",
        ),
        threshold_part(costs),
        decision_part(s, costs, p, p_from="probability"),
    ], {"z_values": z_values, "p_values": [math.erfc(abs(z) / math.sqrt(2)) for z in z_values]}
