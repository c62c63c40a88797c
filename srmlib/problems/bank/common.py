"""Draws, parts and mistakes that several topics share."""

from collections.abc import Iterable, Mapping, Sequence
from math import gcd
from typing import Any

from srmlib.core.confusion import Confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import probability
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters
from srmlib.problems.model import Part
from srmlib.problems.parts import Slips, choice, numeric
from srmlib.problems.settings import Setting

SlipList = list[tuple[str, Any]]

EITHER = "If they are equal, name either one."

#: An investigation can cost more than a small fraud, but not many thousands of dollars more.
MOST_FOR_A_DEARER_ALARM = 2000

_COST_RATIOS = [(a, b) for a in (1, 2, 3) for b in range(a + 1, 13) if gcd(a, b) == 1]


def draw_costs(dice: Dice, *, misses_dearer: bool = False) -> Parameters:
    """Two unequal costs in hundreds of dollars. Sometimes the false alarm is the dearer, but not by much."""
    unit = 100 * dice.between(1, 6)
    less, more = (unit * share for share in dice.pick(_COST_RATIOS))
    if misses_dearer or more > 4 * less or dice.between(0, 1) or more > MOST_FOR_A_DEARER_ALARM:
        return {"fp": less, "fn": more}
    return {"fp": more, "fn": less}


def hundredths(dice: Dice, low: int, high: int, step: int = 1) -> float:
    """A two-place decimal from `low` to `high` hundredths, in steps of `step` hundredths."""
    return dice.pick(range(low, high + 1, step)) / 100


def draw_near(dice: Dice, threshold: float) -> float:
    """A two-place probability near the threshold. One time in six it is as near as two places allow."""
    centre = round(100 * threshold)
    return hundredths(dice, max(2, centre - 14), min(98, centre + 14)) if dice.between(0, 5) else centre / 100


def draw_outcomes(dice: Dice, p: Iterable[float]) -> list[int]:
    """An outcome for each probability, a little noisier than calibrated so that both errors occur."""
    return [int(dice.between(-15, 115) <= round(100 * value)) for value in p]


def numbered(cases: Sequence[Any]) -> list[str]:
    """Labels for listed cases. Letters would be confused with the five choices."""
    return [str(number) for number in range(1, len(cases) + 1)]


def where(conditions: Iterable[Any]) -> list[str]:
    """The labels of the listed cases that meet a condition."""
    return [str(number) for number, met in enumerate(conditions, start=1) if met]


def unless_right(value: float, answer: float) -> float | None:
    """The value of a mistake that does harm only in some variants."""
    return None if abs(value - answer) < 1e-9 else value


def all_different(*values: float) -> bool:
    """Whether no two are equal. Where two are, using one for the other would go unnoticed."""
    return len({round(value, 9) for value in values}) == len(values)


def worth_using(loss: float, costs: Costs, positives: float, negatives: float) -> bool:
    """Whether a rule with this loss beats both flagging nobody and flagging everybody."""
    return round(loss, 6) < round(min(costs.fn * positives, costs.fp * negatives), 6)


def swapped(costs: Costs) -> Costs:
    """The costs with a false alarm and a miss changed round."""
    return Costs(fp=costs.fn, fn=costs.fp, tp=costs.tn, tn=costs.tp)


def threshold_part(costs: Costs, more: Iterable[tuple[str, Any]] = ()) -> Part:
    """The cost-minimizing threshold."""
    return numeric(
        "proportion",
        "threshold",
        "Threshold",
        "Calculate the threshold that minimizes expected cost.",
        costs.threshold,
        mistakes=[
            ("costs-swapped", swapped(costs).threshold),
            ("cost-ratio", costs.extra_fp / costs.extra_fn),
            ("costs-ignored", 0.5),
            *more,
        ],
    )


def decision_of(flagged: Any) -> str:
    """The option for a decision."""
    return "positive" if flagged else "negative"


def decision_options(s: Setting) -> dict[str, list[str]]:
    """The two decisions, with the other words accepted for each in this setting."""
    return {
        "positive": ["flag", "flagged", "pos", "+", "true", "1", *s.flag_words],
        "negative": ["pass", "passed", "neg", "-", "false", "0", *s.pass_words],
    }


def misreading(p: float, threshold: float, *, default: str) -> str:
    """The likeliest cause of classifying this case wrongly; `default` names the slip of using 0.5."""
    if p == threshold:
        return "strict-inequality"
    return default if (p >= threshold) != (p >= 0.5) else "wrong-side-of-threshold"


def decision_part(s: Setting, costs: Costs, p: float, *, p_from: str = "", slips: Slips = ()) -> Part:
    """How the rule p >= t* classifies one case. It follows from the parts `threshold` and `p_from`."""
    flagged = costs.decide(p)
    return choice(
        "decision",
        "Decision",
        f"Determine how the cost-minimizing threshold classifies this {s.case}.",
        decision_of(flagged),
        decision_options(s),
        mistakes=slips or {misreading(p, costs.threshold, default="costs-ignored"): decision_of(not flagged)},
        follows={"positive": f"{p_from or p} >= threshold", "negative": f"{p_from or p} < threshold"},
    )


def threshold_options(thresholds: Iterable[float]) -> dict[str, list[str]]:
    """Two-place thresholds as options, with the other ways to type each."""
    return {
        probability(t): [f"{t:g}", f"{t:g}"[1:], probability(t)[1:], f"{t:.4f}", f"{100 * t:.0f}%"]
        for t in thresholds
    }


def look_up(part: str, values: Mapping[str, float]) -> str:
    """A `follows` formula for the value that goes with the option chosen in an earlier part."""
    return " + ".join(f"{float(value)} * ({part} == '{option}')" for option, value in values.items())


def total_over(part: str, labels: Sequence[str], amounts: Iterable[float]) -> str:
    """A `follows` formula for the whole-dollar total of the cases selected in an earlier part."""
    pairs = zip(labels, amounts, strict=True)
    return " + ".join(f"{amount:.0f} * ('{label}' in {part})" for label, amount in pairs)


def one_error_only(false_alarms: float, misses: float) -> SlipList:
    """The mistakes of pricing only one kind of error, from what each kind costs in all."""
    return [("misses-left-out", false_alarms), ("false-alarms-left-out", misses)]


def loss_slips(table: Confusion, costs: Costs) -> SlipList:
    """The usual ways to misprice a confusion matrix."""
    return [
        ("costs-swapped", table.loss(swapped(costs))),
        *one_error_only(costs.fp * table.fp, costs.fn * table.fn),
        ("every-flag-charged", costs.fp * table.flagged + costs.fn * table.fn),
    ]
