from srmlib import roc_auc
from srmlib.problems.dice import Dice

from .._shared.trials import cases


def draw(dice: Dice, size: int) -> dict | None:
    drawn = cases(dice, size)
    return drawn if 0 < sum(drawn["y"]) < size else None


def solve(y: list[int], p: list[float]) -> float:
    return roc_auc(y, p)
