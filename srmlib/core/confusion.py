"""The confusion matrix and its rates."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.costs import CELLS, Costs
from srmlib.core.inputs import Flags, InputError, as_cases, as_count, as_numbers, check_aligned, index_of


def rate(part: Any, whole: Any) -> Any:
    """part / whole, and NaN (shown as "undefined") where there is nothing to divide by.

    >>> rate(3, 4), rate(0, 0)
    (0.75, nan)
    """
    with np.errstate(invalid="ignore"):
        share = np.true_divide(part, whole)
    return share if share.ndim else float(share)


class Rates:
    """Everything that follows from the four counts, at one threshold or at many."""

    tp: Any
    fp: Any
    fn: Any
    tn: Any

    @property
    def cases(self) -> Any:
        """The number of cases."""
        return self.tp + self.fp + self.fn + self.tn

    @property
    def flagged(self) -> Any:
        """The number of cases flagged."""
        return self.tp + self.fp

    @property
    def prevalence(self) -> Any:
        """The share of cases that are positive."""
        return rate(self.tp + self.fn, self.cases)

    @property
    def sensitivity(self) -> Any:
        """The share of positives that are flagged; also called recall or the true-positive rate."""
        return rate(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> Any:
        """The share of negatives that are passed."""
        return rate(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> Any:
        """The false-positive rate: the share of negatives that are flagged."""
        return rate(self.fp, self.tn + self.fp)

    @property
    def fnr(self) -> Any:
        """The false-negative rate: the share of positives that are passed."""
        return rate(self.fn, self.tp + self.fn)

    @property
    def precision(self) -> Any:
        """The share of flagged cases that are positive."""
        return rate(self.tp, self.flagged)

    @property
    def accuracy(self) -> Any:
        """The share of decisions that are right."""
        return rate(self.tp + self.tn, self.cases)

    def loss(self, costs: Costs) -> Any:
        """The total observed loss."""
        if costs.per_case:
            raise InputError(
                "Counts alone cannot be priced with per-case costs. "
                "Use confusion(y, score, threshold).loss(costs) or loss_curve(y, score, costs)."
            )
        return costs.total(tp=self.tp, fp=self.fp, fn=self.fn, tn=self.tn)

    def average_loss(self, costs: Costs) -> Any:
        """The observed loss per case."""
        return rate(self.loss(costs), self.cases)


@dataclass(frozen=True, kw_only=True)
class Confusion(Rates):
    """The four counts at one threshold.

    >>> table = Confusion(tp=24, fp=10, fn=6, tn=60)
    >>> table.sensitivity, table.loss(Costs(fp=300, fn=900))
    (0.8, 8400.0)
    """

    tp: int
    fp: int
    fn: int
    tn: int
    # Each case's outcome and decision, and their pandas index: per-case costs need more than counts.
    _decisions: tuple[Flags, Flags, Any] | None = field(default=None, repr=False, compare=False)

    def __post_init__(self) -> None:
        for cell in CELLS:
            object.__setattr__(self, cell, as_count(getattr(self, cell), cell))

    def loss(self, costs: Costs) -> float:
        """The total observed loss."""
        if not costs.per_case or self._decisions is None:
            return float(super().loss(costs))
        events, flagged, index = self._decisions
        check_aligned(y=events if index is None else index.to_series(), **costs.columns)
        return float(costs.observed(events, flagged).sum())


def confusion(y: ArrayLike, score: ArrayLike, threshold: ArrayLike, *, positive: Any = None) -> Confusion:
    """Count the four cells when cases with score >= threshold are flagged.

    The threshold is one number, or one for each case.

    >>> confusion([1, 0, 1, 0], [0.9, 0.2, 0.1, 0.1], threshold=0.2)
    Confusion(tp=1, fp=1, fn=1, tn=1)
    """
    events, scores = as_cases(y, score, positive)
    check_aligned(y=y, score=score, threshold=threshold)
    flagged = scores >= as_numbers(threshold, "threshold", infinite=True)
    index = index_of(score) if index_of(y) is None else index_of(y)
    return Confusion(
        tp=int(np.count_nonzero(flagged & events)),
        fp=int(np.count_nonzero(flagged & ~events)),
        fn=int(np.count_nonzero(~flagged & events)),
        tn=int(np.count_nonzero(~flagged & ~events)),
        _decisions=(events, flagged, index),
    )
