"""95% intervals that hold on rare events, and stay quick however many cases there are."""

from dataclasses import replace

import numpy as np

from srmlib.analysis.cases import Cases
from srmlib.core.bootstrap import Interval, bootstrap_threshold
from srmlib.core.inputs import Flags, Floats
from srmlib.core.ranking import cuts, total_of_first

LEVEL = 0.95
RESAMPLES = 2000

_BLOCKS = 300
_RETUNINGS, _MARGIN_ROWS = 500, 5000


class Resampler:
    """Resamples any amount per case, always in the same way. It is Rubin's Bayesian bootstrap, on blocks.

    Each outcome's cases are dealt at random into blocks, which vary together as the cases would singly.
    A plain bootstrap is too sure of itself when errors are rare, as it cannot draw one that did not happen.
    So each end of an interval allows for one more case of each outcome at that extreme, as Clopper and
    Pearson's does for a proportion. benchmarks/coverage.py measures how often the intervals hold.
    """

    def __init__(self, cases: Cases, generator: np.random.Generator) -> None:
        self.cases, counts = cases, np.array([len(cases) - cases.positives, cases.positives])
        self.blocks = np.empty(len(cases), dtype=np.intp)
        passing = cases.weighted_costs.observed(cases.events, False)
        for outcome, count in enumerate(counts):
            rows = np.flatnonzero(cases.events == outcome)
            if cases.costs.per_case:  # so that flagging nobody has one interval, whichever score is analyzed
                rows = rows[np.argsort(passing[rows], kind="stable")]
            self.blocks[rows] = outcome * _BLOCKS + generator.permutation(count) % _BLOCKS
        # Every array below has a row for each outcome.
        self._sizes, self._counts = self._by_block(None), counts[:, None]
        self._weights = generator.standard_exponential((2, _BLOCKS, RESAMPLES))
        self._unseen = generator.standard_exponential((2, RESAMPLES))
        self._drawn = self._resampled(self._sizes) + self._unseen
        mix = generator.dirichlet(counts + 0.5, RESAMPLES).T
        self._mix = self._counts if cases.prevalence else len(cases) * mix
        self._passing = self._by_block(passing)
        self._mean_added = self._mean(self._by_block(cases.added))

    def loss(self, flagged: Flags) -> Interval:
        """The total loss of these decisions."""
        possible = self._mean(self._passing) + self._mean_added * [flagged.all(), flagged.any()]
        sums = self._passing + self._by_block(self.cases.added * flagged)
        return self._interval(sums.sum(), sums, possible, LEVEL)

    def saving(self, flagged: Flags, rival: Flags, level: float = LEVEL) -> Interval:
        """How much less these decisions lose than a rival's on the same cases."""
        change = rival.view(np.int8) - flagged.view(np.int8)
        sums = self._by_block(self.cases.added * change)
        return self._interval(sums.sum(), sums, self._mean_added * [change.min(), change.max()], level)

    def around(self, estimate: float, amounts: Floats, possible: Floats, level: float = LEVEL) -> Interval:
        """An estimate that moves as the sum of these amounts does."""
        return self._interval(estimate, self._by_block(amounts), possible, level)

    def _interval(self, estimate: float, sums: Floats, possible: Floats, level: float) -> Interval:
        """`possible` has amounts that a case could have, whether or not one did."""
        if self.cases.too_few:
            return Interval(float(estimate), np.nan, np.nan, level, np.empty(0))
        means = self._mean(sums)
        centred = sums - means * self._sizes
        moved, reach = self._resampled(centred), np.sort(np.hstack([centred, possible - means]))
        lower, upper = (
            (self._mix * (means + (moved + self._unseen * extreme) / self._drawn)).sum(axis=0) - sums.sum()
            for extreme in (reach[:, :1], reach[:, -1:])
        )
        low, high = (Interval.of(float(estimate), estimate + shifts, level) for shifts in (lower, upper))
        return replace(low, high=high.high)

    def _resampled(self, sums: Floats) -> Floats:
        return (sums[:, None] @ self._weights)[:, 0]

    def _by_block(self, amounts: Floats | None) -> Floats:
        return np.bincount(self.blocks, amounts, 2 * _BLOCKS).reshape(2, _BLOCKS).astype(float)

    def _mean(self, sums: Floats) -> Floats:
        return sums.sum(axis=1, keepdims=True) / self._counts


def best_cut_range(cases: Cases, best: float, seed: int) -> Interval:
    """Where the best observed cut lands in resamples, on the user's scale.

    To stay quick on a large file, it leaves out cases far from any cut within four standard errors of it.
    """
    thresholds, flagged = cuts(cases.scores)
    loss, variance = (total_of_first(amounts, flagged) for amounts in (cases.added, cases.added**2))
    at, places = np.count_nonzero(thresholds > best), cases.places()
    near = flagged[loss - loss[at] <= 4 * np.sqrt(np.abs(variance - variance[at]))].clip(max=places)
    margin = _MARGIN_ROWS + (3 * near[-1] if near[-1] == places else 0)  # where a cap falls varies too
    top, bottom = np.searchsorted(flagged[:-1], [near[0] - margin, near[-1] + margin])
    top = min(top, bottom - 1)
    part = replace(cases, costs=cases.weighted_costs)[flagged[top] : flagged[bottom]]
    room = None if places is None else int(places - flagged[top])
    resamples = _RETUNINGS if len(near) > 1 else 2  # a cut with no rival wins every time
    found = bootstrap_threshold(
        part.events, part.scores, part.costs, capacity=room, resamples=resamples, seed=seed
    )
    samples = found.samples.clip(max=thresholds[top])
    spread = Interval.of(best, samples, LEVEL)
    low, high = cases.turned(np.array([spread.low, spread.high]))[:: 1 if cases.mirror is None else -1]
    return Interval(float(cases.turned(best)), float(low), float(high), LEVEL, cases.turned(samples))
