"""The made-up claims that lessons 1 to 5 work with. An outcome of 1 is fraud."""

import numpy as np

from srmlib.core.inputs import Counts, Floats

_HONEST = (2, 3, 5, 6, 8, 9, 11, 13, 15, 17, 19, 22, 24, 27, 31, 36, 43, 58)
_FRAUDULENT = (14, 28, 34, 45, 66, 84)


def morning_claims() -> tuple[Counts, Floats]:
    """Outcomes and probabilities for the 24 claims of lesson 1, lowest probability first."""
    percents = np.array(_HONEST + _FRAUDULENT)
    order = np.argsort(percents)
    return (order >= len(_HONEST)).astype(np.int64), percents[order] / 100


def ten_claims() -> tuple[Counts, Floats]:
    """Outcomes and probabilities for claims A to J of lesson 3."""
    p = [0.80, 0.65, 0.42, 0.35, 0.25, 0.18, 0.12, 0.08, 0.55, 0.30]
    return np.array([1, 0, 1, 0, 0, 1, 0, 1, 1, 0]), np.array(p)


def calibrated_claims() -> tuple[Counts, Floats]:
    """Outcomes and probabilities for 10,000 claims, built so that each probability is exactly right.

    Of the claims scored 0.15, exactly 15% are fraud, and so on. Nothing is random, so what goes wrong
    with these claims is never bad luck.

    >>> y, p = calibrated_claims()
    >>> len(y), float(y[p == 0.15].mean())
    (10000, 0.15)
    """
    percents = np.arange(1, 100, 2)
    hundreds = np.array([7, 7, 6, 6, 5, 5, 4, 4, 4, 3, 3, 3, 2, 2, 2, 2, 2] + [1] * 33)
    scored = np.repeat(percents, 100 * hundreds)
    return (np.arange(len(scored)) % 100 < scored).astype(np.int64), scored / 100
