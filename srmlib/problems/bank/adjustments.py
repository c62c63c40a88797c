"""Lesson 9: oversampling, a threshold for each case, and a cap on reviews."""

from itertools import accumulate

import numpy as np

from srmlib.core.calibration import correct_base_rate
from srmlib.core.confusion import Confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import probability
from srmlib.problems.bank.common import (
    all_different,
    decision_of,
    decision_part,
    draw_costs,
    hundredths,
    look_up,
    loss_slips,
    numbered,
    threshold_options,
    threshold_part,
    total_over,
    where,
    worth_using,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric, selection
from srmlib.problems.settings import Setting


def _draw_oversampling(dice: Dice) -> Parameters | None:
    costs, score = draw_costs(dice, misses_dearer=True), hundredths(dice, 40, 90, 5)
    rates = {
        "sample_rate": dice.pick([0.2, 0.25, 0.3, 0.35, 0.4]),
        "true_rate": dice.pick([0.02, 0.04, 0.05, 0.08, 0.1]),
    }
    clear = abs(correct_base_rate(score, **rates) - Costs(**costs).threshold) > 0.005
    # Even odds, or odds that cancel, would let a step be skipped unnoticed.
    every_step_counts = all_different(score, rates["sample_rate"], 0.5)
    return costs | rates | {"score": score} if clear and every_step_counts else None


def _solve_oversampling(
    s: Setting, fp: int, fn: int, sample_rate: float, true_rate: float, score: float
) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    p = correct_base_rate(score, sample_rate=sample_rate, true_rate=true_rate)
    odds, model_odds = p / (1 - p), score / (1 - score)
    rate_ratio = true_rate / sample_rate
    misled = costs.decide(score) != costs.decide(p)
    slips = {"oversampling-ignored": decision_of(costs.decide(score))} if misled else {}
    return [
        numeric(
            "proportion",
            "probability",
            "Corrected probability",
            f"Calculate this {s.case}'s probability of {s.event}, corrected to the population.",
            p,
            mistakes={
                "oversampling-ignored": score,
                "correction-inverted": correct_base_rate(score, sample_rate=true_rate, true_rate=sample_rate),
                "sample-odds-left-out": correct_base_rate(score, sample_rate=0.5, true_rate=true_rate),
                "odds-as-probability": odds,
                "rates-for-odds": model_odds * rate_ratio / (1 + model_odds * rate_ratio),
                "probability-scaled": score * rate_ratio,
                "odds-factor-on-probability": score * odds / model_odds,
            },
        ),
        threshold_part(costs),
        decision_part(s, costs, p, p_from="probability", slips=slips),
    ], {"odds": odds}


def _draw_per_case(dice: Dice) -> Parameters | None:
    fee = 50 * dice.between(2, 10)
    amounts = dice.sample([600, 800, 1000, 1200, 1500, 2000, 2500, 3000, 4000, 5000, 8000, 10000], 5)
    percents = dice.sample(range(2, 46), 5)
    savings = [amount * percent // 100 - fee for amount, percent in zip(amounts, percents, strict=True)]
    if 0 in savings or not 2 <= sum(saving > 0 for saving in savings) <= 4:
        return None
    worthwhile = [saving > 0 for _, saving in sorted(zip(percents, savings, strict=True))]
    if worthwhile == sorted(worthwhile):  # one threshold for all would pick the right cases
        return None
    p = [percent / 100 for percent in percents]
    return {"fee": fee, "amounts": amounts, "p": p, "case": dice.between(1, 5)}


def _solve_per_case(s: Setting, fee: int, amounts: list[int], p: list[float], case: int) -> Solved:
    costs = Costs(fp=fee, tp=fee, fn=amounts)
    at_stake, q = np.array(amounts), np.array(p)
    savings, reviewed, labels = costs.saving(q), costs.decide(q), numbered(p)
    own = Costs(fp=fee, tp=fee, fn=amounts[case - 1])
    average = Costs(fp=fee, tp=fee, fn=at_stake.mean())
    return [
        numeric(
            "proportion",
            "threshold",
            f"Threshold for {s.case} {case}",
            f"Calculate the threshold for {s.case} {case}: the probability above which a review is worth "
            "its fee.",
            own.threshold,
            mistakes={
                "fee-on-false-alarms-only": Costs(fp=fee, fn=own.fn).threshold,
                "one-threshold-for-all": average.threshold,
                "threshold-complement": 1 - own.threshold,
                "odds-as-probability": fee / (own.fn - fee),
                "probability-for-own-threshold": p[case - 1],
            },
        ),
        selection(
            "reviewed",
            "To review",
            f"Determine which {s.cases} should be reviewed to minimize the total expected cost.",
            where(reviewed),
            labels,
            mistakes={
                "one-threshold-for-all": where(average.decide(q)),
                "probability-left-out": labels,
                "unprofitable-reviews": where(~reviewed),
            },
        ),
        numeric(
            "money",
            "saving",
            "Expected saving",
            f"The {s.cases} to review are chosen to minimize the total expected cost. Calculate the total "
            "expected saving, net of fees, compared with reviewing none.",
            savings[reviewed].sum(),
            decimals=0,
            mistakes={
                "fee-left-out": (at_stake * q)[reviewed].sum(),
                "fee-on-false-alarms-only": (at_stake * q - fee * (1 - q))[reviewed].sum(),
                "every-case-reviewed": savings.sum(),
                "best-case-only": savings.max(),
                "probability-left-out": (at_stake - fee)[reviewed].sum(),
                "one-threshold-for-all": savings[average.decide(q)].sum(),
            },
            follows=total_over("reviewed", labels, savings),
        ),
    ], {"labels": labels, "savings": savings, "thresholds": costs.threshold}


def _tables(positives: int, negatives: int, rows: list[list]) -> dict[str, Confusion]:
    return {
        probability(t): Confusion(tp=tp, fp=fp, fn=positives - tp, tn=negatives - fp) for t, tp, fp in rows
    }


def _draw_cap(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice, misses_dearer=True)
    caught = list(accumulate(dice.between(2, 18) for _ in range(5)))
    false_alarms = list(accumulate(dice.between(3, 12 * step) for step in range(1, 6)))
    rows = [list(row) for row in zip([0.5, 0.4, 0.3, 0.2, 0.1], caught, false_alarms, strict=True)]
    positives = 10 * (caught[-1] // 10 + dice.between(1, 2))
    sizes = {"positives": positives, "negatives": 1000 - positives}
    tables = list(_tables(**sizes, rows=rows).values())
    losses, cap = [table.loss(Costs(**costs)) for table in tables], 10 * dice.between(3, 14)
    binds = tables[1].flagged <= cap < tables[losses.index(min(losses))].flagged
    if not (binds and all_different(*losses)):
        return None
    least = min(loss for loss, table in zip(losses, tables, strict=True) if table.flagged <= cap)
    return costs | sizes | {"rows": rows, "cap": cap} if worth_using(least, Costs(**costs), **sizes) else None


def _solve_cap(
    s: Setting, fp: int, fn: int, positives: int, negatives: int, rows: list[list], cap: int
) -> Solved:
    costs, tables = Costs(fp=fp, fn=fn), _tables(positives, negatives, rows)
    losses = {option: table.loss(costs) for option, table in tables.items()}
    cheapest_first = sorted(losses, key=losses.__getitem__)
    allowed = [option for option in cheapest_first if tables[option].flagged <= cap]
    best = allowed[0]
    wrong = {
        "cap-ignored": cheapest_first[0],
        "cap-on-false-alarms": next(option for option in cheapest_first if tables[option].fp <= cap),
        "cap-filled": min(allowed),
    }
    # Where the first two slips pick the same threshold, ignoring the cap is the likelier.
    named = {option: name for name, option in reversed(wrong.items()) if option != best}
    return [
        choice(
            "threshold",
            "Best threshold",
            "Determine which of these thresholds has the lowest total loss without exceeding the cap.",
            best,
            threshold_options(t for t, *_ in rows),
            mistakes=[
                (named.get(option, "dearer-chosen" if option in allowed else "cap-ignored"), option)
                for option in tables
            ],
        ),
        numeric(
            "money",
            "total_loss",
            "Total loss",
            "Calculate the lowest total loss that any of these thresholds gives without exceeding the cap.",
            losses[best],
            decimals=0,
            mistakes=[
                *((name, losses[option]) for option, name in named.items()),
                *loss_slips(tables[best], costs),
                ("caught-for-missed", fp * tables[best].fp + fn * tables[best].tp),
            ],
            follows=look_up("threshold", losses),
        ),
    ], {"tables": tables, "losses": losses, "unlimited": cheapest_first[0]}


FAMILIES = [
    Family(
        id="oversampling",
        title="Correcting for oversampling",
        lesson=9,
        section="Correcting for oversampling",
        draw=_draw_oversampling,
        solve=_solve_oversampling,
        asked=("probability",),
    ),
    Family(
        id="per-case-thresholds",
        title="A threshold for each case",
        lesson=9,
        section="A threshold for each case",
        draw=_draw_per_case,
        solve=_solve_per_case,
        asked=("saving",),
        settings=("claims", "loans"),
    ),
    Family(
        id="review-cap",
        title="The best threshold under a cap",
        lesson=9,
        section="A cap on reviews",
        draw=_draw_cap,
        solve=_solve_cap,
        asked=("total_loss",),
        settings=("claims", "lapses", "screening"),
    ),
]
