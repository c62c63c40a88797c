"""Lesson 9's plots of how much a profit owes to luck."""

import numpy as np
import pandas as pd

from srmlib.core.bootstrap import Interval
from srmlib.core.formatting import fixed, number, percent
from srmlib.core.inputs import InputError
from srmlib.views.charts import reference_line
from srmlib.views.picture import Picture
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, INK, MUTED

_BACKING = {"facecolor": "white", "edgecolor": "none", "pad": 1}


def split_profits(profits: pd.DataFrame) -> Picture:
    """A dot for each split and a bar for the mean, in one row for each column of `repeat_splits`."""
    means = profits.mean()
    title = f"“{means.idxmax()}” looks best over {len(profits)} splits"
    listed = "; ".join(f"{rule}, {fixed(mean, 0)}" for rule, mean in means.items())
    return Picture(
        [_strips(title, profits)], f"Each rule's test profit in every split. Means: {listed}.", size=(7, 4)
    )


@chart
def _strips(stage: Stage, title: str, profits: pd.DataFrame) -> None:
    across = Scale.covering(
        "Test profit, in units of amount (a dot is a split, a bar is the mean)", profits.to_numpy()
    )
    stage.frame(title, across, Scale("", 0, profits.shape[1], named=()))
    stage.ax.plot([0, 0], stage.ax.get_ylim(), color=MUTED, linestyle=":", linewidth=1)
    for row, rule in enumerate(reversed(profits.columns)):
        heights, mean = row + np.linspace(0.14, 0.54, len(profits)), profits[rule].mean()
        stage.ax.plot(profits[rule], heights, "o", color=BLUE, markersize=4, alpha=0.55, markeredgewidth=0)
        stage.ax.plot([mean, mean], [row + 0.08, row + 0.6], color=INK)
        stage.ax.text(mean, row + 0.68, f"{rule} (mean {fixed(mean, 0)})", ha="center", bbox=_BACKING)


def resamples(interval: Interval, label: str = "Difference") -> Picture:
    """A histogram of a bootstrapped difference, with its interval and zero marked."""
    if not np.isfinite(interval.samples).all():
        raise InputError(
            "Some resamples are infinite, so they have no histogram. Plot a loss or a difference."
        )
    verdict = "includes" if interval.low <= 0 <= interval.high else "excludes"
    title = f"The {percent(interval.level)} interval {verdict} zero"
    return Picture([_histogram(title, interval, label)], f"{label}, over bootstrap resamples. {title}.")


@chart
def _histogram(stage: Stage, title: str, interval: Interval, label: str) -> None:
    counts, edges = np.histogram(interval.samples, bins=40)
    scale = Scale.covering("Resamples", 1.15 * counts)
    stage.frame(title, Scale.covering(label, edges), scale)
    stage.ax.stairs(counts, edges, fill=True, color=BLUE, alpha=0.45)
    reference_line(stage, 0, "no difference")
    height = 0.86 * scale.high
    stage.ax.plot([interval.low, interval.high], [height] * 2, color=INK, marker="|", markersize=9)
    stage.ax.plot(interval.estimate, height, "o", color=INK)
    stage.ax.text(interval.high, height, f"  {percent(interval.level)} interval", va="center")
    stage.ax.text(interval.estimate, 0.79 * scale.high, f"observed {number(interval.estimate, 0)}")
