"""Put cases in order of score, and count along that order: the one file where tricks buy speed.

Each function says what it gives in plain terms, and then how it gets there faster than the plain way.
"""

from typing import Any, NamedTuple

import numpy as np

from srmlib.core.inputs import Counts, Flags, Floats


def sort_cases(events: Flags, scores: Floats) -> tuple[Flags, Floats]:
    """Outcomes and scores together, highest score first, and positives first among equal scores.

    The plain way, `np.argsort(-scores)`, is several times slower than sorting bare numbers. But the
    64 bits of a non-negative float sort as the float does, and its sign bit is spare. So shift the
    bits left, put the outcome in the freed place, sort, and take the two apart again.

    >>> sort_cases(np.array([False, True, True]), np.array([0.2, -1.5, 0.7]))
    (array([ True, False,  True]), array([ 0.7,  0.2, -1.5]))
    """
    if scores.min(initial=0) < 0:
        below = scores < 0
        high_events, high = sort_cases(events[~below], scores[~below])
        low_others, low = sort_cases(~events[below], -scores[below])  # a mirror image, turned back below
        return np.concatenate([high_events, ~low_others[::-1]]), np.concatenate([high, -low[::-1]])
    keys = scores.view(np.uint64) << 1
    keys |= events
    np.invert(keys, out=keys).sort()  # inverted bits sort from high to low
    np.invert(keys, out=keys)
    sorted_events = (keys.astype(np.uint8) & 1).view(bool)
    keys >>= 1
    return sorted_events, keys.view(np.float64)


def cuts(sorted_scores: Floats) -> tuple[Floats, Counts]:
    """Every threshold that gives a different rule, from inf down, and how many cases each flags.

    >>> cuts(np.array([0.9, 0.6, 0.6, 0.2]))
    (array([inf, 0.9, 0.6, 0.2]), array([0, 1, 3, 4]))
    """
    is_cut = np.ones(len(sorted_scores) + 1, dtype=bool)
    np.not_equal(sorted_scores[1:], sorted_scores[:-1], out=is_cut[1:-1])
    if is_cut.all():
        return np.concatenate([[np.inf], sorted_scores]), np.arange(len(is_cut))
    flagged = np.flatnonzero(is_cut)
    thresholds = np.empty(len(flagged))
    thresholds[0] = np.inf
    sorted_scores.take(flagged[:-1], out=thresholds[1:], mode="clip")  # "clip" spares a temporary copy
    return thresholds, flagged


def flagged_at(sorted_scores: Floats, thresholds: Floats) -> Counts:
    """How many cases have a score at or above each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores[::-1], thresholds)


def total_of_first(values: Any, counts: Counts) -> Any:
    """For each count k, the sum of the first k values. The counts must not fall."""
    if values.dtype == bool and len(counts) < len(values) / 20:
        return np.searchsorted(np.flatnonzero(values), counts)  # few enough to look up one by one
    totals = np.zeros(len(values) + 1, dtype=np.result_type(values, np.int64))
    totals[1:] = values
    np.cumsum(totals, out=totals)
    every_count = len(counts) == len(totals) and (counts[1:] > counts[:-1]).all()
    return totals if every_count else totals[counts]


class Steps(NamedTuple):
    """One row for each distinct score among the positives, highest first: where the ROC curve steps up."""

    score: Floats
    #: The positives with this score, and all those flagged when it is the threshold.
    positives: Counts
    tp: Counts
    negatives_above: Counts
    negatives_tied: Counts

    @property
    def fp(self) -> Counts:
        """The negatives flagged when this score is the threshold."""
        return self.negatives_above + self.negatives_tied


def steps(events: Flags, scores: Floats) -> Steps:
    """The rows of a sweep that AUC, average precision and the best threshold need.

    Only at a positive's score does a lower threshold gain anything. And since positives come first
    among equal scores, a positive's place in the order counts the negatives above it.

    >>> steps(np.array([True, False, True, False]), np.array([0.9, 0.6, 0.6, 0.1])).fp
    array([0, 1])
    """
    events, scores = sort_cases(events, scores)
    places = np.flatnonzero(events)
    thresholds, tp = cuts(scores[places])
    above = places[tp[:-1]] - tp[:-1]
    # Look up the end of a score's cases only if the case after its last positive shares it.
    score, caught = thresholds[1:], tp[1:]
    after = above + caught
    shared = np.flatnonzero(scores.take(after, mode="clip") == score)
    tied = np.zeros_like(above)
    tied[shared] = flagged_at(scores, score[shared]) - after[shared]
    return Steps(score, np.diff(tp), caught, above, tied)


def within_reach(scores: Floats, capacity: int) -> Any:
    """The only cases that a cut may flag if it flags at most `capacity`. Finding them needs no sort."""
    if capacity >= len(scores):
        return slice(None)
    return np.flatnonzero(scores > np.partition(scores, -1 - capacity)[-1 - capacity])


def contested(added: Floats, scores: Floats, gap: float) -> tuple[Any, float]:
    """The cases among which the best cut lies, and what flagging all those above them adds to the loss.

    Deal the scores into bands. No cut inside a band can do better than flagging the bands above it
    and only its gains. If that is still worse than the best edge between bands, the band is out.
    """
    top = float(scores.max())
    span = top - float(scores.min())
    if not 1e-300 < span < np.inf:
        return slice(None), 0.0
    band = ((top - scores) * (4 * len(scores) ** 0.5 / span)).astype(np.intp)
    edges = np.concatenate([[0], np.bincount(band, added).cumsum()])
    at_best = edges[:-1] + np.bincount(band, np.minimum(added, 0))
    first, last = np.flatnonzero(at_best <= edges.min() + 2 * gap)[[0, -1]]
    return np.flatnonzero((band >= first) & (band <= last)), edges[first]
