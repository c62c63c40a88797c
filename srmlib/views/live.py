"""Panels as SVG for a live explorer, redrawn as little as possible.

A panel is two layers. Its axes are slow to draw and seldom change, so they are cached; its marks are
quick, and are drawn again whenever their data changes.
"""

import pickle
import re
from functools import cache, lru_cache
from io import StringIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.textpath import text_to_path

from srmlib.core.inputs import Floats
from srmlib.views.stage import Panel, Scale, Stage, add_axes, apply_scales
from srmlib.views.style import INK, PALETTE, PANEL_SIZE, drawing

_POINTS_PER_INCH = 72
WIDTH, HEIGHT = (inches * _POINTS_PER_INCH for inches in PANEL_SIZE)


class _Renderer(RendererSVG):
    """matplotlib remembers a text's size only for one renderer, and each drawing needs a new one."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)


_text_size = lru_cache(maxsize=4096)(text_to_path.get_text_width_height_descent)


class LivePanel:
    """One place in an explorer, which remembers what it last drew."""

    def __init__(self) -> None:
        self._key: object = None
        self._drawn: dict[str, Any] = {}

    def render(self, panel: Panel, stops: Floats) -> dict[str, Any]:
        """The panel's SVG, its title, its table of live marks, and each stop's x if it can be dragged."""
        draw, *data = panel.args
        key = draw, pickle.dumps((data, stops))
        if key != self._key:
            with drawing():
                self._key, self._drawn = key, _render(panel, stops)
        return self._drawn


def _render(panel: Panel, stops: Floats) -> dict[str, Any]:
    ax = _canvas("marks")
    ax.set_axis_off()
    stage = Stage(ax, stops)
    try:
        panel(stage)
        for mark in ax.lines:
            _show_whole(mark, stage)
        marks = _svg(ax)
    finally:
        for artist in (*ax.lines, *ax.texts, *ax.patches, *ax.collections, *filter(None, [ax.get_legend()])):
            artist.remove()
    handles = None
    if stage.handles is not None:
        handles = ax.transData.transform(np.column_stack([stage.handles] * 2))[:, 0].round(2).tolist()
    layers = _axes_layer(stage.scales) + marks
    svg = f'<svg viewBox="0 0 {WIDTH:g} {HEIGHT:g}">{layers}</svg>'
    return {"svg": svg, "title": stage.title, "table": stage.table, "handles": handles}


def _show_whole(mark: Line2D, stage: Stage) -> None:
    """A still leaves out what is hidden at its stop; the browser needs all of it."""
    change = stage.table.get(mark.get_gid() or "")
    if change:
        mark.set_visible(True)
        if "shown" in change:
            mark.set_markevery(None)


@lru_cache(maxsize=256)
def _axes_layer(scales: tuple[Scale, Scale] | None) -> str:
    if scales is None:
        return ""
    ax = _canvas("axes")
    apply_scales(ax, scales)
    return _svg(ax)


@cache
def _canvas(_layer: str) -> Axes:
    """Making axes costs more than drawing on them, so every panel shares these."""
    return add_axes(Figure(PANEL_SIZE, dpi=_POINTS_PER_INCH), 0, 0, PANEL_SIZE)


def _svg(ax: Axes) -> str:
    buffer = StringIO()
    renderer = _Renderer(WIDTH, HEIGHT, buffer, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    ax.draw(renderer)
    renderer.finalize()
    # Keep what is inside <svg>, less a style rule that would apply to the whole page.
    svg = buffer.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")
    svg = re.sub(r'<g id="(?!live-)[^"]*"', "<g", svg).replace('<g id="live-', '<g data-mark="live-')
    # The page's text colour stands in for ink, and lightens the other colours in a dark theme.
    svg = svg.replace(f": {INK}", ": currentColor")
    for colour in PALETTE:
        svg = svg.replace(f": {colour}", f": color-mix(in srgb, {colour} 78%, currentColor)")
    return svg
