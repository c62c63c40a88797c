"""Bootstrap intervals that stay quick however many cases there are."""

from dataclasses import dataclass, field

import numpy as np

from srmlib.analysis.cases import Cases
from srmlib.analysis.progress import Meter
from srmlib.core.bootstrap import Interval, bootstrap_threshold, bootstrap_total
from srmlib.core.inputs import Counts, Floats
from srmlib.core.optimum import flagging_cost
from srmlib.core.ranking import cuts, total_of_first

LEVEL = 0.95
RESAMPLES = 2000

_BLOCKS = 2000
# Each resample of the threshold tunes it again, so a large file gets fewer.
_FEWEST_RESAMPLES, _THRESHOLD_DRAWS = 200, 40_000_000
_REACH = 6  # standard errors
_CAPS_KEPT = 10


@dataclass(frozen=True, eq=False)
class Estimate:
    """A figure and its value in every resample. Two from one `Resampler` subtract resample by resample."""

    value: float
    samples: Floats = field(repr=False)

    @property
    def low(self) -> float:
        """The lower end of the 95% interval."""
        return float(np.quantile(self.samples, (1 - LEVEL) / 2))

    @property
    def high(self) -> float:
        """The upper end of the 95% interval."""
        return float(np.quantile(self.samples, (1 + LEVEL) / 2))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, self.samples - other.samples)


class Resampler:
    """Resamples any amount per case in the same way, so that comparisons are paired.

    The cases of each stratum are dealt at random into at most 2,000 blocks, and the blocks are
    resampled. Random blocks are independent, so a total varies as it would case by case.
    """

    def __init__(self, strata: list[Counts], generator: np.random.Generator) -> None:
        self._strata = [(generator.permutation(rows), int(generator.integers(2**32))) for rows in strata]

    def total(self, amounts: Floats) -> Estimate:
        """The sum of the amounts."""
        total = float(amounts.sum())
        samples = np.full(RESAMPLES, total)
        for rows, seed in self._strata:
            # Centred, or blocks that differ in size by one case would add a spread of their own.
            blocks = np.bincount(np.arange(len(rows)) % _BLOCKS, amounts[rows] - amounts[rows].mean())
            samples += bootstrap_total(blocks, resamples=RESAMPLES, seed=seed).samples
        return Estimate(total, samples)


def loss_resampler(cases: Cases, generator: np.random.Generator) -> Resampler:
    """A target prevalence is given, not estimated, so then each class keeps its size in every resample."""
    return Resampler(_classes(cases) if cases.reweighted else [np.arange(len(cases))], generator)


def auc_interval(cases: Cases, auc: float, generator: np.random.Generator) -> Estimate:
    """ROC-AUC, resampled through the share of its pairs that each case wins, as in DeLong's method."""
    shares = np.empty(len(cases))
    positives, negatives = _classes(cases)
    for own, others, sign in ((positives, negatives, -1), (negatives, positives, 1)):
        rivals, scores = -cases.scores[others], -cases.scores[own]
        above = (np.searchsorted(rivals, scores, "left") + np.searchsorted(rivals, scores, "right")) / 2
        shares[own] = sign * above / (len(own) * len(others))
    moved = Resampler([positives, negatives], generator).total(shares)
    return Estimate(auc, (auc + moved.samples - moved.value).clip(0, 1))


def threshold_interval(cases: Cases, seed: int, meter: Meter) -> Interval:
    """Where the best observed threshold lands in other samples like this one."""
    rows = _contested(cases) if len(cases) * RESAMPLES > _THRESHOLD_DRAWS else slice(0, len(cases))
    near = cases.take(rows)
    resamples = int(np.clip(_THRESHOLD_DRAWS // len(near), _FEWEST_RESAMPLES, RESAMPLES))
    with meter("Resampling the best threshold", resamples) as step:
        return bootstrap_threshold(
            near.events,
            near.scores,
            near.weighted_costs,
            capacity=None if rows.start else cases.places(),
            resamples=resamples,
            level=LEVEL,
            seed=seed,
            progress=step,
        )


def _contested(cases: Cases) -> slice:
    """The cases near enough to the best cut to matter. Those above are flagged in every resample.

    A cut is out of reach if it loses more than the best by many standard errors of that gap.
    """
    added, places = flagging_cost(cases.events, cases.weighted_costs), cases.places()
    _, flagged = cuts(cases.scores)
    loss, variance = total_of_first(added, flagged), total_of_first(added**2, flagged)
    best = loss.argmin()
    in_reach = np.flatnonzero(loss - loss[best] <= _REACH * np.sqrt(np.abs(variance - variance[best])))
    start, stop = flagged[max(in_reach[0] - 2, 0)], flagged[min(in_reach[-1] + 1, len(flagged) - 1)]
    if places is None or places > stop + _REACH * np.sqrt(stop):
        return slice(start, stop)
    # The cap may bind. How many cases land above a cut varies freely only with many more below it.
    past_cap = int(np.searchsorted(flagged, _CAPS_KEPT * (places + 1)))
    return slice(0, flagged[min(past_cap, len(flagged) - 1)])


def _classes(cases: Cases) -> list[Counts]:
    return [np.flatnonzero(cases.events), np.flatnonzero(~cases.events)]
