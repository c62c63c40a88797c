"""What makes drawn numbers believable, for a question's `suits` and `worth_dealing`."""

from srmlib import Confusion, roc_auc
from srmlib.problems.settings import Setting


def suits_counts(s: Setting, counts: dict[str, int], fp: int | None = None, fn: int | None = None) -> bool:
    """Whether a confusion matrix's share of positives, and any costs, suit the setting."""
    return s.allows(fp, fn, (counts["tp"] + counts["fn"]) / sum(counts.values()))


def suits_few_cases(s: Setting, y: list[int], fp: int | None = None, fn: int | None = None) -> bool:
    """The same for a handful of cases, which can by chance have twice the usual share of positives."""
    return s.allows(fp, fn, sum(y) / len(y) / 2)


def ranks_well(y: list[int], p: list[float]) -> bool:
    """Whether the model is clearly better than chance on these cases."""
    return roc_auc(y, p) >= 0.6


def points_beat_chance(points: list[list[float]]) -> bool:
    """The same for operating points, each a threshold, a sensitivity and a specificity."""
    return all(round(sensitivity + specificity, 2) >= 1.2 for _, sensitivity, specificity in points)


def counts_beat_chance(counts: dict[str, int]) -> bool:
    """The same for a confusion matrix."""
    table = Confusion(**counts)
    return table.sensitivity + table.specificity >= 1.2
