"""Charts that only the analysis needs."""

from collections.abc import Callable, Mapping

import numpy as np

from srmlib.core.calibration import Reliability
from srmlib.core.formatting import percent
from srmlib.core.inputs import Floats
from srmlib.views.charts import reference_line
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, MUTED

_HISTOGRAM_BARS = 50


@chart
def calibration_groups(stage: Stage, title: str, groups: Reliability) -> None:
    """The reliability diagram, zoomed to the groups, with the range that chance allows each one."""
    chance = 2 * np.sqrt(groups.predicted * (1 - groups.predicted) / groups.cases)
    low, high = (groups.predicted - chance).clip(min=0), (groups.predicted + chance).clip(max=1)
    top = min(1, Scale.covering("", [high, groups.observed]).high)
    stage.frame(title, Scale("Stated probability", 0, top), Scale("Observed event rate", 0, top))
    stage.ax.plot([0, top], [0, top], color=MUTED, linestyle=":", linewidth=1.2)
    stage.ax.vlines(groups.predicted, low, high, color=MUTED, alpha=0.35, linewidth=7)
    stage.ax.plot(groups.predicted, groups.observed, "o", color=BLUE, markersize=5, clip_on=False)
    note = "Grey bars: where a calibrated\ngroup lands 19 times in 20"
    stage.ax.text(0.98 * top, 0.03 * top, note, ha="right", color=MUTED, size=8.5)


@chart
def extra_losses(stage: Stage, title: str, gaps: Mapping[str, Floats], show: Callable[[float], str]) -> None:
    """Each rule's loss per case beyond the recommended rule's: (low, estimate, high) by name."""
    across = Scale.covering("Extra loss per case, with 95% interval", list(gaps.values()), show)
    stage.frame(title, across, Scale("", 0, len(gaps), named=()))
    stage.ax.plot([0, 0], [0, len(gaps)], color=MUTED, linestyle="--", linewidth=1.2)
    for level, (name, (low, estimate, high)) in enumerate(reversed(list(gaps.items()))):
        stage.ax.plot([low, high], [level + 0.3] * 2, color=BLUE)
        stage.ax.plot(estimate, level + 0.3, "o", color=BLUE, clip_on=False)
        on_the_left = estimate < (across.low + across.high) / 2
        x, side = (max(low, 0), "left") if on_the_left else (high, "right")
        stage.ax.text(x, level + 0.5, f" {name}", ha=side)


@chart
def resampled_thresholds(
    stage: Stage, title: str, samples: Floats, axis: Scale, references: Mapping[str, float]
) -> None:
    """A histogram of the best threshold over resamples."""
    finite = samples[np.isfinite(samples)]
    counts, edges = np.histogram(finite, _HISTOGRAM_BARS, (axis.low, axis.high))
    shares = counts / len(samples)
    stage.frame(title, axis, Scale("Share of resamples", 0, min(1.3 * shares.max() or 1, 1.15), percent))
    stage.ax.stairs(shares, edges, fill=True, color=BLUE)
    for text, threshold in references.items():
        reference_line(stage, threshold, text)
    if len(finite) < len(samples):
        nobody = f"Flag nobody: {percent(1 - len(finite) / len(samples), 1)}"
        stage.ax.text(0.98, 0.85, nobody, ha="right", transform=stage.ax.transAxes)
