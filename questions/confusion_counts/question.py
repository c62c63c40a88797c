from srmlib import confusion
from srmlib.problems.dice import Dice

from .._shared.trials import cases, share


def draw(dice: Dice, size: int) -> dict:
    return cases(dice, size) | {"threshold": share(dice, size)}


def solve(y: list[int], p: list[float], threshold: float) -> tuple[int, ...]:
    table = confusion(y, p, threshold)
    return table.tp, table.fp, table.fn, table.tn
