"""Lesson 2: from a fitted logistic regression or tree to a decision."""

import math
from itertools import pairwise

from srmlib.core.confusion import Confusion
from srmlib.core.costs import Costs
from srmlib.problems.bank.common import (
    decision_part,
    draw_costs,
    loss_slips,
    numbered,
    swapped,
    threshold_part,
    where,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric, selection
from srmlib.problems.reading import selection_of
from srmlib.problems.settings import Setting


def _logistic(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _draw_logistic(dice: Dice) -> Parameters | None:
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


def _solve_logistic(
    s: Setting, fp: int, fn: int, estimates: list[float], errors: list[float], x: int, indicator: int
) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    intercept, slope, shift = estimates
    log_odds = round(intercept + slope * x + shift * indicator, 3)
    wrong_sums = {
        "intercept-left-out": log_odds - intercept,
        "indicator-misread": intercept + slope * x + shift * (1 - indicator),
        "predictor-value-left-out": intercept + slope + shift * indicator,
    }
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
            mistakes=wrong_sums,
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


def _draw_boundary(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    # The intercept is the risk at x = 0, which must be credible. That rules out most falling lines,
    # so they are drawn more often.
    if not dice.between(0, 2):
        intercept, slope = -dice.between(20, 50) / 10, dice.between(10, 35) / 100
    else:
        intercept, slope = -dice.between(7, 16) / 10, -dice.between(5, 20) / 100
    boundary = (math.log(costs["fp"] / costs["fn"]) - intercept) / slope
    return costs | {"intercept": intercept, "slope": slope} if 4 < boundary < 25 else None


def _solve_boundary(s: Setting, fp: int, fn: int, intercept: float, slope: float) -> Solved:
    t = Costs(fp=fp, fn=fn).threshold
    cut = math.log(t / (1 - t))
    wrong_cuts = {
        "costs-ignored": 0,
        "costs-swapped": -cut,
        "threshold-as-log-odds": t,
        "log-of-probability": math.log(t),
        "base-ten-logarithm": math.log10(fp / fn),
    }
    _, meaning = s.rising if slope > 0 else s.falling
    side, other_side = ("above", "below") if slope > 0 else ("below", "above")
    return [
        numeric(
            "number",
            "log_odds",
            "Log-odds at the threshold",
            f"Calculate the log-odds of {s.event} at the cost-minimizing threshold.",
            cut,
            decimals=4,
            mistakes=wrong_cuts,
        ),
        numeric(
            "number",
            "boundary",
            "Value of x",
            "Calculate the value of $x$ at which the cost-minimizing classification changes.",
            (cut - intercept) / slope,
            mistakes={slip: (value - intercept) / slope for slip, value in wrong_cuts.items()}
            | {"intercept-left-out": cut / slope, "intercept-sign": (cut + intercept) / slope},
            follows=f"(log_odds - ({intercept})) / ({slope})",
        ),
        choice(
            "side",
            "Positive side",
            f"Determine whether {s.cases} are classified as positive above or below the value of $x$ at "
            "which the classification changes.",
            side,
            {
                "above": ["higher", "greater", "over", ">", ">="],
                "below": ["lower", "less", "under", "<", "<="],
            },
            mistakes={"slope-sign-ignored": other_side},
        ),
    ], {"t": t, "meaning": meaning}


def _draw_leaves(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    sizes = [dice.pick([20, 25, 40, 50, 60, 80, 100]) for _ in range(5)]
    positives = [dice.between(1, size * dice.pick([3, 6, 9]) // 10) for size in sizes]
    shares = [count / size for count, size in zip(positives, sizes, strict=True)]
    t = Costs(**costs).threshold
    if len({*shares, t, 0.5}) < len(shares) + 2 or not min(shares) < t < max(shares):
        return None
    negatives = [size - count for count, size in zip(positives, sizes, strict=True)]
    return costs | {"positives": positives, "negatives": negatives}


def _solve_leaves(s: Setting, fp: int, fn: int, positives: list[int], negatives: list[int]) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    labels = numbered(positives)
    leaves = list(zip(labels, positives, negatives, strict=True))
    shares = [events / (events + others) for _, events, others in leaves]

    def labelled(threshold: float) -> list[str]:
        return where(share >= threshold for share in shares)

    def counts(threshold: float) -> Confusion:
        tp = sum(events for label, events, _ in leaves if label in labelled(threshold))
        false_alarms = sum(others for label, _, others in leaves if label in labelled(threshold))
        return Confusion(tp=tp, fp=false_alarms, fn=sum(positives) - tp, tn=sum(negatives) - false_alarms)

    table = counts(costs.threshold)
    return [
        threshold_part(costs),
        selection(
            "leaves",
            "Positive leaves",
            "Determine which leaves should be labelled positive to minimize the total cost on these data.",
            labelled(costs.threshold),
            labels,
            mistakes={
                "majority-vote": labelled(0.5),
                "costs-swapped": labelled(swapped(costs).threshold),
                "rule-reversed": where(share < costs.threshold for share in shares),
            },
            follows={
                selection_of(labelled(high), labels): f"{low} < threshold <= {high}"
                for low, high in pairwise([0, *sorted(shares), 1])
            },
        ),
        numeric(
            "money",
            "total_loss",
            "Total cost",
            f"Calculate the total cost of the errors on these {s.cases} when each leaf has its "
            "cost-minimizing label.",
            table.loss(costs),
            decimals=0,
            mistakes=[("majority-vote", counts(0.5).loss(costs)), *loss_slips(table, costs)],
            follows=" + ".join(
                f"({fp * others} if '{label}' in leaves else {fn * events})"
                for label, events, others in leaves
            ),
        ),
    ], {"labels": labels, "shares": shares, "table": table}


FAMILIES = [
    Family(
        id="logistic-decision",
        title="From R output to a decision",
        lesson=2,
        section="From model output to a decision",
        draw=_draw_logistic,
        solve=_solve_logistic,
        asked=("probability",),
    ),
    Family(
        id="decision-boundary",
        title="Where the decision flips",
        lesson=2,
        section="From model output to a decision",
        draw=_draw_boundary,
        solve=_solve_boundary,
        asked=("boundary",),
    ),
    Family(
        id="tree-leaves",
        title="Labelling leaves by cost",
        lesson=2,
        section="Labelling the leaves of a tree",
        draw=_draw_leaves,
        solve=_solve_leaves,
        asked=("total_loss",),
    ),
]
