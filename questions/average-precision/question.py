from itertools import accumulate

from srmlib.core.confusion import confusion
from srmlib.core.formatting import probability
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

from .._shared.believing import ranks_well, suits_few_cases
from .._shared.draws import draw_outcomes
from .._shared.solving import numbered


def draw(dice: Dice) -> Parameters | None:
    p = sorted((value / 100 for value in dice.sample(range(5, 96), dice.between(7, 8))), reverse=True)
    y = draw_outcomes(dice, p)
    return {"p": p, "y": y, "t": p[dice.between(2, 5)]} if 3 <= sum(y) <= 4 and any(y[:2]) else None


def solve(s: Setting, p: list[float], y: list[int], t: float) -> Solved:
    table, answer = confusion(y, p, t), average_precision(y, p)
    precisions = [found / rank for rank, found in enumerate(accumulate(y), start=1)]
    ranks = [rank for rank, event in enumerate(y, start=1) if event]
    return [
        numeric(
            "proportion",
            "precision",
            "Precision",
            f"Calculate the precision when {s.cases} with a probability at or above {probability(t)} are "
            "classified as positive.",
            table.precision,
            mistakes={
                "sensitivity-for-precision": table.sensitivity,
                "joint-for-precision": table.tp / table.cases,
                "strict-inequality": confusion(y, p, t + 0.001).precision,
                "false-alarm-share": 1 - table.precision,
            },
        ),
        numeric(
            "proportion",
            "average_precision",
            "Average precision",
            "Calculate the average precision: the mean, over the actual positives, of the precision when "
            "the threshold is set at each one's probability.",
            answer,
            mistakes={
                "averaged-over-every-rank": sum(precisions) / len(y),
                "precisions-over-all-cases": answer * len(ranks) / len(y),
                "last-precision-only": precisions[ranks[-1] - 1],
                "auc-for-average-precision": roc_auc(y, p),
                "best-precision-only": max(precisions),
                "precisions-not-averaged": answer * len(ranks),
                "probabilities-averaged": sum(p[rank - 1] for rank in ranks) / len(ranks),
                "recall-averaged": (len(ranks) + 1) / (2 * len(ranks)),
            },
        ),
    ], {"labels": numbered(p), "table": table, "ranks": ranks}


suits, worth_dealing = suits_few_cases, ranks_well
