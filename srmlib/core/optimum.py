"""Observed loss against the threshold, and where it is least."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.costs import LOSS_TOLERANCE, Costs
from srmlib.core.inputs import Counts, Flags, Floats, InputError, as_cases, as_count, check_aligned
from srmlib.core.ranking import contested, steps, total_of_first, within_reach
from srmlib.core.sweep import Sweep, candidates, sweep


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
    if costs.per_case:
        return _running_loss(flagging_cost(events, costs), scores, _nobody(events, costs), thresholds)
    curve = sweep(events, scores, thresholds=thresholds)
    return LossCurve(curve.thresholds, curve.loss(costs), curve.flagged)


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
    capacity = None if capacity is None else as_count(capacity, "capacity")
    if costs.per_case:
        return _best_per_case(events, scores, costs, thresholds, capacity)
    counts = (
        _worth_trying(events, scores) if thresholds is None else sweep(events, scores, thresholds=thresholds)
    )
    # The part of the loss that errors add. Its terms cannot cancel, so its rounding error is relative.
    avoidable = (costs.extra_fp * counts.fp + costs.extra_fn * counts.fn)[: _affordable(counts, capacity)]
    rows = np.flatnonzero(avoidable <= avoidable.min() * (1 + LOSS_TOLERANCE))
    return _best(counts.thresholds[rows], counts[rows[-1]].loss(costs))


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


def tie_gap(added: Floats) -> float:
    """The gap within which two sums of these amounts count as equal."""
    return LOSS_TOLERANCE * float(np.abs(added).sum())


def _worth_trying(events: Flags, scores: Floats) -> Sweep:
    """Flagging nobody, and each positive's score. Any other cut adds only false alarms to one of these."""
    at, positives = steps(events, scores), int(np.count_nonzero(events))
    thresholds, tp, fp = np.append(np.inf, at.score), np.append(0, at.tp), np.append(0, at.fp)
    return Sweep(thresholds, tp, fp, positives, len(events) - positives)


def _nobody(events: Flags, costs: Costs) -> float:
    return float(costs.observed(events, False).sum())


def _running_loss(added: Floats, scores: Floats, start: float, thresholds: ArrayLike | None) -> LossCurve:
    order = np.argsort(-scores)
    thresholds, flagged = candidates(scores[order], thresholds)
    return LossCurve(thresholds, start + total_of_first(added[order], flagged), flagged)


def _best_per_case(
    events: Flags, scores: Floats, costs: Costs, thresholds: ArrayLike | None, capacity: int | None
) -> BestThreshold:
    added, start = flagging_cost(events, costs), _nobody(events, costs)
    gap = tie_gap(added)
    if thresholds is None:
        rows, settled = (
            contested(added, scores, gap) if capacity is None else (within_reach(scores, capacity), 0)
        )
        added, scores, start = added[rows], scores[rows], start + settled
    curve = _running_loss(added, scores, start, thresholds)
    loss = curve.loss[: _affordable(curve, capacity)]
    ties = np.flatnonzero(loss <= loss.min() + gap)
    return _best(curve.thresholds[ties], loss[ties[-1]])


def _affordable(curve: LossCurve | Sweep, capacity: int | None) -> int | None:
    """How many of the curve's thresholds, from the highest down, flag no more than `capacity`."""
    if capacity is None:
        return None
    rows = int(np.searchsorted(curve.flagged, capacity, side="right"))
    if not rows:
        raise InputError(f"Every listed threshold flags more than {capacity} cases. Add a higher one.")
    return rows


def _best(ties: Floats, loss: float) -> BestThreshold:
    return BestThreshold(float(ties[-1]), float(loss), tuple(ties.tolist()))
