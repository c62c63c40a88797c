"""Lesson 7: one model's scores, judged four ways as fraud gets rarer or more common."""

from functools import partial

import numpy as np

from srmlib.core.costs import Costs
from srmlib.core.formatting import fixed, money, percent
from srmlib.core.inputs import Counts, Floats
from srmlib.core.metrics import roc_auc
from srmlib.core.sweep import Sweep, sweep
from srmlib.data.rare_fraud import rare_fraud
from srmlib.views.charts import THRESHOLD_SCALE, roc_curve, sweep_at
from srmlib.views.explorer import Cursor, Explorer, Scene, slider, stop_text
from srmlib.views.ranking_plots import precision_recall_curve
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, MUTED

COSTS = Costs(fp=100, fn=3000)
_PER_MILLE = 1000


def rare_events() -> Explorer:
    """Change the prevalence: precision, accuracy and the loss all move, and the ROC curve does not."""
    y, score, _ = rare_fraud()
    corners = sweep(y, score, thresholds=[*score[y == 1], 0, 1])
    return Explorer(
        "One model's ROC curve, precision-recall curve, accuracy and loss, beside flagging nobody.",
        partial(_scene, y, score, corners, roc_auc(y, score)),
        Cursor(start=0.5),
        prevalence=slider("Prevalence of fraud", 0.01, 0.001, 0.5, 0.001),
    )


def with_prevalence(counts: Sweep, prevalence: float) -> Sweep:
    """Copy every positive, and every negative, until the positives are this share (to 0.001) of the cases."""
    share = round(prevalence * _PER_MILLE)
    up, down = share * counts.negatives, (_PER_MILLE - share) * counts.positives
    return Sweep(
        counts.thresholds, up * counts.tp, down * counts.fp, up * counts.positives, down * counts.negatives
    )


def _scene(y: Counts, score: Floats, corners: Sweep, auc: float, stops: Floats, prevalence: float) -> Scene:
    sample = sweep_at(y, score, stops)
    counts = with_prevalence(sample, prevalence)
    loss = counts.average_loss(COSTS)
    idle_accuracy = 1 - prevalence
    idle_loss = COSTS.population_loss(prevalence=prevalence, sensitivity=0, specificity=1)
    baseline = f"Flagging nobody has accuracy {percent(idle_accuracy)} and loses {money(idle_loss)}."
    columns = stops, counts.sensitivity, counts.precision, counts.accuracy, loss
    readout = [
        f"At t = {stop_text(t)}: recall {percent(recall)}, precision {percent(precision)}, "
        f"accuracy {percent(accuracy)}, loss {money(amount)} a claim. {baseline}"
        for t, recall, precision, accuracy, amount in np.column_stack(columns).tolist()
    ]
    panels = [
        roc_curve(f"The ROC curve stays put: AUC {fixed(auc, 3)}", corners, sample),
        precision_recall_curve(
            "Precision depends on prevalence", with_prevalence(corners, prevalence), counts
        ),
        _against_nobody(
            f"Accuracy is highest at t = {stop_text(stops[counts.accuracy.argmax()])}",
            Scale("Accuracy", 0, 1.1, percent),
            counts.accuracy,
            idle_accuracy,
        ),
        _against_nobody(
            f"The loss is lowest at t = {stop_text(stops[loss.argmin()])}",
            Scale.covering("Loss per claim", loss, money),
            loss,
            idle_loss,
        ),
    ]
    return Scene(panels, readout)


@chart
def _against_nobody(stage: Stage, title: str, scale: Scale, values: Floats, nobody: float) -> None:
    stage.frame(title, THRESHOLD_SCALE, scale)
    stage.ax.plot([0, 1], [nobody] * 2, color=MUTED, linestyle="--", linewidth=1.2)
    clearance = 0.025 * (scale.high - scale.low)
    across, side = (0.02, "left") if values[0] < nobody else (1, "right")
    stage.ax.text(across, nobody + clearance, "Flag nobody", color=MUTED, ha=side)
    stage.ax.plot(stage.stops, values, color=BLUE)
    stage.cursor()
    stage.marker(stage.stops, values)
