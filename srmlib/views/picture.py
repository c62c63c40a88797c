"""Panels as a still picture."""

import base64
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from srmlib.views.stage import Panel, Stage, add_axes
from srmlib.views.style import PANEL_SIZE, drawing

_DPI = 130
_SCREEN_DPI = 92
_CAPTION_LINE = 0.19  # inches
_CHARACTERS_PER_INCH = 13


@dataclass(frozen=True, repr=False)
class Picture:
    """Panels side by side, two to a row. It shows as a PNG, which even an untrusted notebook displays.

    `alt` says what the picture shows, for readers who cannot see it.
    """

    panels: Sequence[Panel]
    alt: str
    #: The cursor's stops and which one to show, for charts that have a cursor.
    stops: Sequence[float] = (0.5,)
    at: int = 0
    caption: str = ""
    #: Each panel's size in inches. A lone panel is wider by default.
    size: tuple[float, float] | None = None

    @cached_property
    def figure(self) -> Figure:
        """The matplotlib figure."""
        columns = min(2, len(self.panels))
        rows = -(-len(self.panels) // columns)
        width, height = size = self.size or (PANEL_SIZE if columns > 1 else (6.4, 3.5))
        wrap = int(_CHARACTERS_PER_INCH * width * columns)
        lines = [line for text in self.caption.splitlines() for line in textwrap.wrap(text, wrap)]
        footer = _CAPTION_LINE * (len(lines) + 0.6) if lines else 0
        with drawing():
            figure = Figure((width * columns, height * rows + footer), dpi=_DPI, facecolor="white")
            for position, panel in enumerate(self.panels):
                row, column = divmod(position, columns)
                ax = add_axes(figure, column * width, footer + (rows - 1 - row) * height, size)
                panel(Stage(ax, np.asarray(self.stops, dtype=float), self.at))
            figure.text(0.02, 0.06 / figure.get_figheight(), "\n".join(lines), va="bottom", linespacing=1.4)
        return figure

    def png(self) -> bytes:
        """The picture as a PNG file's bytes."""
        buffer = BytesIO()
        with drawing():
            self.figure.savefig(buffer, format="png", dpi=_DPI, metadata={"Software": None})
        return buffer.getvalue()

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        data = {"image/png": base64.b64encode(self.png()).decode(), "text/plain": self.alt}
        width = round(_SCREEN_DPI * self.figure.get_figwidth())
        return data, {"image/png": {"width": width, "alt": self.alt}}
