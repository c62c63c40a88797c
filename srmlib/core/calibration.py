"""Whether probabilities mean what they say, and moving them to another base rate."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.confusion import rate
from srmlib.core.inputs import Counts, Floats, InputError, as_cases, as_count, as_probabilities, exact

if TYPE_CHECKING:
    import pandas as pd

MAX_BINS = 1000


@dataclass(frozen=True, eq=False)
class Reliability:
    """For each band low <= p < high that has cases: the mean probability and the observed event rate."""

    low: Floats
    high: Floats
    cases: Counts
    predicted: Floats
    observed: Floats

    def to_frame(self) -> "pd.DataFrame":
        """A table with one row for each band."""
        import pandas as pd

        return pd.DataFrame(asdict(self))


def reliability(y: ArrayLike, p: ArrayLike, *, bins: int = 10, positive: Any = None) -> Reliability:
    """Compare predicted with observed in equal-width bands of p. The last band includes 1.

    >>> table = reliability([0, 1, 1, 1], [0.25, 0.25, 0.75, 1.0], bins=2)
    >>> table.predicted, table.observed
    (array([0.25 , 0.875]), array([0.5, 1. ]))
    """
    events, p = as_cases(y, p, positive)
    if as_count(bins, "bins", least=1) > MAX_BINS:
        raise InputError(f"bins is {bins}. Use at most {MAX_BINS:,}.")
    edges = np.arange(bins + 1) / bins
    band = np.searchsorted(edges[1:-1], as_probabilities(p), side="right")
    cases = np.bincount(band)
    used = np.flatnonzero(cases)
    predicted, observed = (rate(np.bincount(band, weights)[used], cases[used]) for weights in (p, events))
    return Reliability(edges[used], edges[used + 1], cases[used], predicted, observed)


def brier_score(y: ArrayLike, p: ArrayLike, *, positive: Any = None) -> float:
    """The mean squared gap between probability and outcome. Lower is better.

    >>> brier_score([1, 0], [0.75, 0.25])
    0.0625
    """
    events, p = as_cases(y, p, positive)
    return float(np.mean((as_probabilities(p) - events) ** 2))


def correct_base_rate(p: ArrayLike, *, sample_rate: float, true_rate: float) -> Any:
    """Move probabilities learned where events had `sample_rate` to a population with `true_rate`.

    The odds are multiplied by the true odds of an event over the sample's odds.

    >>> correct_base_rate(0.5, sample_rate=0.5, true_rate=0.05)
    0.05
    """
    for name, value in (("sample_rate", sample_rate), ("true_rate", true_rate)):
        if as_probabilities(value, name).ndim or value in (0, 1):
            raise InputError(f"{name} must be one number strictly between 0 and 1, but is {value}.")
    sample, true = exact(sample_rate), exact(true_rate)
    factor = (true / (1 - true)) / (sample / (1 - sample))
    given = as_probabilities(p)
    terms: tuple[Any, Any] = (float(factor), given) if given.ndim else (factor, exact(given))
    k, q = terms
    corrected = k * q / (k * q + (1 - q))
    return corrected if given.ndim else float(corrected)
