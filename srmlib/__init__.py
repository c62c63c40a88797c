"""Choose classification thresholds when errors cost different amounts."""

from typing import TYPE_CHECKING, Any

from srmlib.core.bootstrap import Interval, bootstrap_difference, bootstrap_loss, bootstrap_threshold
from srmlib.core.calibration import Reliability, brier_score, correct_base_rate, reliability
from srmlib.core.confusion import Confusion, confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import money
from srmlib.core.inputs import InputError
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.core.optimum import BestThreshold, LossCurve, best_threshold, loss_curve
from srmlib.core.sweep import Sweep, grid, sweep

if TYPE_CHECKING:
    from srmlib.analysis.result import Analysis
    from srmlib.study.handles import CodingExercise, Question, Summary, WrittenExercise

__all__ = [
    "BestThreshold",
    "Confusion",
    "Costs",
    "InputError",
    "Interval",
    "LossCurve",
    "Reliability",
    "Sweep",
    "analyze",
    "average_precision",
    "best_threshold",
    "bootstrap_difference",
    "bootstrap_loss",
    "bootstrap_threshold",
    "brier_score",
    "coding",
    "confusion",
    "correct_base_rate",
    "families",
    "grid",
    "loss_curve",
    "money",
    "problem",
    "reliability",
    "roc_auc",
    "summary",
    "sweep",
    "written",
]


# These import late, so that `import srmlib` loads numpy only.
def problem(name: str, seed: int | None = None) -> "Question":
    """A question with answer boxes: a fixed one such as "cyu-1", or a family's variant for a seed."""
    from srmlib.study.handles import Question

    return Question(name, seed)


def coding(name: str) -> "CodingExercise":
    """An exercise in which you write a function and have it checked."""
    from srmlib.study.handles import CodingExercise

    return CodingExercise(name)


def written(name: str) -> "WrittenExercise":
    """A written task, which you score yourself against a model answer and a rubric."""
    from srmlib.study.handles import WrittenExercise

    return WrittenExercise(name)


def summary() -> "Summary":
    """What is left to do among the questions on this sheet."""
    from srmlib.study.handles import Summary

    return Summary()


def analyze(y: Any, score: Any, costs: Costs, **options: Any) -> "Analysis":
    """Recommend a threshold for your own scores, as `srmlib analyze` does.

    The options are those of `srmlib.analysis.analyze.analyze`.
    """
    from srmlib.analysis import analyze

    return analyze.analyze(y, score, costs, **options)


def families() -> list[str]:
    """The ids of the problem families that take a seed."""
    from srmlib.problems.bank import BANK

    return list(BANK.families)
