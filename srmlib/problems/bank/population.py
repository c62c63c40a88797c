"""Lesson 4: expected loss across a population."""

from collections.abc import Callable

import numpy as np

from srmlib.core.costs import Costs
from srmlib.core.formatting import percent, probability
from srmlib.core.inputs import exact
from srmlib.problems.bank.common import (
    EITHER,
    SlipList,
    all_different,
    draw_costs,
    hundredths,
    look_up,
    numbered,
    one_error_only,
    swapped,
    threshold_options,
    threshold_part,
    unless_right,
    worth_using,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric
from srmlib.problems.settings import Setting

#: A threshold, with its sensitivity and specificity.
Point = list[float]

_PREVALENCES = [0.02, 0.04, 0.05, 0.06, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3]


def _loss(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> float:
    return costs.population_loss(prevalence=prevalence, sensitivity=sensitivity, specificity=specificity)


def _one_term_only(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> SlipList:
    return one_error_only(_loss(costs, prevalence, 1, specificity), _loss(costs, prevalence, sensitivity, 1))


def _suitable(costs: Costs, prevalence: float, sensitivity: float, specificity: float) -> bool:
    """Whether the rule is worth using, and no figure in its loss can stand in for another."""
    loss = _loss(costs, prevalence, sensitivity, specificity)
    return worth_using(loss, costs, prevalence, 1 - prevalence) and all_different(
        prevalence, 1 - sensitivity, 1 - specificity, sensitivity
    )


def _draw_population_loss(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    rates = {
        "prevalence": dice.pick(_PREVALENCES),
        "sensitivity": hundredths(dice, 60, 95, dice.pick([2, 5])),
        "specificity": hundredths(dice, 70, 96, dice.pick([2, 5])),
    }
    return costs | rates if _suitable(Costs(**costs), **rates) else None


def _solve_population_loss(
    s: Setting, fp: int, fn: int, prevalence: float, sensitivity: float, specificity: float
) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    fpr, fnr = float(1 - exact(specificity)), float(1 - exact(sensitivity))
    return [
        numeric(
            "proportion",
            "fpr",
            "False-positive rate",
            "Calculate the false-positive rate.",
            fpr,
            mistakes={
                "specificity-for-fpr": specificity,
                "rates-swapped": fnr,
                "divided-by-all": fpr * (1 - prevalence),
            },
        ),
        numeric(
            "proportion",
            "fnr",
            "False-negative rate",
            "Calculate the false-negative rate.",
            fnr,
            mistakes={
                "sensitivity-for-fnr": sensitivity,
                "rates-swapped": fpr,
                "divided-by-all": fnr * prevalence,
            },
        ),
        numeric(
            "money",
            "expected_loss",
            "Expected loss",
            f"Calculate the expected loss per {s.case}.",
            _loss(costs, prevalence, sensitivity, specificity),
            mistakes=[
                ("prevalence-left-out", fp * fpr + fn * fnr),
                ("prevalence-swapped", _loss(costs, 1 - prevalence, sensitivity, specificity)),
                ("prevalence-on-both-terms", prevalence * (fp * fpr + fn * fnr)),
                ("specificity-for-fpr", _loss(costs, prevalence, sensitivity, fpr)),
                ("sensitivity-for-fnr", _loss(costs, prevalence, fnr, specificity)),
                ("rates-swapped", _loss(costs, prevalence, specificity, sensitivity)),
                ("costs-swapped", _loss(swapped(costs), prevalence, sensitivity, specificity)),
                *_one_term_only(costs, prevalence, sensitivity, specificity),
            ],
            follows=f"{fp} * (1 - {prevalence}) * fpr + {fn} * {prevalence} * fnr",
        ),
    ], {}


def _draw_total_cost(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    low, high = sorted([Costs(**costs).threshold, 0.5])
    p = sorted(value / 100 for value in dice.sample(range(3, 96), dice.between(5, 6)))
    return costs | {"p": p} if p[0] < low and p[-1] > high and any(low < q < high for q in p) else None


def _solve_total_cost(s: Setting, fp: int, fn: int, p: list[float]) -> Solved:
    costs, q = Costs(fp=fp, fn=fn), np.array(p)
    if_flagged, if_passed = costs.if_positive(q), costs.if_negative(q)
    total, default_total = costs.expected(q).sum(), costs.expected(q, 0.5).sum()
    changed = costs.decide(q) != (q >= 0.5)

    def mispriced(threshold: float) -> SlipList:
        flagged = q >= threshold
        return [
            *one_error_only(if_flagged[flagged].sum(), if_passed[~flagged].sum()),
            ("p-swapped", np.where(flagged, fp * q, fn * (1 - q)).sum()),
            ("probability-left-out", np.where(flagged, fp, fn).sum()),
            ("average-for-total", costs.expected(q, threshold).mean()),
        ]

    return [
        threshold_part(costs),
        numeric(
            "money",
            "total",
            "Total at the best threshold",
            f"Calculate the total expected cost for these {s.cases} at the cost-minimizing threshold.",
            total,
            decimals=0,
            mistakes=[("costs-ignored", default_total), *mispriced(costs.threshold)],
            follows=" + ".join(
                f"({flag:.0f} if {value} >= threshold else {leave:.0f})"
                for value, flag, leave in zip(p, if_flagged, if_passed, strict=True)
            ),
        ),
        numeric(
            "money",
            "default_total",
            "Total at 0.50",
            f"Calculate the total expected cost for these {s.cases} at the threshold 0.50.",
            default_total,
            decimals=0,
            mistakes=[("other-threshold-used", total), *mispriced(0.5)],
        ),
        numeric(
            "money",
            "saving",
            "Saving",
            f"Calculate how much lower the total expected cost for these {s.cases} is at the cost-minimizing "
            "threshold than at 0.50.",
            default_total - total,
            decimals=0,
            mistakes=[
                ("total-for-saving", total),
                ("average-for-total", (default_total - total) / len(p)),
                ("one-side-of-saving", if_flagged[changed].sum()),
                ("one-side-of-saving", if_passed[changed].sum()),
            ],
            follows="default_total - total",
        ),
    ], {"labels": numbered(p), "if_flagged": if_flagged, "if_passed": if_passed, "costs": costs}


def _draw_points(dice: Dice, count: int) -> list[Point]:
    """Operating points of one model: as the threshold rises, sensitivity falls and specificity rises."""
    thresholds = range(dice.pick([10, 15, 20, 25, 30]), 100, dice.pick([10, 15]))[:count]
    sensitivities = sorted(dice.sample(range(50, 100, 5), count), reverse=True)
    specificities = sorted(dice.sample(range(55, 100, 5), count))
    return [
        [value / 100 for value in row] for row in zip(thresholds, sensitivities, specificities, strict=True)
    ]


def _draw_operating_points(dice: Dice) -> Parameters | None:
    costs, points = draw_costs(dice, misses_dearer=True), _draw_points(dice, 4)
    prevalence = dice.pick(_PREVALENCES[5:])
    priced = sorted((_loss(Costs(**costs), prevalence, *rates), rates) for _, *rates in points)
    (least, best), (next_least, _), *_ = priced
    clear = least < next_least and _suitable(Costs(**costs), prevalence, *best)
    return costs | {"prevalence": prevalence, "points": points} if clear else None


def _solve_operating_points(s: Setting, fp: int, fn: int, prevalence: float, points: list[Point]) -> Solved:
    costs, equal = Costs(fp=fp, fn=fn), Costs(fp=1, fn=1)
    rates = {probability(t): (sensitivity, specificity) for t, sensitivity, specificity in points}
    losses = {option: _loss(costs, prevalence, *pair) for option, pair in rates.items()}

    def least(price: Callable[[float, float], float]) -> tuple[float, str]:
        return min((price(*pair), option) for option, pair in rates.items())

    loss, best = least(lambda *pair: _loss(costs, prevalence, *pair))
    _, most_accurate = least(lambda *pair: _loss(equal, prevalence, *pair))
    mispriced = {
        "prevalence-left-out": least(lambda *pair: 2 * _loss(costs, 0.5, *pair)),
        "costs-swapped": least(lambda *pair: _loss(swapped(costs), prevalence, *pair)),
    }
    reasons = {
        mispriced["prevalence-left-out"][1]: "prevalence-left-out",
        most_accurate: "chosen-by-accuracy",
    }
    return [
        choice(
            "best",
            "Cheapest threshold",
            "Determine which of these thresholds has the lowest expected loss.",
            best,
            threshold_options(t for t, *_ in points),
            mistakes=[(reasons.get(option, "dearer-chosen"), option) for option in rates],
        ),
        numeric(
            "money",
            "expected_loss",
            "Lowest expected loss",
            f"Calculate the lowest expected loss per {s.case} that any of these thresholds gives.",
            loss,
            mistakes=[
                ("chosen-by-accuracy", unless_right(losses[most_accurate], loss)),
                *((name, value) for name, (value, _) in mispriced.items()),
                *_one_term_only(costs, prevalence, *rates[best]),
            ],
            follows=look_up("best", losses),
        ),
    ], {"losses": losses}


def _draw_break_even(dice: Dice) -> Parameters | None:
    costs, points = draw_costs(dice, misses_dearer=True), _draw_points(dice, 2)
    break_even = _trade(**costs, points=points).threshold
    prevalence = dice.pick(_PREVALENCES)
    clear = 0.06 < break_even < 0.45 and not 0 < abs(prevalence - break_even) < 0.004
    least = min(_loss(Costs(**costs), prevalence, *rates) for _, *rates in points)
    useful = worth_using(least, Costs(**costs), prevalence, 1 - prevalence)
    return costs | {"points": points, "prevalence": prevalence} if clear and useful else None


def _trade(fp: int, fn: int, points: list[Point]) -> Costs:
    """What the lower threshold loses on each negative and gains on each positive. Its t* breaks even."""
    (_, *at_low), (_, *at_high) = points
    more_caught, more_alarms = (abs(exact(a) - exact(b)) for a, b in zip(at_low, at_high, strict=True))
    return Costs(fp=float(fp * more_alarms), fn=float(fn * more_caught))


def _solve_break_even(s: Setting, fp: int, fn: int, points: list[Point], prevalence: float) -> Solved:
    trade = _trade(fp, fn, points)
    low, high = (probability(t) for t, *_ in points)
    cheaper, dearer = (low, high) if trade.decide(prevalence) else (high, low)
    return [
        numeric(
            "proportion",
            "break_even",
            "Break-even prevalence",
            f"Calculate the prevalence of {s.event} at which the two thresholds have the same expected loss.",
            Costs(fp=fp, fn=fn).break_even_prevalence(*((a, b) for _, a, b in points)),
            mistakes={
                "prevalence-swapped": 1 - trade.threshold,
                "costs-swapped": _trade(fn, fp, points).threshold,
                "costs-left-out": _trade(1, 1, points).threshold,
                "threshold-for-prevalence": Costs(fp=fp, fn=fn).threshold,
                "odds-for-prevalence": trade.fp / trade.fn,
                "rates-swapped": _trade(fp, fn, [[t, b, a] for t, a, b in points]).threshold,
            },
        ),
        choice(
            "cheaper",
            "Cheaper threshold",
            f"Determine which threshold has the lower expected loss when the prevalence is "
            f"{percent(prevalence)}. {EITHER}",
            cheaper,
            threshold_options(t for t, *_ in points),
            also_right=[dearer] if prevalence == trade.threshold else [],
            mistakes={"break-even-side": dearer},
            follows={low: f"{prevalence} >= break_even", high: f"{prevalence} <= break_even"},
        ),
    ], {"trade": trade, "low": low, "high": high}


FAMILIES = [
    Family(
        id="population-loss",
        title="Expected loss in a population",
        lesson=4,
        section="The population loss formula",
        draw=_draw_population_loss,
        solve=_solve_population_loss,
        asked=("expected_loss",),
    ),
    Family(
        id="cheapest-operating-point",
        title="The cheapest operating point",
        lesson=4,
        section="Compare operating points",
        draw=_draw_operating_points,
        solve=_solve_operating_points,
        asked=("expected_loss",),
    ),
    Family(
        id="break-even-prevalence",
        title="The break-even prevalence",
        lesson=4,
        section="The break-even prevalence",
        draw=_draw_break_even,
        solve=_solve_break_even,
        asked=("break_even",),
    ),
    Family(
        id="total-expected-cost",
        title="Total expected cost, and the saving over 0.5",
        lesson=4,
        section="Total expected cost of a rule",
        draw=_draw_total_cost,
        solve=_solve_total_cost,
        asked=("total", "saving"),
    ),
]
