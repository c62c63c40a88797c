"""Lesson 7's plots: the precision-recall curve, and ROC curves compared by what they cost."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.confusion import Confusion, confusion
from srmlib.core.costs import Costs
from srmlib.core.formatting import fixed, money, percent
from srmlib.core.inputs import InputError
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.core.optimum import best_threshold
from srmlib.core.sweep import Sweep, sweep
from srmlib.views.charts import roc_frame
from srmlib.views.picture import Picture
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, MUTED, ORANGE, PANEL_SIZE

_LOOKS = ((BLUE, "-", "o"), (ORANGE, "--", "s"))


@chart
def precision_recall_curve(stage: Stage, title: str, curve: Sweep, at_stops: Sweep | None = None) -> None:
    """Precision against recall, with the level that guessing gives and a dot at the cursor's threshold."""
    stage.frame(title, Scale("Recall (sensitivity)"), Scale("Precision"))
    prevalence = curve[0].prevalence
    stage.ax.plot([0, 1], [prevalence] * 2, color=MUTED, linestyle=":", linewidth=1.2, clip_on=False)
    stage.ax.text(0.02, prevalence + 0.03, f"Guessing: {percent(prevalence)}", color=MUTED, size=8.5)
    stage.ax.plot(curve.sensitivity, curve.precision, color=BLUE, clip_on=False)
    if at_stops is not None:
        stage.marker(at_stops.sensitivity, at_stops.precision)


def precision_recall(y: ArrayLike, score: ArrayLike, *, positive: Any = None) -> Picture:
    """The precision-recall curve."""
    title = f"The average precision is {fixed(average_precision(y, score, positive=positive), 3)}"
    panel = precision_recall_curve(title, sweep(y, score, positive=positive))
    return Picture([panel], f"Precision against recall. {title}.", size=PANEL_SIZE)


@dataclass(frozen=True)
class _Rival:
    name: str
    curve: Sweep
    auc: float
    cheapest: Confusion
    loss: float


def compare_roc(
    y: ArrayLike, scores: Mapping[str, ArrayLike], costs: Costs, *, positive: Any = None
) -> Picture:
    """Two models' ROC curves, and a close-up with the iso-cost line through each one's cheapest point."""
    if len(scores) != len(_LOOKS):
        raise InputError(f'scores must name two models, as in {{"A": a, "B": b}}, but has {len(scores)}.')
    if costs.per_case:
        raise InputError("Iso-cost lines need single costs, not one for each case.")
    rivals = []
    for name, score in scores.items():
        best = best_threshold(y, score, costs, positive=positive)
        point = confusion(y, score, best.threshold, positive=positive)
        curve, auc = sweep(y, score, positive=positive), roc_auc(y, score, positive=positive)
        rivals.append(_Rival(name, curve, auc, point, best.loss))
    by_auc = _winner({rival.name: rival.auc for rival in rivals}, "has the higher AUC")
    by_loss = _winner({rival.name: -rival.loss for rival in rivals}, "reaches the cheaper iso-cost line")
    facts = " ".join(f"{r.name}: AUC {fixed(r.auc, 3)}, least loss {money(r.loss)}." for r in rivals)
    panels = [_whole_curves(by_auc, rivals), _close_up(by_loss, rivals, costs)]
    return Picture(panels, f"Two ROC curves, and a close-up with iso-cost lines. {facts}")


def _winner(merits: dict[str, float], claim: str) -> str:
    name = max(merits, key=merits.__getitem__) if len(set(merits.values())) > 1 else "Neither"
    return f"{name} {claim}"


@chart
def _whole_curves(stage: Stage, title: str, rivals: list[_Rival]) -> None:
    roc_frame(stage, title)
    for rival, (colour, dashes, _) in zip(rivals, _LOOKS, strict=True):
        label = f"{rival.name}: AUC {fixed(rival.auc, 3)}"
        stage.ax.plot(
            rival.curve.fpr, rival.curve.sensitivity, dashes, color=colour, label=label, clip_on=False
        )
    stage.ax.legend(loc="lower right")


@chart
def _close_up(stage: Stage, title: str, rivals: list[_Rival], costs: Costs) -> None:
    right = min(1, 3 * max(rival.cheapest.fpr for rival in rivals) + 0.02)
    bottom = max(0, min(rival.cheapest.sensitivity for rival in rivals) - 0.3)
    stage.frame(title, Scale("False-positive rate (close-up)", 0, right), Scale("Sensitivity", bottom, 1))
    ends = np.array([0, right])
    stage.ax.plot([], [], color=MUTED, linewidth=0.8, label="Iso-cost lines")
    for rival, (colour, dashes, shape) in zip(rivals, _LOOKS, strict=True):
        point = rival.cheapest
        slope = costs.extra_fp * rival.curve.negatives / (costs.extra_fn * rival.curve.positives)
        stage.ax.plot(rival.curve.fpr, rival.curve.sensitivity, dashes, color=colour)
        stage.ax.plot(ends, point.sensitivity + slope * (ends - point.fpr), color=colour, linewidth=0.8)
        label = f"{rival.name} at best: {money(rival.loss)}"
        stage.ax.plot(
            point.fpr, point.sensitivity, shape, color=colour, markersize=8, label=label, clip_on=False
        )
    stage.ax.legend(loc="lower right")
