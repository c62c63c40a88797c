"""What a chart draws on: matplotlib axes, plus the marks that depend on where the cursor is.

A chart gives such a mark its state at every stop of the cursor. A still shows one stop; a live
explorer sends the whole table to the browser, which only looks things up in it.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Concatenate, ParamSpec

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator
from numpy.typing import ArrayLike

from srmlib.core.formatting import number
from srmlib.core.inputs import Floats
from srmlib.views.style import INK, MARGINS

P = ParamSpec("P")


@dataclass(frozen=True)
class Scale:
    """An axis: its label with units, its range, and how its ticks are written or named."""

    label: str = ""
    low: float = 0
    high: float = 1
    show: Callable[[float], str] = number
    #: (position, text) pairs to use instead of evenly spaced numbers.
    named: tuple[tuple[float, str], ...] | None = None

    @classmethod
    def covering(cls, label: str, values: ArrayLike, show: Callable[[float], str] = number) -> "Scale":
        """A scale with round ends that takes in zero and all the values, with headroom for labels."""
        low, high = np.nanmin(values, initial=0), np.nanmax(values, initial=0)
        ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, (high + 0.1 * (high - low)) or 1)
        return cls(label, float(ticks[0]), float(ticks[-1]), show)


@dataclass
class Stage:
    """Axes to draw on, the cursor's stops (ascending), and the index of the stop being drawn."""

    ax: Axes
    stops: Floats
    at: int = 0
    #: A still leaves out what is hidden at its stop; the browser needs all of it.
    live: bool = False
    title: str = ""
    #: The x and y scales, or None for a panel with no axes.
    scales: tuple[Scale, Scale] | None = None
    #: For each live mark, by its id: what changes, and its value at every stop.
    table: dict[str, dict[str, Any]] = field(default_factory=dict)
    #: Where along the x axis each stop lies, if this panel can be dragged.
    handles: Floats | None = None

    def frame(self, title: str, x: Scale | None = None, y: Scale | None = None) -> None:
        """Call this first. With no scales there are no axes, and 0 to 1 spans the usual plot area."""
        self.title, self.scales = title, (x, y) if x and y else None
        self.draw_axes(*self.scales or (Scale(), Scale()))
        self.ax.text(0.5, 1.05, title, transform=self.ax.transAxes, ha="center", weight="bold", size=9.5)

    def draw_axes(self, x: Scale, y: Scale) -> None:
        """Before the chart draws, so that whatever it then does to the Axes stands."""
        apply_scales(self.ax, x, y)
        if self.scales is None:
            self.ax.set_axis_off()

    def cursor(self, x: ArrayLike | None = None, top: float | None = None) -> None:
        """A vertical line that can be dragged, at the stops themselves or at `x` for each stop."""
        self.handles = self.stops if x is None else np.asarray(x, dtype=float)
        style: dict[str, Any] = {"color": INK, "clip_on": False, "zorder": 4, "linewidth": 1.3}
        here = self.handles[self.at]
        low, high = self.ax.get_ylim()
        gid = self._move(self.handles, 0, self.at)
        self.ax.plot([here, here], [low, top or high], marker="D", markevery=[0], gid=gid, **style)

    def marker(self, x: ArrayLike, y: ArrayLike, **style: Any) -> None:
        """A dot at (x, y) for each stop. It vanishes where either is NaN."""
        x, y = np.broadcast_arrays(x, y, self.stops)[:2]
        look: dict[str, Any] = {"marker": "o", "markersize": 8, "color": INK, "clip_on": False, "zorder": 5}
        drawn = self.at if np.isfinite(x[self.at] + y[self.at]) else int(np.isfinite(x + y).argmax())
        visible = self.live or drawn == self.at
        self.ax.plot(x[drawn], y[drawn], visible=visible, gid=self._move(x, y, drawn), **look | style)

    def text(self, x: float, y: float, texts: Sequence[str], **style: Any) -> None:
        """One line of text that has a wording for each stop."""
        # The browser fills in a live one, and matplotlib would leave out an empty text.
        self.ax.text(
            x, y, "\xa0" if self.live else texts[self.at], gid=self._register(text=list(texts)), **style
        )

    def dots(self, x: ArrayLike, y: ArrayLike, shown: ArrayLike, **style: Any) -> None:
        """Dots that come and go: `shown` has a row for each stop and a column for each dot."""
        shown = np.asarray(shown, dtype=bool)
        gid = self._register(shown=[row.tobytes().decode() for row in shown.astype(np.uint8) + ord("0")])
        now = None if self.live else np.flatnonzero(shown[self.at]).tolist()
        self.ax.plot(x, y, linestyle="none", markevery=now, clip_on=False, zorder=3, gid=gid, **style)

    def _move(self, x: ArrayLike, y: ArrayLike, drawn: int) -> str:
        points = self.ax.transData.transform(np.column_stack(np.broadcast_arrays(x, y)))
        shifts = ((points - points[drawn]) * [1, -1]).round(1).tolist()
        return self._register(shift=[None if math.isnan(dx + dy) else [dx, dy] for dx, dy in shifts])

    def _register(self, **change: Any) -> str:
        name = f"live-{len(self.table)}"
        self.table[name] = change
        return name


#: A chart with its data, waiting for a stage.
Panel = Callable[[Stage], None]


def chart(draw: Callable[Concatenate[Stage, P], None]) -> Callable[P, Panel]:
    """Turn `draw(stage, ...)` into a function of the data alone that returns a Panel."""
    return lambda *args, **kwargs: lambda stage: draw(stage, *args, **kwargs)


def add_axes(figure: Figure, left: float, bottom: float, size: tuple[float, float]) -> Axes:
    """Axes for a panel of this size whose corner is at (left, bottom), all in inches."""
    width, height = figure.get_size_inches()
    before, below, after, above = MARGINS
    inner = (size[0] - before - after) / width, (size[1] - below - above) / height
    return figure.add_axes(((left + before) / width, (bottom + below) / height, *inner))


def apply_scales(ax: Axes, x: Scale, y: Scale) -> None:
    """Draw the axes' lines, ticks and labels."""
    ax.set(xlim=(x.low, x.high), ylim=(y.low, y.high))
    for axis, scale in ((ax.xaxis, x), (ax.yaxis, y)):
        axis.set_label_text(scale.label)
        if scale.named is None:
            axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
            axis.set_major_formatter(FuncFormatter(partial(_tick, scale)))
        else:
            axis.set_ticks([position for position, _ in scale.named], [text for _, text in scale.named])
    # Placing the labels by hand saves matplotlib from measuring every tick first.
    width, height = ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi
    ax.xaxis.set_label_coords(0.5, -0.3 / height)
    ax.yaxis.set_label_coords(-(MARGINS[0] - 0.17) / width, 0.5)


def _tick(scale: Scale, value: float, _position: int) -> str:
    """Large values are shortened, as in $20k, to fit the margin."""
    largest = max(abs(scale.low), abs(scale.high))
    for unit, suffix in ((1e9, "bn"), (1e6, "m"), (1e3, "k")):
        if value and largest >= 10 * unit:
            return scale.show(value / unit) + suffix
    return scale.show(value)
