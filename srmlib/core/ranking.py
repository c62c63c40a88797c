"""Put cases in order of score: the one place where speed is bought with a trick."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from srmlib.core.inputs import Counts, Flags, Floats


def _sort_with_tags(scores: Floats, tags: NDArray[Any], bits: int) -> tuple[NDArray[Any], Floats]:
    """Sort scores from high to low, each taking along an unsigned tag of this many bits.

    The plain way, `np.argsort(-scores)`, is several times slower than sorting bare numbers. But the
    64 bits of a non-negative float sort as the float does, and its sign bit is spare. So shift the
    bits left, write the tag at the low end, sort, and take the two apart. A one-bit tag fits in the
    spare place; a wider one overwrites the score's last digits. Among equals, high tags come first.
    """
    mask = (1 << bits) - 1
    if scores.min(initial=0) < 0:
        below = scores < 0
        high_tags, high = _sort_with_tags(scores[~below], tags[~below], bits)
        low_tags, low = _sort_with_tags(-scores[below], mask - tags[below], bits)
        return np.concatenate([high_tags, mask - low_tags[::-1]]), np.concatenate([high, -low[::-1]])
    keys = scores.view(np.uint64) << 1
    if bits > 1:
        keys &= ~np.uint64(mask)
    keys |= tags
    np.invert(keys, out=keys).sort()  # inverted bits sort from high to low
    np.invert(keys, out=keys)
    sorted_tags = keys.astype(tags.dtype) & mask
    keys >>= 1
    return sorted_tags, keys.view(np.float64)


def sort_cases(events: Flags, scores: Floats) -> tuple[Flags, Floats]:
    """Outcomes and scores together, highest score first, and positives first among equal scores.

    >>> sort_cases(np.array([False, True, True]), np.array([0.2, -1.5, 0.7]))
    (array([ True, False,  True]), array([ 0.7,  0.2, -1.5]))
    """
    sorted_events, sorted_scores = _sort_with_tags(scores, events.view(np.uint8), 1)
    return sorted_events.view(bool), sorted_scores


def sort_values(values: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """A value for each case and the scores together, highest score first.

    >>> sort_values(np.array([10.0, 20.0]), np.array([0.2, 0.7]))
    (array([20., 10.]), array([0.7, 0.2]))
    """
    positions = np.arange(len(scores), dtype=np.min_scalar_type(len(scores)))
    order = _sort_with_tags(scores, positions, len(scores).bit_length())[0].astype(np.intp)
    values, scores = values[order], scores[order]
    if (scores[1:] > scores[:-1]).any():
        # Scores that differ only in the overwritten digits. A merge sort mends near-order quickly.
        order = np.argsort(-scores, kind="stable")
        values, scores = values[order], scores[order]
    return values, scores


def cuts(sorted_scores: Floats) -> tuple[Floats, Counts]:
    """Every threshold that gives a different rule, from inf down, and how many cases each flags.

    >>> cuts(np.array([0.9, 0.6, 0.6, 0.2]))
    (array([inf, 0.9, 0.6, 0.2]), array([0, 1, 3, 4]))
    """
    is_cut = np.ones(len(sorted_scores) + 1, dtype=bool)
    np.not_equal(sorted_scores[1:], sorted_scores[:-1], out=is_cut[1:-1])
    flagged = np.flatnonzero(is_cut)
    thresholds = np.empty(len(flagged))
    thresholds[0] = np.inf
    sorted_scores.take(flagged[:-1], out=thresholds[1:], mode="clip")  # "clip" spares a temporary copy
    return thresholds, flagged


def flagged_at(sorted_scores: Floats, thresholds: Floats) -> Counts:
    """How many cases have a score at or above each threshold."""
    return len(sorted_scores) - np.searchsorted(sorted_scores[::-1], thresholds)
