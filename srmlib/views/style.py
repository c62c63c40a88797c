"""The look of every chart."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from matplotlib import rcParams
from matplotlib.rcsetup import cycler

INK = "#1f2933"
MUTED = "#6b7580"
# Colour-blind-safe, and dark enough to use for text. Marker shape and labels carry the same news.
BLUE = "#0072b2"
ORANGE = "#bf6a00"
PURPLE = "#b0368a"
GREEN = "#00845f"
PALETTE = (MUTED, BLUE, ORANGE, PURPLE, GREEN)

CELL_COLOURS = {"tp": BLUE, "fp": ORANGE, "fn": PURPLE, "tn": GREEN}

#: Inches. Small enough that a panel's text is still readable across a phone.
PANEL_SIZE = (4.3, 3.2)
#: Inches of margin round a panel's axes: left, bottom, right, top. Fixed, as automatic layout is slow.
MARGINS = (0.85, 0.52, 0.2, 0.36)

_RC: dict[Any, Any] = {
    "font.family": "DejaVu Sans",
    "font.size": 9.5,
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign is money
    "axes.edgecolor": MUTED,
    "axes.facecolor": "none",
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.grid": False,
    "axes.prop_cycle": cycler(color=[BLUE]),  # a colour never depends on what was drawn before
    "image.aspect": "auto",
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "lines.linewidth": 2,
    "lines.color": INK,
    "legend.frameon": False,
    "svg.fonttype": "none",  # real text, which the browser can swap and a screen reader can read
}

_ONE_AT_A_TIME = threading.RLock()


@contextmanager
def drawing() -> Iterator[None]:
    """Apply the look. matplotlib's settings are global, and widget callbacks may run on another thread."""
    with _ONE_AT_A_TIME:
        before = {key: rcParams[key] for key in _RC}  # rc_context copies every setting, which is slow
        rcParams.update(_RC)
        try:
            yield
        finally:
            rcParams.update(before)
