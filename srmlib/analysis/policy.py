"""Apply t* to probabilities, as a rule that can decide one arriving case from its own score."""

from dataclasses import dataclass, replace
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context
from typing import Any

import numpy as np

from srmlib.analysis.cases import Cases
from srmlib.analysis.recalibration import AS_STATED, Curve
from srmlib.core.calibration import correct_base_rate
from srmlib.core.costs import Costs
from srmlib.core.inputs import Flags, Floats
from srmlib.core.ranking import flagged_at


@dataclass(frozen=True, eq=False)
class Policy:
    """Flag a case if that is expected to save at least `least_saving`, which only a cap lifts above zero."""

    curve: Curve
    #: The share of positives in the file, and where the rule is used.
    rates: tuple[float, float]
    least_saving: float = 0.0
    #: The same as one cut on the score, if the costs give every case the same one.
    threshold: float | None = None

    def saving(self, scores: Any, costs: Costs) -> Any:
        """What flagging each case is expected to save."""
        p = _moved(self.curve.probability(scores), *self.rates)
        return p * costs.extra_fn - (1 - p) * np.maximum(costs.extra_fp, 0)

    def cuts(self, costs: Costs) -> Any:
        """The score from which each case is flagged."""
        if self.threshold is not None:
            return self.threshold
        # A place under the cap is worth `least_saving`, so it acts as one more cost of flagging.
        alarm, miss = np.maximum(costs.extra_fp, 0) + self.least_saving, costs.extra_fn - self.least_saving
        t_star = alarm / np.where(miss > 0, alarm + miss, np.inf)
        return np.where(miss > 0, self.cut_for(t_star), np.inf)

    def cut_for(self, probability: Any) -> Any:
        """The score that stands for this probability in the target population."""
        return self.curve.cut(_moved(probability, *self.rates[::-1]))

    def flags(self, cases: Cases) -> Flags:
        """The decision on each of these cases."""
        return cases.scores >= self.cuts(cases.known_costs)


def policy_for(cases: Cases, curve: Curve, *, capped: bool = True) -> Policy:
    """t* on the probabilities of this curve. If that passes the cap, the largest savings get the places."""
    costs, scores = cases.known_costs, cases.scores
    policy = Policy(curve, (cases.base_rate, cases.prevalence or cases.base_rate))
    if (common := common_threshold(costs)) is not None:
        cut = float(policy.cut_for(common))
        if curve is AS_STATED:
            cut = float(f"{cut:.15g}")
        elif (curve.scores == curve.scores.round()).all():  # a scale of whole points
            cut = float(np.ceil(cut))
        else:
            cut = short_cut(cut, scores, 3)
        policy = replace(policy, threshold=cut)
    if not capped or cases.capacity is None or cases.load(policy.flags(cases)) <= cases.room:
        return policy
    if not costs.per_case:
        cut = short_cut(scores[scores > scores[cases.places()]].min(initial=np.inf), scores)
        return replace(policy, threshold=cut, least_saving=float(policy.saving(cut, costs)))
    saving = policy.saving(scores, costs)
    queue = np.argsort(-saving)
    first_out = saving[queue[cases.places(queue)]]
    last_in = saving[saving > first_out + 1e-9 * abs(first_out)].min(initial=np.inf)
    if np.isinf(last_in):
        return replace(policy, threshold=np.inf)
    margin = (last_in - first_out) / 100  # clear of both, so that rounding cannot move a case across
    least = shortened(last_in - margin, first_out + margin, last_in - margin, 2)
    return replace(policy, threshold=None, least_saving=least)


def common_threshold(costs: Costs) -> float | None:
    """t* as one number, or None if it differs from case to case.

    >>> amount = np.array([1234.0, 987.0])
    >>> common_threshold(Costs(fp=0.1 * amount, fn=0.3 * amount)), common_threshold(Costs(fp=5, fn=amount))
    (0.25, None)
    """
    if not costs.per_case:
        return costs.threshold
    first = costs.threshold[0]
    return float(f"{first:.13g}") if np.allclose(costs.threshold, first, rtol=1e-13, atol=0) else None


def short_cut(threshold: float, descending: Floats, figures: int = 4) -> float:
    """The threshold to as few figures as flag exactly the same scores.

    >>> short_cut(0.213276, np.array([0.5, 0.213276, 0.1])), short_cut(0.3 / 1.3, np.array([0.5, 0.1]))
    (0.2132, 0.2308)
    """
    flagged = int(flagged_at(descending, np.array(threshold)))
    passed = descending[flagged] if flagged < len(descending) else -np.inf
    return shortened(threshold, passed, descending[flagged - 1] if flagged else np.inf, figures)


def shortened(value: float, above: float, at_most: float, figures: int) -> float:
    """The value to as few figures, from `figures` up, as keep it between two bounds."""
    for digits in range(figures, 17):
        for rounding in (ROUND_HALF_UP, ROUND_FLOOR):
            if above < (short := float(Context(digits, rounding).create_decimal(str(value)))) <= at_most:
                return short
    return float(value)


def _moved(p: Any, old_rate: float, new_rate: float) -> Any:
    return p if old_rate == new_rate else correct_base_rate(p, sample_rate=old_rate, true_rate=new_rate)
