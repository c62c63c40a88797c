"""The confusion matrix at every threshold at once."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.confusion import Confusion, Rates
from srmlib.core.inputs import Counts, Floats, InputError, as_cases, as_numbers, exact
from srmlib.core.ranking import cuts, flagged_at, sort_cases, total_of_first

if TYPE_CHECKING:
    import pandas as pd

MAX_GRID_POINTS = 1_000_000


@dataclass(frozen=True, eq=False)
class Sweep(Rates):
    """Counts and rates with one entry for each threshold, highest threshold first."""

    thresholds: Floats
    tp: Counts
    fp: Counts
    positives: int
    negatives: int

    @property
    def fn(self) -> Counts:
        """The positives passed at each threshold."""
        return self.positives - self.tp

    @property
    def tn(self) -> Counts:
        """The negatives passed at each threshold."""
        return self.negatives - self.fp

    def __getitem__(self, row: int) -> Confusion:
        tp, fp = self.tp[row], self.fp[row]
        return Confusion(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)

    def __len__(self) -> int:
        return len(self.thresholds)

    def to_frame(self) -> "pd.DataFrame":
        """A table with one row for each threshold."""
        import pandas as pd

        names = ("tp", "fp", "fn", "tn", "sensitivity", "specificity", "precision", "accuracy")
        return pd.DataFrame({"threshold": self.thresholds} | {name: getattr(self, name) for name in names})


def sweep(
    y: ArrayLike, score: ArrayLike, *, thresholds: ArrayLike | None = None, positive: Any = None
) -> Sweep:
    """Count the four cells at inf (flag nobody) and at every distinct score, or at `thresholds`.

    >>> curve = sweep([1, 0, 1], [0.9, 0.6, 0.6])
    >>> curve.thresholds, curve.tp, curve.fp
    (array([inf, 0.9, 0.6]), array([0, 1, 2]), array([0, 0, 1]))
    """
    events, scores = sort_cases(*as_cases(y, score, positive))
    thresholds, flagged = candidates(scores, thresholds)
    del scores  # a sweep of many rows is limited by memory
    tp, positives = total_of_first(events, flagged), int(np.count_nonzero(events))
    fp = np.subtract(flagged, tp, out=flagged)
    return Sweep(thresholds, tp, fp, positives, len(events) - positives)


def candidates(sorted_scores: Floats, thresholds: ArrayLike | None) -> tuple[Floats, Counts]:
    """The thresholds to try, highest first, and how many cases each flags."""
    if thresholds is None:
        return cuts(sorted_scores)
    listed = np.unique(as_numbers(thresholds, "thresholds", infinite=True))[::-1]
    if not listed.size:
        raise InputError("thresholds is empty. List at least one, or leave it out to try them all.")
    return listed, flagged_at(sorted_scores, listed)


def grid(start: float, stop: float, step: float) -> Floats:
    """Evenly spaced thresholds that are exactly the decimals they look like, both ends included.

    >>> grid(0.1, 0.7, 0.2).tolist()
    [0.1, 0.3, 0.5, 0.7]
    """
    for name, value in (("start", start), ("stop", stop), ("step", step)):
        if as_numbers(value, name).ndim:
            raise InputError(f"{name} must be one number.")
    first, last, gap = exact(start), exact(stop), exact(step)
    if gap <= 0 or last < first:
        raise InputError("grid needs a step above 0 and a stop no lower than its start.")
    steps = (last - first) / gap
    if steps >= MAX_GRID_POINTS:
        raise InputError(f"That grid has over {MAX_GRID_POINTS:,} points. Use a larger step, or sweep().")
    if steps.denominator != 1:
        raise InputError(f"Steps of {step} from {start} do not land on {stop}. Change the stop or the step.")
    return np.array([float(first + k * gap) for k in range(int(steps) + 1)])
