from collections import Counter

from srmlib.problems.dice import Dice


def draw(dice: Dice, size: int) -> dict | None:
    fold = [dice.between(1, 2 if size < 4 else 3) for _ in range(size)]
    return {"y": [dice.between(0, 1) for _ in fold], "fold": fold} if len(set(fold)) > 1 else None


def solve(y: list[int], fold: list[int]) -> list[float]:
    cases, positives = Counter(fold), Counter(k for k, event in zip(fold, y, strict=True) if event)
    return [(sum(y) - positives[k]) / (len(y) - cases[k]) for k in fold]
