"""The made-up claims of lesson 7, of which 1% are fraud, scored by two models. Nothing is random."""

from statistics import NormalDist

import numpy as np

from srmlib.core.inputs import Counts, Floats

FRAUDS, HONEST = 100, 9900


def rare_fraud() -> tuple[Counts, Floats, Floats]:
    """Outcomes for 10,000 claims, and the scores of models A and B, which are not probabilities.

    A scores every fraud fairly high. B is sure of most frauds and blind to the rest, so their ROC
    curves cross.

    >>> y, a, b = rare_fraud()
    >>> [(int(y[score >= 0.5].sum()), int((score >= 0.5).sum())) for score in (a, b)]
    [(80, 575), (75, 174)]
    """
    a = np.concatenate([_scores(FRAUDS, flagged=0.80), _scores(HONEST, flagged=0.05)])
    b = np.concatenate([_scores(FRAUDS, flagged=0.75, spread=3), _scores(HONEST, flagged=0.01)])
    return np.repeat([1, 0], [FRAUDS, HONEST]), a, b


def _scores(cases: int, flagged: float, spread: float = 1) -> Floats:
    """Scores whose log-odds are evenly spaced normal quantiles, placed so that `flagged` reach 0.5."""
    quantile = NormalDist().inv_cdf
    normal = np.array([quantile((rank + 0.5) / cases) for rank in range(cases)])
    return 1 / (1 + np.exp(-spread * (normal + quantile(flagged))))
