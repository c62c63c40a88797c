"""How well a score ranks the cases, whatever the threshold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.inputs import InputError, as_cases
from srmlib.core.sweep import sweep_at_positives


def roc_auc(y: ArrayLike, score: ArrayLike, *, positive: Any = None) -> float:
    """The share of (positive, negative) pairs in which the positive scores higher. A tie counts half.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1])
    0.875
    """
    curve, above = sweep_at_positives(*as_cases(y, score, positive))
    if not curve.positives or not curve.negatives:
        absent = "negative" if curve.positives else "positive"
        raise InputError(f"y has no {absent} cases, so there are no pairs to rank. AUC needs both classes.")
    # In half points: a positive loses two to each negative above it, and one to each beside it.
    lost = int(np.diff(curve.tp) @ (above + curve.fp[1:]))
    possible = 2 * curve.positives * curve.negatives
    return (possible - lost) / possible


def average_precision(y: ArrayLike, score: ArrayLike, *, positive: Any = None) -> float:
    """The mean, over the positives, of the precision when the threshold is that positive's score.

    >>> average_precision([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1])
    0.75
    """
    curve, _ = sweep_at_positives(*as_cases(y, score, positive))
    if not curve.positives:
        raise InputError("y has no positive cases, so there is no precision to average. Add some.")
    return float((np.diff(curve.tp) * curve.precision[1:]).sum() / curve.positives)
