from srmlib import correct_base_rate
from srmlib.problems.dice import Dice

from .._shared.trials import share


def draw(dice: Dice, size: int) -> dict:
    return {name: share(dice, size) for name in ("score", "sample_rate", "true_rate")}


def solve(score: float, sample_rate: float, true_rate: float) -> float:
    return correct_base_rate(score, sample_rate=sample_rate, true_rate=true_rate)
