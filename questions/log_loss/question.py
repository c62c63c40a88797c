from math import log, prod

from srmlib.problems.dice import Dice

from .._shared.trials import cases


def draw(dice: Dice, size: int) -> dict:
    return cases(dice, size)


def solve(y: list[int], p: list[float]) -> float:
    likelihood = prod(chance if event else 1 - chance for event, chance in zip(y, p, strict=True))
    return -log(likelihood) / len(y)
