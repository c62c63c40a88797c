from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import choice, numeric
from srmlib.problems.settings import Setting

from .._shared.draws import all_different, draw_near, hundredths
from .._shared.lending import lending, miscounted_income
from .._shared.solving import EITHER


def draw(dice: Dice) -> Parameters | None:
    interest, loss = dice.pick([8, 10, 12, 15, 18, 20, 24, 25, 30]) / 100, hundredths(dice, 40, 90, 5)
    threshold = lending(interest, loss).threshold
    p = draw_near(dice, threshold)
    if 0 < abs(p - threshold) < 0.004 or not all_different(p, interest, loss, 1 - loss):
        return None
    return {"amount": 2000 * dice.between(1, 12), "interest": interest, "loss": loss, "p": p}


def solve(s: Setting, amount: int, interest: float, loss: float, p: float) -> Solved:
    costs = lending(interest, loss)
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
                "gain-over-loss|interest-on-defaults": interest / loss,
                "recovery-ignored": lending(interest, 1).threshold,
                "recovery-for-loss": lending(interest, 1 - loss).threshold,
                "interest-as-threshold": interest,
                "forgone-interest-charged": lending(2 * interest, loss).threshold,
                "recovery-as-income": interest / (interest + 2 * loss - 1) if loss > 0.5 else None,
                "principal-as-profit": lending(1 + interest, loss).threshold,
            },
        ),
        numeric(
            "money",
            "profit",
            "Expected profit",
            "Calculate the expected profit from approving this loan. Give a loss as a negative amount.",
            -amount * costs.if_negative(p),
            mistakes=[
                ("defaults-left-out", amount * interest * (1 - p)),
                ("interest-on-defaults", amount * (interest - loss * p)),
                ("recovery-ignored", -amount * lending(interest, 1).if_negative(p)),
                ("recovery-for-loss", -amount * lending(interest, 1 - loss).if_negative(p)),
                ("profit-sign", amount * costs.if_negative(p) or None),
                *miscounted_income(interest, loss, repaid=amount * (1 - p), defaulted=amount * p),
            ],
        ),
        choice(
            "decision",
            "Better decision",
            f"Determine whether approving or refusing this loan has the higher expected profit. {EITHER}",
            better,
            {"approve": ["negative", "pass", *s.pass_words], "refuse": ["positive", "flag", *s.flag_words]},
            also_right=[worse] if p == costs.threshold else [],
            mistakes={
                ("costs-ignored|" if costs.decide(p) != (p >= 0.5) else "") + "less-profitable-chosen": worse
            },
            follows={
                "approve": f"profit >= 0 or {p} <= threshold",
                "refuse": f"profit <= 0 or {p} >= threshold",
            },
        ),
    ], {}
