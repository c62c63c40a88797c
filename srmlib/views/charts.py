"""Charts that several lessons share. Per-stop arguments have one entry for each stop of the cursor."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from srmlib.core.calibration import Reliability
from srmlib.core.costs import Costs
from srmlib.core.formatting import fixed, money, probability
from srmlib.core.inputs import Floats
from srmlib.core.sweep import Sweep, sweep
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, CELL_COLOURS, MUTED, ORANGE, PURPLE

THRESHOLD_SCALE = Scale("Threshold t")
#: Each cell's (column, row). Passed is on the left and flagged on the right, as on the strip of cases.
CELL_PLACES = {"fn": (0, 1), "tp": (1, 1), "tn": (0, 0), "fp": (1, 0)}
CELL_NAMES = {"fn": "FN: misses", "tp": "TP: caught", "tn": "TN: cleared", "fp": "FP: false alarms"}


def sweep_at(y: ArrayLike, score: ArrayLike, stops: Floats, positive: Any = None) -> Sweep:
    """The counts at each stop, in the stops' own ascending order."""
    curve = sweep(y, score, thresholds=stops, positive=positive)
    return replace(curve, thresholds=stops, tp=curve.tp[::-1], fp=curve.fp[::-1])


def reference_line(stage: Stage, x: float, label: str, height: float = 0.95) -> None:
    """A dashed vertical line, labelled on whichever side has room, `height` of the way up."""
    low, high = stage.ax.get_xlim()
    stage.ax.plot([x, x], stage.ax.get_ylim(), color=MUTED, linestyle="--", linewidth=1.2)
    text, side = (f" {label}", "left") if x < low + 0.62 * (high - low) else (f"{label} ", "right")
    stage.ax.text(x, height, text, ha=side, transform=stage.ax.get_xaxis_transform())


@chart
def case_strip(stage: Stage, y: ArrayLike, p: ArrayLike, classes: tuple[str, str], names: str = "") -> None:
    """Each case as a mark at its probability: a dot if the decision is right, a cross if it is an error."""
    events, p = np.asarray(y, dtype=bool), np.asarray(p, dtype=float)
    rows = Scale("", 0, 2, named=((1.5, classes[0]), (0.5, classes[1])))
    stage.frame("Cases at or right of the line are flagged", Scale("Probability p", -0.02, 1.02), rows)
    stage.ax.plot([-0.02, 1.02], [1, 1], color=MUTED, linewidth=0.6)
    height = np.empty(len(p))
    for row in (0, 1):  # stagger neighbours so that none hides another
        members = np.flatnonzero(events == row)
        height[members[np.argsort(p[members])]] = row + 0.22 + 0.21 * (np.arange(len(members)) % 3)
    flagged = p >= stage.stops[:, None]
    for cell, (column, row) in CELL_PLACES.items():
        own, colour = events == row, CELL_COLOURS[cell]
        shown = flagged[:, own] == column
        marker = "o" if column == row else "X"
        stage.dots(p[own], height[own], shown, marker=marker, color=colour, markersize=8, markeredgewidth=0)
        counts = [f"{cell.upper()} {count}" for count in shown.sum(axis=1)]
        stage.text(column, row + 0.86, counts, color=colour, weight="bold", ha=("left", "right")[column])
    for name, x, level in zip(names, p, height, strict=False):
        stage.ax.text(x, level - 0.17, name, ha="center", size=8.5)
    stage.cursor()


@chart
def confusion_matrix(
    stage: Stage, counts: Sweep, classes: tuple[str, str] = ("Positive", "Negative"), title: str = ""
) -> None:
    """The four counts at each stop, with each row's rate."""
    stage.frame(title or "Every case lands in one of four cells")
    left, bottom, width, height = 0.03, 0.06, 0.48, 0.41
    for cell, (column, row) in CELL_PLACES.items():
        x, y, colour = left + column * width, bottom + row * height, CELL_COLOURS[cell]
        stage.ax.add_patch(Rectangle((x, y), width - 0.015, height - 0.02, color=colour, alpha=0.13))
        stage.ax.text(x + width / 2, y + 0.28, CELL_NAMES[cell], ha="center", color=colour, weight="bold")
        texts = [f"{count:,}" for count in getattr(counts, cell).tolist()]
        stage.text(x + width / 2, y + 0.09, texts, ha="center", size=17)
    for position, (decision, outcome) in enumerate(zip(("Passed", "Flagged"), classes, strict=True)):
        stage.ax.text(left + (position + 0.5) * width, 0.9, decision, ha="center")
        stage.ax.text(left - 0.03, bottom + (1.43 - position) * height, outcome, ha="right")
    for line, name, right, row_total, shares in (
        (-0.05, "Sensitivity", counts.tp, counts.positives, counts.sensitivity),
        (-0.15, "Specificity", counts.tn, counts.negatives, counts.specificity),
    ):
        pairs = zip(right.tolist(), shares.tolist(), strict=True)
        stage.text(
            left, line, [f"{name} = {top:,}/{row_total:,} = {fixed(share, 2)}" for top, share in pairs]
        )


