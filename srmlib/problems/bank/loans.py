"""Lesson 8: the profit on loans."""

import numpy as np

from srmlib.core.confusion import confusion
from srmlib.core.costs import Costs
from srmlib.problems.bank.common import (
    EITHER,
    SlipList,
    all_different,
    draw_near,
    draw_outcomes,
    hundredths,
    numbered,
    total_over,
    where,
)
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import choice, numeric, selection
from srmlib.problems.settings import Setting


def _lending(interest: float, loss: float) -> Costs:
    """The costs on each dollar lent. A refusal is the positive decision, and costs nothing."""
    return Costs(fp=0, fn=loss, tn=-interest)


def _draw_loan(dice: Dice) -> Parameters | None:
    interest, loss = dice.pick([8, 10, 12, 15, 18, 20, 24, 25, 30]) / 100, hundredths(dice, 40, 90, 5)
    threshold = _lending(interest, loss).threshold
    p = draw_near(dice, threshold)
    if 0 < abs(p - threshold) < 0.004 or not all_different(p, interest, loss, 1 - loss):
        return None
    return {"amount": 2000 * dice.between(1, 12), "interest": interest, "loss": loss, "p": p}


def _solve_loan(s: Setting, amount: int, interest: float, loss: float, p: float) -> Solved:
    costs = _lending(interest, loss)
    better, worse = ("refuse", "approve") if costs.decide(p) else ("approve", "refuse")
    return [
        numeric(
            "proportion",
            "threshold",
            "Break-even probability",
            "Calculate the probability of default at which approving and refusing a loan have the same "
            "expected profit.",
            costs.threshold,
            mistakes={
                "gain-and-loss-swapped": 1 - costs.threshold,
                "gain-over-loss": interest / loss,
                "recovery-ignored": _lending(interest, 1).threshold,
                "recovery-for-loss": _lending(interest, 1 - loss).threshold,
                "interest-as-threshold": interest,
                "forgone-interest-charged": _lending(2 * interest, loss).threshold,
            },
        ),
        numeric(
            "money",
            "profit",
            "Expected profit",
            "Calculate the expected profit from approving this loan. Give a loss as a negative amount.",
            -amount * costs.if_negative(p),
            mistakes={
                "defaults-left-out": amount * interest * (1 - p),
                "interest-on-defaults": amount * (interest - loss * p),
                "recovery-ignored": -amount * _lending(interest, 1).if_negative(p),
                "recovery-for-loss": -amount * _lending(interest, 1 - loss).if_negative(p),
                "profit-sign": amount * costs.if_negative(p) or None,
            },
        ),
        choice(
            "decision",
            "Better decision",
            f"Determine whether approving or refusing this loan has the higher expected profit. {EITHER}",
            better,
            {"approve": ["negative", "pass", *s.pass_words], "refuse": ["positive", "flag", *s.flag_words]},
            also_right=[worse] if p == costs.threshold else [],
            mistakes={"costs-ignored" if costs.decide(p) != (p >= 0.5) else "less-profitable-chosen": worse},
            follows={
                "approve": f"profit >= 0 or {p} <= threshold",
                "refuse": f"profit <= 0 or {p} >= threshold",
            },
        ),
    ], {}


def _draw_portfolio(dice: Dice) -> Parameters | None:
    t = hundredths(dice, 20, 40, 5)
    p = [value / 100 for value in dice.sample(range(3, 60), 7)]
    if dice.between(0, 1):
        p[dice.between(0, 6)] = t
    y = draw_outcomes(dice, p)
    table = confusion(y, p, t)
    if not (table.tp and table.fp and table.fn == 1 and table.tn >= 2):
        return None
    terms = {"interest": hundredths(dice, 15, 30, 5), "loss": hundredths(dice, 40, 80, 10)}
    if not all_different(terms["interest"], terms["loss"], 1 - terms["loss"]):
        return None
    return terms | {"t": t, "p": p, "y": y, "amounts": [1000 * dice.between(2, 12) for _ in p]}


def _solve_portfolio(
    s: Setting, interest: float, loss: float, t: float, p: list[float], y: list[int], amounts: list[int]
) -> Solved:
    lent, scores, bad = np.array(amounts), np.array(p), np.array(y, dtype=bool)
    gains = -lent * _lending(interest, loss).observed(bad, False)
    approved, everyone = scores < t, np.ones(len(p), dtype=bool)
    profit = gains[approved].sum()

    def mispriced(made: np.ndarray) -> SlipList:
        defaulted, total = lent[made & bad].sum(), gains[made].sum()
        return [
            ("defaults-left-out", total + loss * defaulted),
            ("interest-on-defaults", total + interest * defaulted),
            ("recovery-ignored", total - (1 - loss) * defaulted),
            ("recovery-for-loss", total + (2 * loss - 1) * defaulted),
            ("expected-for-observed", -(lent * _lending(interest, loss).if_negative(scores))[made].sum()),
        ]

    labels = numbered(p)
    sign = "Give a loss as a negative amount."
    return [
        selection(
            "approved",
            "Loans approved",
            "Determine which loans the rule approves.",
            where(approved),
            labels,
            mistakes={
                "refusals-for-approvals": where(~approved),
                "strict-inequality": where(scores <= t),
                "outcome-for-decision": where(~bad),
                "threshold-ignored": where(scores < 0.5),
            },
        ),
        numeric(
            "money",
            "profit",
            "Profit under the rule",
            f"Calculate the total profit that the rule would have made on these loans. {sign}",
            profit,
            decimals=0,
            mistakes=[
                *mispriced(approved),
                ("strict-inequality", gains[scores <= t].sum() if t in p else None),
                ("refusals-for-approvals", gains[~approved].sum()),
                ("every-loan-approved", gains.sum()),
                ("forgone-interest-charged", profit - gains[~approved & ~bad].sum()),
                ("avoided-loss-as-profit", profit - gains[~approved & bad].sum()),
            ],
            follows=total_over("approved", labels, gains),
        ),
        numeric(
            "money",
            "approve_all",
            "Profit approving all",
            f"Calculate the total profit from approving all of these loans. {sign}",
            gains.sum(),
            decimals=0,
            mistakes=mispriced(everyone),
        ),
    ], {"labels": labels, "gains": gains}


FAMILIES = [
    Family(
        id="loan-threshold",
        title="The break-even threshold of a loan",
        lesson=8,
        section="The break-even threshold of a loan",
        draw=_draw_loan,
        solve=_solve_loan,
        asked=("threshold",),
        settings=("loans",),
    ),
    Family(
        id="portfolio-profit",
        title="The profit of a small portfolio",
        lesson=8,
        section="The profit of a portfolio",
        draw=_draw_portfolio,
        solve=_solve_portfolio,
        asked=("profit",),
        settings=("loans",),
    ),
]
