"""Put cases in order of score: the one place where speed is bought with a trick."""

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
