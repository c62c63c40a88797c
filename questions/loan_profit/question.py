from srmlib import Costs, confusion
from srmlib.problems.dice import Dice

from .._shared.trials import cases, share


def draw(dice: Dice, size: int) -> dict:
    amount = [1000 * dice.between(1, 9) for _ in range(size)]
    return cases(dice, size) | {
        "amount": amount,
        "threshold": share(dice, size),
        "interest": share(dice, size),
    }


def solve(y: list[int], p: list[float], amount: list[int], threshold: float, interest: float) -> float:
    return -confusion(y, p, threshold).loss(Costs(fp=0, fn=amount, tn=[-interest * lent for lent in amount]))
