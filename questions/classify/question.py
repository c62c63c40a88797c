from srmlib.problems.dice import Dice

from .._shared.trials import share, shares


def draw(dice: Dice, size: int) -> dict:
    return {"p": shares(dice, size), "threshold": share(dice, size)}


def solve(p: list[float], threshold: float) -> list[bool]:
    return [value >= threshold for value in p]
