"""Lesson 3: a threshold and two costs, judged on ten claims whose outcomes are known."""

from srmlib.core.costs import Costs
from srmlib.core.formatting import money, probability
from srmlib.core.inputs import Floats
from srmlib.data.examples import ten_claims
from srmlib.views.charts import (
    case_strip,
    confusion_matrix,
    loss_against_threshold,
    rates_against_threshold,
    sweep_at,
)
from srmlib.views.controls import cost_sliders
from srmlib.views.explorer import Cursor, Explorer, Scene, stop_text
from srmlib.views.explorers.decision_rule import CLASSES


def outcomes() -> Explorer:
    """Move the threshold and the costs, and watch the matrix, the rates and the loss."""
    alt = "Ten claims cut by a threshold: their total loss, their confusion matrix and their rates."
    costs = cost_sliders(600, 2400, site_fp=[300, 1200, 2400], site_fn=[600, 1200, 4800])
    return Explorer(alt, _scene, Cursor(start=0.2), **costs)


def _scene(stops: Floats, fp: float, fn: float) -> Scene:
    (y, p), costs = ten_claims(), Costs(fp=fp, fn=fn)
    counts = sweep_at(y, p, stops)
    loss = counts.loss(costs)
    sums = {
        (alarms, misses): f"{alarms} FP × {money(fp)} + {misses} FN × {money(fn)} = {money(total)}, "
        f"or {money(total / len(y))} a claim."
        for alarms, misses, total in set(
            zip(counts.fp.tolist(), counts.fn.tolist(), loss.tolist(), strict=True)
        )
    }
    readout = [
        f"At t = {stop_text(t)} the loss is {sums[alarms, misses]}"
        for t, alarms, misses in zip(stops, counts.fp, counts.fn, strict=True)
    ]
    star = {f"t* = {probability(costs.threshold)}": costs.threshold}
    panels = [
        loss_against_threshold("The total loss on these ten claims", stops, loss, references=star),
        case_strip(y, p, CLASSES, "ABCDEFGHIJ"),
        confusion_matrix(counts, CLASSES),
        rates_against_threshold(stops, counts.sensitivity, counts.specificity, cursor=True),
    ]
    return Scene(panels, readout)
