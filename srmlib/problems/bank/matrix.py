"""Lesson 3: rates and observed loss from a confusion matrix."""

from srmlib.core.confusion import Confusion, confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import probability
from srmlib.problems.bank.common import (
    EITHER,
    draw_costs,
    draw_outcomes,
    hundredths,
    loss_slips,
    numbered,
    threshold_options,
    where,
    worth_using,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.model import Part
from srmlib.problems.parts import choice, numeric
from srmlib.problems.settings import Setting


def _draw_counts(dice: Dice) -> Parameters:
    cases = dice.pick([100, 200, 250, 400, 500])
    positives = 5 * dice.between(cases // 35, cases // 11)
    tp = positives * dice.between(55, 93) // 100
    tn = (cases - positives) * dice.between(55, 93) // 100
    return {"tp": tp, "fp": cases - positives - tn, "fn": positives - tp, "tn": tn}


def _rate_parts(table: Confusion) -> list[Part]:
    return [
        numeric(
            "proportion",
            "sensitivity",
            "Sensitivity",
            "Calculate the sensitivity.",
            table.sensitivity,
            mistakes={
                "precision-for-sensitivity": table.precision,
                "fnr-for-sensitivity": table.fnr,
                "divided-by-all": table.tp / table.cases,
                "rates-swapped": table.specificity,
                "accuracy-for-rate": table.accuracy,
                "errors-of-one-kind-over-all": 1 - table.fn / table.cases,
            },
        ),
        numeric(
            "proportion",
            "specificity",
            "Specificity",
            "Calculate the specificity.",
            table.specificity,
            mistakes={
                "passed-as-denominator": table.tn / (table.tn + table.fn),
                "fpr-for-specificity": table.fpr,
                "divided-by-all": table.tn / table.cases,
                "rates-swapped": table.sensitivity,
                "accuracy-for-rate": table.accuracy,
                "errors-of-one-kind-over-all": 1 - table.fp / table.cases,
            },
        ),
    ]


def _draw_partial_counts(dice: Dice) -> Parameters:
    return {"counts": _draw_counts(dice), "given": [dice.pick(["tp", "fn"]), dice.pick(["fp", "tn"])]}


def _solve_partial_counts(s: Setting, counts: Parameters, given: list[str]) -> Solved:
    table = Confusion(**counts)
    return _rate_parts(table), {"table": table}


def _draw_rates_and_loss(dice: Dice) -> Parameters | None:
    costs, counts = draw_costs(dice), _draw_counts(dice)
    table, prices = Confusion(**counts), Costs(**costs)
    useful = worth_using(table.loss(prices), prices, table.tp + table.fn, table.fp + table.tn)
    return costs | {"counts": counts} if useful else None


def _solve_rates_and_loss(s: Setting, fp: int, fn: int, counts: Parameters) -> Solved:
    table, costs = Confusion(**counts), Costs(fp=fp, fn=fn)
    slips = [
        *loss_slips(table, costs),
        ("every-positive-charged", fp * table.fp + fn * (table.tp + table.fn)),
    ]
    priced_rates = ("rate-for-count", fp * table.fpr + fn * table.fnr)
    return [
        *_rate_parts(table),
        numeric(
            "money",
            "total_loss",
            "Total loss",
            "Calculate the total observed loss.",
            table.loss(costs),
            decimals=0,
            mistakes=[*slips, priced_rates, ("average-for-total", table.average_loss(costs))],
        ),
        numeric(
            "money",
            "average_loss",
            "Average loss",
            f"Calculate the average observed loss per {s.case}.",
            table.average_loss(costs),
            mistakes=[
                *((name, total / table.cases) for name, total in slips),
                priced_rates,
                ("total-for-average", table.loss(costs)),
                ("divided-by-errors", table.loss(costs) / (table.fp + table.fn)),
            ],
            follows=f"total_loss / {table.cases}",
        ),
    ], {"table": table}


def _draw_two_thresholds(dice: Dice) -> Parameters | None:
    low = hundredths(dice, 20, 40, 5)
    high = dice.pick([0.5, 0.5, 0.55, 0.6, 0.7])
    p = [value / 100 for value in dice.sample(range(4, 93), 10)]
    if dice.between(0, 1):
        p[dice.between(0, 9)] = dice.pick([low, high])
    y = draw_outcomes(dice, p)
    at_low, at_high = confusion(y, p, low), confusion(y, p, high)
    if not (at_low.fp > at_high.fp > 0 and at_high.fn > at_low.fn > 0):
        return None
    costs = draw_costs(dice)
    useful = min(table.loss(Costs(**costs)) for table in (at_low, at_high)) < costs["fn"] * sum(y)
    return costs | {"p": p, "y": y, "low": low, "high": high} if useful else None


def _solve_two_thresholds(
    s: Setting, fp: int, fn: int, p: list[float], y: list[int], low: float, high: float
) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    tables = {t: confusion(y, p, t) for t in (low, high)}
    losses = [
        numeric(
            "money",
            name,
            f"Loss at {probability(t)}",
            f"Calculate the total observed loss at the threshold {probability(t)}.",
            tables[t].loss(costs),
            decimals=0,
            mistakes=[
                *loss_slips(tables[t], costs),
                ("strict-inequality", confusion(y, p, t + 0.001).loss(costs) if t in p else None),
                ("expected-for-observed", costs.expected(p, t).sum()),
            ],
        )
        for name, t in (("low_loss", low), ("high_loss", high))
    ]
    better, worse = sorted(tables, key=lambda t: tables[t].loss(costs))
    more_accurate = tables[worse].accuracy > tables[better].accuracy
    options = threshold_options(tables)
    options[probability(low)] += ["low", "lower"]
    options[probability(high)] += ["high", "higher"]
    verdict = choice(
        "better",
        "Better threshold",
        f"Determine which threshold has the lower total observed loss. {EITHER}",
        probability(better),
        options,
        also_right=[probability(worse)] if losses[0].answer == losses[1].answer else [],
        mistakes={"chosen-by-accuracy" if more_accurate else "dearer-chosen": probability(worse)},
        follows={probability(low): "low_loss <= high_loss", probability(high): "high_loss <= low_loss"},
    )
    cases = list(zip(p, y, strict=True))
    errors = {
        t: (where(q >= t and not event for q, event in cases), where(q < t and event for q, event in cases))
        for t in tables
    }
    return [*losses, verdict], {"labels": numbered(p), "errors": errors}


FAMILIES = [
    Family(
        id="rates-from-counts",
        title="Rates from partial counts",
        lesson=3,
        section="Rates from the matrix",
        draw=_draw_partial_counts,
        solve=_solve_partial_counts,
        asked=("sensitivity", "specificity"),
    ),
    Family(
        id="rates-and-loss",
        title="Rates and observed loss",
        lesson=3,
        section="Observed loss",
        draw=_draw_rates_and_loss,
        solve=_solve_rates_and_loss,
        asked=("average_loss", "total_loss"),
    ),
    Family(
        id="two-thresholds",
        title="Two thresholds on a validation set",
        lesson=3,
        section="Compare two thresholds",
        draw=_draw_two_thresholds,
        solve=_solve_two_thresholds,
        asked=("low_loss", "high_loss"),
    ),
]
