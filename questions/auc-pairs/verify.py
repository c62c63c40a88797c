from fractions import Fraction
from itertools import product


def answers(v):
    points = [1 if a > b else Fraction(a == b, 2) for a, b in product(v.positives, v.negatives)]
    return {"pairs": len(points), "auc": sum(points) / len(points)}
