"""Which cases each candidate rule flags."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from srmlib.analysis.cases import Cases
from srmlib.core.bootstrap import Progress
from srmlib.core.calibration import correct_base_rate
from srmlib.core.costs import Costs
from srmlib.core.inputs import Floats
from srmlib.core.optimum import BestThreshold, best_threshold

FOLDS = 10
# On a small file the luck of one split would move the estimate, so several are averaged.
_REPEATS, _SMALL_FILE = 5, 20_000


@dataclass(frozen=True, eq=False)
class Candidate:
    """A rule's cut on the score, if it has one, and whether (or how often) it flags each case."""

    threshold: float | None
    flagged: NDArray[Any]


def common_threshold(costs: Costs) -> float | None:
    """t* as one number, or None if it differs from case to case.

    >>> amount = np.array([1234.0, 987.0])
    >>> common_threshold(Costs(fp=0.1 * amount, fn=0.3 * amount)), common_threshold(Costs(fp=5, fn=amount))
    (0.25, None)
    """
    if not costs.per_case:
        return costs.threshold
    first = costs.threshold[0]
    return float(f"{first:.13g}") if np.allclose(costs.threshold, first, rtol=1e-13, atol=0) else None


def cut_at(cases: Cases, threshold: float) -> Candidate:
    """Flag the scores at or above one threshold."""
    return Candidate(threshold, cases.scores >= threshold)


def fixed_rules(cases: Cases, probabilities: bool) -> dict[str, Candidate]:
    """The rules that are not tuned to the outcomes."""
    found = {key: cut_at(cases, t) for key, t in (("nobody", np.inf), ("everyone", -np.inf), ("half", 0.5))}
    if probabilities:
        costs = cases.weighted_costs
        common = common_threshold(costs)
        found["cost"] = Candidate(common, cases.scores >= (costs.threshold if common is None else common))
        if not cases.fit_under_cap(found["cost"].flagged):
            found["capped"] = _by_saving(cases)
    return found


def _by_saving(cases: Cases) -> Candidate:
    """Fill the cap with the cases whose flagging is expected to save most."""
    p = cases.scores
    if cases.reweighted:
        p = correct_base_rate(p, sample_rate=cases.events.mean(), true_rate=cases.prevalence)
    queue = np.argsort(-cases.costs.saving(p), kind="stable")
    flagged = cases.costs.decide(p, capacity=cases.places(queue))
    return Candidate(
        None if cases.costs.per_case else float(cases.scores[flagged].min(initial=np.inf)), flagged
    )


def best_cut(cases: Cases) -> BestThreshold:
    """The common cut that loses least on these cases, within the cap."""
    return best_threshold(cases.events, cases.scores, cases.weighted_costs, capacity=cases.places())


def splits(cases: Cases) -> int:
    """How many thresholds `cross_fitted` tunes."""
    return min(FOLDS, len(cases)) * (_REPEATS if len(cases) <= _SMALL_FILE else 1)


def cross_fitted(cases: Cases, generator: np.random.Generator, progress: Progress) -> Floats:
    """How often each case is flagged by a cut that was tuned without it."""
    folds = min(FOLDS, len(cases))
    repeats = splits(cases) // folds
    times = np.zeros(len(cases))
    for _ in range(repeats):
        shuffled = generator.permutation(len(cases))
        fold = np.empty(len(cases), dtype=int)
        fold[shuffled[np.argsort(cases.events[shuffled], kind="stable")]] = np.arange(len(cases)) % folds
        cuts = np.empty(folds)
        for held_out in range(folds):
            cuts[held_out] = best_cut(cases.take(fold != held_out)).threshold
            progress(1)
        flagged = cases.scores >= cuts[fold]
        if not cases.fit_under_cap(flagged):  # cuts that fitted their own cases can overfill on others
            flagged &= cases.scores > cases.scores[flagged][cases.places(flagged)]
        times += flagged
    return times / repeats
