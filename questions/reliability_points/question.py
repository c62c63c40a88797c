from statistics import mean

from srmlib.problems.dice import Dice


def draw(dice: Dice, size: int) -> dict:
    steps = 10 if size < 10 else 100
    return {
        "y": [dice.between(0, 1) for _ in range(size)],
        "p": [step / steps for step in dice.sample(range(1, steps), size)],
        "groups": dice.pick([count for count in range(1, 7) if size % count == 0]),
    }


def solve(y: list[int], p: list[float], groups: int) -> tuple[list[float], list[float]]:
    ranked, size = sorted(zip(p, y, strict=True)), len(y) // groups
    parts = [ranked[start : start + size] for start in range(0, len(y), size)]
    return [mean(p for p, _ in part) for part in parts], [mean(y for _, y in part) for part in parts]
