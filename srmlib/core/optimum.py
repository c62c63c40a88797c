"""Observed loss against the threshold, and where it is least."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.costs import LOSS_TOLERANCE, Costs
from srmlib.core.inputs import Counts, Flags, Floats, InputError, as_cases, as_count, check_aligned
from srmlib.core.sweep import candidates, running_total, sweep


@dataclass(frozen=True, eq=False)
class LossCurve:
    """The total observed loss, and the number of cases flagged, at each threshold (highest first)."""

    thresholds: Floats
    loss: Floats
    flagged: Counts


@dataclass(frozen=True)
class BestThreshold:
    """The least total loss, every threshold that reaches it (highest first), and the lowest of those."""

    threshold: float
    loss: float
    ties: tuple[float, ...]


def loss_curve(
    y: ArrayLike, score: ArrayLike, costs: Costs, *, thresholds: ArrayLike | None = None, positive: Any = None
) -> LossCurve:
    """The total observed loss at inf and at every distinct score, or at `thresholds`.

    >>> loss_curve([1, 0, 1], [0.9, 0.6, 0.3], Costs(fp=1, fn=5)).loss
    array([10.,  5.,  6.,  1.])
    """
    events, scores = priced_cases(y, score, costs, positive)
    change = _change(events, scores, costs, thresholds)
    return LossCurve(change.thresholds, costs.observed(events, False).sum() + change.loss, change.flagged)


def best_threshold(
    y: ArrayLike,
    score: ArrayLike,
    costs: Costs,
    *,
    thresholds: ArrayLike | None = None,
    capacity: int | None = None,
    positive: Any = None,
) -> BestThreshold:
    """The one cut on the score that would have lost least on these cases.

    Its loss is optimistic, because the same cases chose it. `thresholds` lists the candidates (by
    default every distinct score, and inf), and `capacity` is the most cases that may be flagged.

    >>> best_threshold([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], Costs(fp=1, fn=1))
    BestThreshold(threshold=0.4, loss=1.0, ties=(0.8, 0.4))
    """
    events, scores = priced_cases(y, score, costs, positive)
    change = _change(events, scores, costs, thresholds)
    allowed = change.loss
    if capacity is not None:
        allowed = allowed[: np.searchsorted(change.flagged, as_count(capacity, "capacity"), side="right")]
        if not allowed.size:
            raise InputError(f"Every listed threshold flags more than {capacity} cases. Add a higher one.")
    ties = change.thresholds[np.flatnonzero(allowed <= allowed.min() + tolerance(events, costs))]
    loss = costs.observed(events, scores >= ties[-1]).sum()
    return BestThreshold(float(ties[-1]), float(loss), tuple(ties.tolist()))


def priced_cases(y: ArrayLike, score: ArrayLike, costs: Costs, positive: Any) -> tuple[Flags, Floats]:
    """Outcomes and scores, checked against each other and against any per-case costs."""
    if not isinstance(costs, Costs):
        raise InputError(f"costs must be built with Costs(fp=..., fn=...), but is {costs!r}.")
    cases = as_cases(y, score, positive)
    check_aligned(y=y, score=score, **costs.columns)
    return cases


def flagging_cost(events: Flags, costs: Costs) -> Floats:
    """What flagging each case, rather than passing it, adds to the loss."""
    return np.where(events, -costs.extra_fn, costs.extra_fp)


def tolerance(events: Flags, costs: Costs) -> float:
    """The gap below which two total losses on these cases are equal."""
    return LOSS_TOLERANCE * float(np.abs(flagging_cost(events, costs)).sum())


def _change(events: Flags, scores: Floats, costs: Costs, thresholds: ArrayLike | None) -> LossCurve:
    """The loss at each threshold, less the loss of flagging nobody."""
    if costs.per_case:
        order = np.argsort(-scores)
        listed, flagged = candidates(scores[order], thresholds)
        return LossCurve(listed, running_total(flagging_cost(events, costs)[order])[flagged], flagged)
    curve = sweep(events, scores, thresholds=thresholds)
    return LossCurve(curve.thresholds, costs.extra_fp * curve.fp - costs.extra_fn * curve.tp, curve.flagged)
