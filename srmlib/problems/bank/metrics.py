"""Lesson 7: accuracy, precision, AUC and average precision."""

from itertools import accumulate, product
from math import comb

from srmlib.core.confusion import Confusion, confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import probability
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.problems.bank.common import all_different, draw_outcomes, hundredths, numbered, swapped
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

# Enough cases that two-place rates of a three-place prevalence give whole counts.
_POPULATION = 100_000


def _draw_baseline(dice: Dice) -> Parameters | None:
    cases = dice.pick([500, 1000, 2000])
    positives = cases * dice.between(3, 10) // 100
    tp, false_alarms = positives * dice.between(55, 90) // 100, cases * dice.between(3, 14) // 100
    counts = {"tp": tp, "fp": false_alarms, "fn": positives - tp, "tn": cases - positives - false_alarms}
    fp = 50 * dice.between(1, 6)
    fn = fp * dice.between(4, 20)
    # With as many false alarms as true positives, the model's accuracy would equal the baseline's.
    suitable = fn * tp > fp * false_alarms and tp != false_alarms
    return {"fp": fp, "fn": fn, "counts": counts} if suitable else None


def _solve_baseline(s: Setting, fp: int, fn: int, counts: Parameters) -> Solved:
    table, costs = Confusion(**counts), Costs(fp=fp, fn=fn)
    nobody = Confusion(tp=0, fp=0, fn=table.tp + table.fn, tn=table.fp + table.tn)
    saving = nobody.loss(costs) - table.loss(costs)
    baseline = f"classifying every {s.case} as negative"
    return [
        numeric(
            "proportion",
            "accuracy",
            "Model's accuracy",
            "Calculate the accuracy of the model's classifications.",
            table.accuracy,
            mistakes=[
                ("error-rate-for-accuracy", 1 - table.accuracy),
                ("one-class-for-accuracy", table.sensitivity),
                ("precision-for-accuracy", table.precision),
                ("balanced-for-accuracy", (table.sensitivity + table.specificity) / 2),
                ("one-error-in-accuracy", 1 - table.fn / table.cases),
                ("one-error-in-accuracy", 1 - table.fp / table.cases),
            ],
        ),
        numeric(
            "proportion",
            "baseline",
            "Baseline accuracy",
            f"Calculate the accuracy of {baseline}.",
            nobody.accuracy,
            mistakes={
                "error-rate-for-accuracy": nobody.prevalence,
                "baseline-as-coin": 0.5,
                "one-class-for-accuracy": nobody.specificity,
            },
        ),
        numeric(
            "money",
            "saving",
            "Saving",
            f"Calculate how much lower the total loss is with the model than when {baseline}.",
            saving,
            decimals=0,
            mistakes=[
                ("false-alarms-left-out", fn * table.tp),
                ("total-for-saving", table.loss(costs)),
                ("total-for-saving", nobody.loss(costs)),
                ("every-flag-charged", saving - fp * table.tp),
                ("costs-swapped", nobody.loss(swapped(costs)) - table.loss(swapped(costs))),
                ("average-for-total", saving / table.cases),
            ],
        ),
    ], {"table": table, "model_loss": table.loss(costs), "baseline_loss": nobody.loss(costs)}


def _draw_rates(dice: Dice) -> Parameters | None:
    rates = {
        "prevalence": dice.pick([0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.08, 0.1]),
        "sensitivity": hundredths(dice, 60, 95, 5),
        "specificity": hundredths(dice, 85, 99),
    }
    return (
        rates
        if all_different(rates["prevalence"], 1 - rates["sensitivity"], 1 - rates["specificity"])
        else None
    )


def _solve_precision(s: Setting, prevalence: float, sensitivity: float, specificity: float) -> Solved:
    positives = round(_POPULATION * prevalence)
    negatives = _POPULATION - positives
    tp, tn = round(positives * sensitivity), round(negatives * specificity)
    table = Confusion(tp=tp, fn=positives - tp, tn=tn, fp=negatives - tn)
    return [
        numeric(
            "proportion",
            "flagged_share",
            "Share flagged",
            f"Calculate the proportion of all {s.cases} that are classified as positive.",
            table.flagged / table.cases,
            mistakes={
                "one-kind-of-flag": tp / table.cases,
                "specificity-for-fpr": (tp + tn) / table.cases,
                "prevalence-swapped": (1 - prevalence) * sensitivity + prevalence * table.fpr,
            },
        ),
        numeric(
            "proportion",
            "precision",
            "Precision",
            "Calculate the precision at this threshold.",
            table.precision,
            mistakes={
                "sensitivity-for-precision": sensitivity,
                "prevalence-left-out": sensitivity / (sensitivity + table.fpr),
                "specificity-for-fpr": tp / (tp + tn),
                "joint-for-precision": tp / table.cases,
                "false-alarm-share": 1 - table.precision,
                "odds-as-probability": tp / table.fp,
            },
            follows=f"{prevalence} * {sensitivity} / flagged_share",
        ),
    ], {"table": table}


