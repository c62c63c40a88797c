from srmlib.core.confusion import Confusion
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

from .._shared.draws import all_different, hundredths
from .._shared.solving import unless_right

# Enough cases that two-place rates of a three-place prevalence give whole counts.
_POPULATION = 100_000


def draw(dice: Dice) -> Parameters | None:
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


def solve(s: Setting, prevalence: float, sensitivity: float, specificity: float) -> Solved:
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
                "negative-share-left-out": prevalence * sensitivity + table.fpr,
                "prevalence-left-out": sensitivity + table.fpr,
                "false-alarms-only": table.fp / table.cases,
                "prevalence-for-flagged": unless_right(prevalence, table.flagged / table.cases),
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
                "negative-share-left-out": prevalence * sensitivity / (prevalence * sensitivity + table.fpr),
            },
            follows=f"{prevalence} * {sensitivity} / flagged_share",
        ),
    ], {"table": table}
