"""Lesson 2: the cost-minimizing threshold, from the costs and back to them."""

from srmlib.core.costs import Costs
from srmlib.problems.bank.common import (
    EITHER,
    MOST_FOR_A_DEARER_ALARM,
    decision_of,
    decision_options,
    decision_part,
    draw_costs,
    draw_near,
    threshold_part,
    unless_right,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric
from srmlib.problems.settings import Setting


def _draw_costs_and_case(dice: Dice) -> Parameters | None:
    costs = draw_costs(dice)
    threshold = Costs(**costs).threshold
    p = draw_near(dice, threshold)
    return None if 0 < abs(p - threshold) < 0.004 else costs | {"p": p}


def _solve_threshold_decision(s: Setting, fp: int, fn: int, p: float) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    from_this_case = Costs(fp=costs.if_positive(p), fn=costs.if_negative(p)).threshold
    more = {
        "probability-for-threshold": unless_right(p, costs.threshold),
        "expected-costs-in-threshold": unless_right(from_this_case, 0.5),
    }
    return [threshold_part(costs, more.items()), decision_part(s, costs, p)], {}


def _solve_conditional_costs(s: Setting, fp: int, fn: int, p: float) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    expected = {"positive": costs.if_positive(p), "negative": costs.if_negative(p)}
    cheaper, dearer = decision_of(costs.decide(p)), decision_of(not costs.decide(p))
    prices = [
        numeric(
            "money",
            f"{action}_cost",
            f"Cost if {action}",
            f"Calculate the expected cost of classifying this {s.case} as {action}.",
            expected[action],
            decimals=0,
            mistakes={
                "p-swapped": cost * (1 - chance),
                "costs-swapped": other_cost * chance,
                "probability-left-out": cost,
                "actions-swapped": unless_right(expected[other], expected[action]),
                "both-actions-added": sum(expected.values()),
                "saving-for-cost": abs(costs.saving(p)) or None,
            },
        )
        for action, other, cost, other_cost, chance in (
            ("positive", "negative", fp, fn, 1 - p),
            ("negative", "positive", fn, fp, p),
        )
    ]
    decision = choice(
        "decision",
        "Cheaper decision",
        f"Determine which classification of this {s.case} has the lower expected cost. {EITHER}",
        cheaper,
        decision_options(s),
        also_right=[dearer] if p == costs.threshold else [],
        mistakes={"costs-ignored" if decision_of(p >= 0.5) == dearer else "dearer-chosen": dearer},
        follows={"positive": "positive_cost <= negative_cost", "negative": "negative_cost <= positive_cost"},
    )
    return [*prices, decision], {}


def _draw_implied_ratio(dice: Dice) -> Parameters:
    percent = dice.pick([4, 5, 8, 10, 12, 15, 16, 20, 24, 25, 30, 35, 40, 60, 65, 70, 75, 80])
    unit = 10 * dice.between(1, 12) if percent < 50 else dice.between(6, MOST_FOR_A_DEARER_ALARM // percent)
    return {"fp": unit * percent, "fn": unit * (100 - percent), "known": dice.pick(["fp", "fn"])}


def _solve_implied_ratio(s: Setting, fp: int, fn: int, known: str) -> Solved:
    t = Costs(fp=fp, fn=fn).threshold
    wrong_ratios = [
        ("costs-swapped", fp / fn),
        ("threshold-as-ratio", 1 / t),
        ("threshold-as-ratio", t),
        ("share-for-ratio", 1 - t),
        ("sign-slip", (1 + t) / t),
    ]
    missing = "negative" if known == "fp" else "positive"
    return [
        numeric(
            "number",
            "ratio",
            "Cost ratio",
            "Calculate the cost of a false negative divided by the cost of a false positive.",
            fn / fp,
            mistakes=wrong_ratios,
        ),
        numeric(
            "money",
            "cost",
            f"Cost of a false {missing}",
            f"Calculate the cost of a false {missing}.",
            fn if known == "fp" else fp,
            decimals=0,
            mistakes=[(name, fp * ratio if known == "fp" else fn / ratio) for name, ratio in wrong_ratios],
            follows=f"{fp} * ratio" if known == "fp" else f"{fn} / ratio",
        ),
    ], {"t": t}


def _draw_four_cells(dice: Dice) -> Parameters | None:
    extra = draw_costs(dice, misses_dearer=True)
    tn = dice.pick([0, 0, 50, 100])
    fp = extra["fp"] + tn
    tp = fp if dice.between(0, 1) else 50 * dice.between(2, 16)
    cells = {"tp": tp, "fp": fp, "fn": extra["fn"] + tp, "tn": tn}
    threshold = Costs(**cells).threshold
    p = draw_near(dice, threshold)
    # A useful intervention is not much cheaper than a wasted one.
    credible = 2 * (tp - tn) >= extra["fp"]
    return cells | {"p": p} if credible and not 0 < abs(p - threshold) < 0.004 else None


def _solve_four_cells(s: Setting, tp: int, fp: int, fn: int, tn: int, p: float) -> Solved:
    costs = Costs(tp=tp, fp=fp, fn=fn, tn=tn)
    errors_only = Costs(fp=fp, fn=fn)
    more = {
        "correct-costs-ignored": errors_only.threshold,
        "correct-costs-added": (fp + tn) / (fp + tn + fn + tp),
        "wrong-cell-subtracted": Costs(fp=fp, fn=fn, tp=tn, tn=tp).threshold if fp > tp else None,
    }
    misled = errors_only.decide(p) != costs.decide(p) and p != costs.threshold
    slips = {"correct-costs-ignored": decision_of(errors_only.decide(p))} if misled else {}
    return [threshold_part(costs, more.items()), decision_part(s, costs, p, slips=slips)], {"costs": costs}


FAMILIES = [
    Family(
        id="conditional-costs",
        title="The expected cost of each action",
        lesson=2,
        section="Price both actions",
        draw=_draw_costs_and_case,
        solve=_solve_conditional_costs,
        asked=("positive_cost", "negative_cost"),
    ),
    Family(
        id="threshold-decision",
        title="The threshold and a decision",
        lesson=2,
        section="Solve for the threshold",
        draw=_draw_costs_and_case,
        solve=_solve_threshold_decision,
        asked=("threshold",),
    ),
    Family(
        id="implied-cost-ratio",
        title="The costs that a threshold implies",
        lesson=2,
        section="Which way the threshold moves",
        draw=_draw_implied_ratio,
        solve=_solve_implied_ratio,
        asked=("ratio", "cost"),
    ),
    Family(
        id="four-cell-costs",
        title="When correct decisions cost something",
        lesson=2,
        section="When correct decisions cost something too",
        draw=_draw_four_cells,
        solve=_solve_four_cells,
        asked=("threshold",),
        settings=("claims", "lapses", "screening"),
    ),
]