def _draw_pairs(dice: Dice) -> Parameters | None:
    positives = sorted(dice.sample(range(25, 100, 5), dice.between(3, 5)), reverse=True)
    negatives = sorted(dice.sample(range(5, 80, 5), dice.between(4, 5)), reverse=True)
    if not 1 <= len(set(positives) & set(negatives)) <= 2:
        return None
    if sum(a > b for a, b in product(positives, negatives)) <= len(positives) * len(negatives) / 2:
        return None
    return {"positives": [a / 100 for a in positives], "negatives": [b / 100 for b in negatives]}


def _solve_pairs(s: Setting, positives: list[float], negatives: list[float]) -> Solved:
    y, scores = [1] * len(positives) + [0] * len(negatives), positives + negatives
    pairs, all_pairs, auc = len(positives) * len(negatives), comb(len(y), 2), roc_auc(y, scores)
    beaten = [sum(a > b for b in negatives) for a in positives]
    tied = [negatives.count(a) for a in positives]
    wins, ties = sum(beaten), sum(tied)
    return [
        numeric(
            "count",
            "pairs",
            "Pairs",
            f"Count the pairs of {s.cases} that the AUC compares.",
            pairs,
            mistakes={
                "every-pair-counted": all_pairs,
                "cases-for-pairs": len(y),
                "tied-pairs-dropped": pairs - ties,
            },
        ),
        numeric(
            "proportion",
            "auc",
            "AUC",
            "Calculate the area under the ROC curve (AUC).",
            auc,
            mistakes={
                "ties-as-losses": wins / pairs,
                "ties-as-wins": (wins + ties) / pairs,
                "tied-pairs-dropped": wins / (pairs - ties),
                "pairs-reversed": 1 - auc,
                "every-pair-counted": auc * pairs / all_pairs,
                "accuracy-for-auc": confusion(y, scores, 0.5).accuracy,
            },
            follows=f"{wins + ties / 2} / pairs",
        ),
    ], {"beaten": beaten, "tied": tied}


def _draw_ranked_list(dice: Dice) -> Parameters | None:
    p = sorted((value / 100 for value in dice.sample(range(5, 96), dice.between(7, 8))), reverse=True)
    y = draw_outcomes(dice, p)
    return {"p": p, "y": y, "t": p[dice.between(2, 5)]} if 3 <= sum(y) <= 4 and any(y[:2]) else None


def _solve_ranked_list(s: Setting, p: list[float], y: list[int], t: float) -> Solved:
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
                "recall-averaged": (len(ranks) + 1) / (2 * len(ranks)),
            },
        ),
    ], {"labels": numbered(p), "table": table, "ranks": ranks}


FAMILIES = [
    Family(
        id="accuracy-baseline",
        title="Accuracy against the baseline",
        lesson=7,
        section="Accuracy under imbalance",
        draw=_draw_baseline,
        solve=_solve_baseline,
        asked=("accuracy", "saving"),
    ),
    Family(
        id="auc-pairs",
        title="AUC by counting pairs",
        lesson=7,
        section="AUC counts pairs",
        draw=_draw_pairs,
        solve=_solve_pairs,
        asked=("auc",),
    ),
    Family(
        id="precision-from-rates",
        title="Precision from prevalence and rates",
        lesson=7,
        section="Precision depends on prevalence",
        draw=_draw_rates,
        solve=_solve_precision,
        asked=("precision",),
    ),
    Family(
        id="average-precision",
        title="Average precision of a short list",
        lesson=7,
        section="Average precision",
        draw=_draw_ranked_list,
        solve=_solve_ranked_list,
        asked=("average_precision",),
    ),
]