@chart
def loss_against_threshold(
    stage: Stage,
    title: str,
    thresholds: Floats,
    loss: Floats,
    *,
    label: str = "Total loss",
    show: Callable[[float], str] = money,
    references: Mapping[str, float] | None = None,
    x: Scale = THRESHOLD_SCALE,
    cursor: bool = True,
) -> None:
    """A loss curve over ascending thresholds, each value holding back to the threshold before it."""
    stage.frame(title, x, Scale.covering(label, loss, show))
    stage.ax.plot(thresholds, loss, color=BLUE, drawstyle="steps-pre")
    for position, (text, threshold) in enumerate((references or {}).items()):
        reference_line(stage, threshold, text, 0.95 - 0.08 * position)
    if cursor:
        stage.cursor()
        stage.marker(stage.stops, loss[np.searchsorted(thresholds, stage.stops).clip(max=len(loss) - 1)])


@chart
def rates_against_threshold(
    stage: Stage,
    thresholds: Floats,
    sensitivity: Floats,
    specificity: Floats,
    *,
    x: Scale = THRESHOLD_SCALE,
    cursor: bool = False,
) -> None:
    """Sensitivity and specificity over ascending thresholds."""
    stage.frame("Sensitivity trades against specificity", x, Scale("Rate", 0, 1.12))
    for name, rate, cell, dashes, across, side in (
        ("Sensitivity", sensitivity, "tp", "-", 0.02, "left"),
        ("Specificity", specificity, "tn", "--", 0.98, "right"),
    ):
        colour = CELL_COLOURS[cell]
        stage.ax.plot(thresholds, rate, color=colour, linestyle=dashes, drawstyle="steps-pre", clip_on=False)
        stage.ax.text(x.low + across * (x.high - x.low), 1.04, name, color=colour, weight="bold", ha=side)
        if cursor:
            stage.marker(thresholds, rate, color=colour)
    if cursor:
        stage.cursor(top=1)


@chart
def crossing_lines(stage: Stage, costs: Costs, p: float | None = None, *, cursor: bool = False) -> None:
    """The expected cost of each action against p, with one case's two costs marked."""
    ends = np.array([0.0, 1.0])
    flag, pass_ = costs.if_positive(ends), costs.if_negative(ends)
    scale = Scale.covering("Expected cost", [flag, pass_], money)
    stage.frame("Flagging is cheaper right of the crossing", Scale("Probability p"), scale)
    lift = 0.035 * (scale.high - scale.low)
    for line, colour, dashes in ((flag, ORANGE, "-"), (pass_, PURPLE, "-.")):
        stage.ax.plot(ends, line, color=colour, linestyle=dashes)
        if p is not None:
            stage.ax.plot(p, np.interp(p, ends, line), "o", color=colour, clip_on=False)
    stage.ax.text(0.02, flag.max() + lift, "Flag", color=ORANGE, weight="bold")
    stage.ax.text(0.98, pass_.max() + lift, "Pass", color=PURPLE, weight="bold", ha="right")
    # With a cursor, finding t* is the reader's job.
    reference_line(stage, costs.threshold, "crossing" if cursor else f"t* = {probability(costs.threshold)}")
    if cursor:
        stage.cursor()


def roc_frame(stage: Stage, title: str) -> None:
    """The axes of a ROC plot, with the diagonal that guessing would give."""
    stage.frame(title, Scale("False-positive rate"), Scale("Sensitivity"))
    stage.ax.plot([0, 1], [0, 1], color=MUTED, linestyle=":", linewidth=1)


@chart
def roc_curve(stage: Stage, title: str, curve: Sweep, at_stops: Sweep | None = None) -> None:
    """The ROC curve, with a dot at the cursor's operating point."""
    roc_frame(stage, title)
    stage.ax.plot(curve.fpr, curve.sensitivity, color=BLUE, clip_on=False)
    if at_stops is not None:
        stage.marker(at_stops.fpr, at_stops.sensitivity)


@chart
def reliability_diagram(stage: Stage, title: str, table: Reliability, *, chance: bool = False) -> None:
    """The observed event rate against the mean stated probability, band by band.

    `chance` zooms to the bands, and shows the range that chance allows each one.
    """
    margin = 2 * np.sqrt(table.predicted * (1 - table.predicted) / table.cases)
    low, high = (table.predicted - margin).clip(min=0), (table.predicted + margin).clip(max=1)
    top = min(1, Scale.covering("", [high, table.observed]).high) if chance else 1
    stage.frame(title, Scale("Stated probability", 0, top), Scale("Observed event rate", 0, top))
    stage.ax.plot([0, top], [0, top], color=MUTED, linestyle=":", linewidth=1.2)
    note = "Dotted line: perfect calibration"
    if chance:
        stage.ax.vlines(table.predicted, low, high, color=MUTED, alpha=0.35, linewidth=7)
        note = "Grey bars: where a calibrated\ngroup lands 19 times in 20"
    stage.ax.text(0.98 * top, 0.03 * top, note, ha="right", color=MUTED, size=8.5)
    stage.ax.plot(table.predicted, table.observed, "o" if chance else "o-", color=BLUE, ms=5, clip_on=False)
