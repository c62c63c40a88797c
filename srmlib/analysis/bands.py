"""The cases counted by band of score, outcome and fold, so that fitting takes no longer on a large file."""

from collections.abc import Callable
from typing import Any

import numpy as np

from srmlib.analysis.cases import Cases
from srmlib.analysis.recalibration import Curve, recalibrate
from srmlib.core.inputs import Counts, Flags, Floats
from srmlib.core.ranking import flagged_at

_BANDS = 1000
_FOLDS, _FOLDS_OF_A_LARGE_FILE, _LARGE_FILE = 20, 5, 50_000


class Bands:
    """At most a thousand bands, narrowest at the ends. In a small file each score is a band of its own."""

    def __init__(self, cases: Cases, blocks: Counts) -> None:
        self._cases, self._folds = cases, _FOLDS if len(cases) < _LARGE_FILE else _FOLDS_OF_A_LARGE_FILE
        rows = (len(cases) - 1) * (1 - np.cos(np.linspace(0, np.pi, _BANDS))) / 2
        ends = np.unique(flagged_at(cases.scores, cases.scores[rows.round().astype(int)]))
        self._sizes = np.diff(ends, prepend=0)
        self._middles = cases.scores[ends - 1 - self._sizes // 2]
        self._cuts = np.append(np.inf, cases.scores[ends - 1])
        self._fold = ((blocks + cases.events) % self._folds).astype(np.uint8)
        cells = np.repeat(np.arange(0, 2 * len(ends), 2), self._sizes) + cases.events
        cells *= self._folds
        cells += self._fold
        shape = len(ends), 2, self._folds
        self._counts = np.bincount(cells, None, np.prod(shape)).reshape(shape)
        self._added = np.bincount(cells, cases.added, np.prod(shape)).reshape(shape).sum(axis=1)

    def curve(self, left_out: int | None = None) -> Curve:
        """The scores recalibrated on all the cases, or without one fold."""
        counts = _without(left_out, self._counts)[::-1]
        return recalibrate(
            self._middles[::-1], counts.sum(axis=1), counts[:, 1], probabilities=self._cases.probabilities
        )

    def tuned(self, left_out: int) -> float:
        """The cut that lost least on the other folds, within their share of the cap."""
        counts, change = _without(left_out, self._counts), _without(left_out, self._added).cumsum()
        room = self._cases.room * counts.sum() / len(self._cases)
        change[(counts @ self._cases.class_weights).cumsum() > room] = np.inf
        return float(self._cuts[np.append(0, change).argmin()])

    def held_out(self, cuts_from: Callable[[int], Any]) -> Flags:
        """Each case's decision under a cut (or a cut for each case) that was fitted without its fold."""
        flagged = np.zeros(len(self._cases), dtype=bool)
        for fold in np.flatnonzero(self._counts.any(axis=(0, 1))).tolist():
            flagged |= (self._fold == fold) & (self._cases.scores >= cuts_from(fold))
        return flagged

    def auc_influence(self) -> Floats:
        """How far each case moves the AUC: by the share of its pairs that are in order (DeLong)."""
        counts = self._counts.sum(axis=2)
        share_above = (counts.cumsum(axis=0) - counts / 2) / counts.sum(axis=0)
        in_order = np.column_stack([share_above[:, 1], 1 - share_above[:, 0]])
        return self._by_case((in_order - np.average(in_order, 0, counts)) / counts.sum(axis=0))

    def precision_influence(self) -> Floats:
        """How far each case moves the average precision: its own, and that of each positive below it."""
        counts = self._counts.sum(axis=2) * self._cases.class_weights
        (alarms, caught), positives = counts.cumsum(axis=0).T, counts[:, 1]
        precision = caught / (caught + alarms)
        pull = positives / (caught + alarms) * np.array([-precision, 1 - precision])
        moves = pull[:, ::-1].cumsum(axis=1)[:, ::-1].T
        moves[:, 1] += precision - np.average(precision, weights=positives)
        return self._by_case(moves * self._cases.class_weights / positives.sum())

    def _by_case(self, table: Floats) -> Floats:
        amounts = np.repeat(table[:, 0], self._sizes)
        amounts[self._cases.events] = np.repeat(table[:, 1], self._counts[:, 1].sum(axis=1))
        return amounts


def _without(fold: int | None, table: Any) -> Any:
    return table.sum(axis=-1) - (0 if fold is None else table[..., fold])
