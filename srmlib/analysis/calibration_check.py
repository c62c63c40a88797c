"""Whether the scores can be trusted as probabilities."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from srmlib.analysis.cases import Cases
from srmlib.core.calibration import Reliability, brier_score
from srmlib.core.inputs import Counts, Floats

SIGNIFICANCE = 0.05
#: A large file shows up gaps too small to matter: those under this share of the rarer class.
SMALL_GAP = 0.10

Verdict = Literal["consistent", "close", "miscalibrated", "too_few"]

_SIMULATIONS = 9999
_NEVER_CERTAIN = 1e-9


@dataclass(frozen=True, eq=False)
class CalibrationCheck:
    """Positives expected against positives seen, in groups of similar score."""

    verdict: Verdict
    groups: Reliability
    expected_positives: float
    #: How often calibrated scores would show gaps as large as these.
    p_value: float
    #: The groups' gaps added up, as a share of the rarer class.
    gap: float
    brier_score: float


def check_calibration(cases: Cases, generator: np.random.Generator) -> CalibrationCheck:
    """Hosmer and Lemeshow's check, joined with a check of the total.

    The p-value comes from outcomes simulated from the scores, so it holds on few or rare events too.
    """
    events, p = cases.events[::-1], cases.scores[::-1]
    rarer = min(cases.positives, len(cases) - cases.positives)
    starts = _group_starts(p, groups=int(np.clip(rarer // 10, 2, 10)))
    sizes = np.diff(starts, append=len(p))
    seen, expected = np.add.reduceat(events, starts, dtype=np.int64), np.add.reduceat(p, starts)
    chance = (expected / sizes).clip(_NEVER_CERTAIN, 1 - _NEVER_CERTAIN)
    counts = np.vstack([seen, generator.binomial(sizes, chance, size=(_SIMULATIONS, len(sizes)))])
    misfit = ((counts - expected) ** 2 / (sizes * chance * (1 - chance))).sum(axis=1)
    # Scores that are all a little high or low show in the total long before they show in any one group.
    overall = np.abs(counts.sum(axis=1) - expected.sum())
    rarity = np.minimum(_share_as_large(misfit), _share_as_large(overall))
    p_value = float(np.mean(rarity <= rarity[0]))
    gap = float(np.abs(seen - expected).sum() / rarer)
    verdict: Verdict
    if p_value < SIGNIFICANCE:
        verdict = "close" if gap < SMALL_GAP else "miscalibrated"
    else:
        verdict = "too_few" if cases.too_few else "consistent"
    groups = Reliability(p[starts], p[starts + sizes - 1], sizes, expected / sizes, seen / sizes)
    return CalibrationCheck(verdict, groups, float(expected.sum()), p_value, gap, brier_score(events, p))


def _share_as_large(values: Floats) -> Floats:
    return 1 - np.searchsorted(np.sort(values), values) / len(values)


def _group_starts(rising: Floats, groups: int) -> Counts:
    """Groups of equal variance, not equal size: with rare events, equal sizes lump all the risk in one."""
    variance = np.cumsum(rising * (1 - rising) + _NEVER_CERTAIN)
    firsts = rising[np.searchsorted(variance, variance[-1] * np.arange(groups) / groups)]
    # Equal scores stay together, and a run of them that spans a boundary is a group of its own.
    starts, ends = np.searchsorted(rising, firsts, "left"), np.searchsorted(rising, firsts, "right")
    long_runs = ends[(ends - starts > len(rising) / groups) & (ends < len(rising))]
    return np.union1d(starts, long_runs)
