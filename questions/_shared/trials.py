"""Arguments for the trials of coding exercises. A list reaches the learner's function as a numpy array."""

from srmlib.problems.dice import Dice


def share(dice: Dice, size: int) -> float:
    """A probability, from so few values that scores often tie with each other and with the threshold."""
    steps = 5 if size < 6 else 20
    return dice.between(1, steps - 1) / steps


def shares(dice: Dice, size: int) -> list[float]:
    """A probability for each case."""
    return [share(dice, size) for _ in range(size)]


def cases(dice: Dice, size: int) -> dict:
    """Outcomes `y` and probabilities `p`."""
    return {"y": [dice.between(0, 1) for _ in range(size)], "p": shares(dice, size)}


def two_costs(dice: Dice, size: int) -> dict:
    """The costs `cost_fp` and `cost_fn`."""
    return {name: 100 * dice.between(1, 3 * size) for name in ("cost_fp", "cost_fn")}
