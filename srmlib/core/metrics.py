"""How well a score ranks the cases, whatever the threshold."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.inputs import InputError, as_cases, as_probabilities
from srmlib.core.ranking import steps


def roc_auc(y: ArrayLike, score: ArrayLike, *, positive: Any = None) -> float:
    """The share of (positive, negative) pairs in which the positive scores higher. A tie counts half.

    >>> roc_auc([1, 0, 1, 0], [0.9, 0.6, 0.6, 0.1])
    0.875
    """
    events, scores = as_cases(y, score, positive)
    positives, negatives = np.count_nonzero(events), np.count_nonzero(~events)
    if not positives or not negatives:
        absent = "negative" if positives else "positive"
        raise InputError(f"y has no {absent} cases, so there are no pairs to rank. AUC needs both classes.")
    at_each_score = steps(events, scores)
    pairs = positives * negatives
    ranked_wrong = at_each_score.positives @ at_each_score.negatives_above
    tied = at_each_score.positives @ at_each_score.negatives_tied
    ranked_right = pairs - ranked_wrong - tied
    return float((ranked_right + tied / 2) / pairs)


def average_precision(
    y: ArrayLike, score: ArrayLike, *, prevalence: float | None = None, positive: Any = None
) -> float:
    """The mean, over the positives, of the precision when the threshold is that positive's score.

    With `prevalence`, it is what the same rates would give in a population with that share of positives.

    >>> average_precision([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1])
    0.75
    >>> average_precision([1, 0, 0, 1], [0.9, 0.6, 0.4, 0.1], prevalence=0.2)
    0.6
    """
    events, scores = as_cases(y, score, positive)
    if not events.any():
        raise InputError("y has no positive cases, so there is no precision to average. Add some.")
    at_each_score = steps(events, scores)
    tp, fp = at_each_score.tp, at_each_score.fp
    precision = tp / (tp + fp)
    if prevalence is not None:
        pi = as_probabilities(prevalence, "prevalence")
        tpr, fpr = tp / events.sum(), fp / (~events).sum().clip(min=1)
        precision = pi * tpr / (pi * tpr + (1 - pi) * fpr)
    return float(np.average(precision, weights=at_each_score.positives))
