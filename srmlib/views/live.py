"""Panels as SVG for a live explorer, redrawn as little as possible.

Most charts only add marks to a frame. Those are drawn as two layers: the axes, which are slow and seldom
change, and the marks. A chart that does anything else to its Axes gets its own, and is drawn whole.
"""

import pickle
import re
from collections.abc import Callable
from functools import cache, lru_cache
from io import StringIO
from typing import Any, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from srmlib.core.inputs import Floats
from srmlib.views.stage import Panel, Scale, Stage, add_axes, apply_scales
from srmlib.views.style import INK, PALETTE, PANEL_SIZE, drawing

_POINTS_PER_INCH = 72
WIDTH, HEIGHT = (inches * _POINTS_PER_INCH for inches in PANEL_SIZE)
#: The parts of an Axes that leave nothing behind but lines, texts, patches and collections.
_ADDS_MARKS = re.compile(r"plot|text|add_patch|fill_between|[hv]lines|stairs|get_.*(lim|transform)|trans.*")


def render(panel: Panel, stops: Floats) -> dict[str, Any]:
    """The panel's SVG, its title, its table of live marks, and each stop's x if it can be dragged."""
    draw, *data = panel.args
    return _render(draw, pickle.dumps((*data, stops)))


@lru_cache(maxsize=16)
def _render(draw: Callable[..., None], pickled: bytes) -> dict[str, Any]:
    args, kwargs, stops = pickle.loads(pickled)
    with drawing():
        try:
            with _MarksOnly() as shared:
                stage: Stage = _Overlay(cast(Axes, shared), stops)
                draw(stage, *args, **kwargs)
                return _describe(stage, _shared_axes(), _axes_layer(stage.scales))
        except _NeedsOwnAxesError:
            stage = Stage(_new_axes(), stops)
            draw(stage, *args, **kwargs)
            return _describe(stage, stage.ax)


def _describe(stage: Stage, ax: Axes, under: str = "") -> dict[str, Any]:
    for mark in ax.lines:  # a still leaves out what is hidden at its stop; the browser needs all of it
        if change := stage.table.get(mark.get_gid() or ""):
            mark.set_visible(True)
            if "shown" in change:
                mark.set_markevery(None)
    svg = f'<svg viewBox="0 0 {WIDTH:g} {HEIGHT:g}">{under}{_svg(ax)}</svg>'
    handles = None
    if stage.handles is not None:
        handles = ax.transData.transform(np.column_stack([stage.handles] * 2))[:, 0].round(2).tolist()
    return {"svg": svg, "title": stage.title, "table": stage.table, "handles": handles}


class _NeedsOwnAxesError(Exception):
    """A chart asked for something that would change the shared Axes for the next chart."""


class _MarksOnly:
    """The shared Axes, on loan: a chart may add marks, which are taken off again afterwards."""

    def __getattr__(self, name: str) -> Any:
        if not _ADDS_MARKS.fullmatch(name):
            raise _NeedsOwnAxesError(name)
        return getattr(_shared_axes(), name)

    def __enter__(self) -> "_MarksOnly":
        return self

    def __exit__(self, *_: object) -> None:
        ax = _shared_axes()
        for artist in (*ax.lines, *ax.texts, *ax.patches, *ax.collections):
            artist.remove()


class _Overlay(Stage):
    def draw_axes(self, x: Scale, y: Scale) -> None:
        _shared_axes().set_xlim(x.low, x.high)
        _shared_axes().set_ylim(y.low, y.high)


@lru_cache(maxsize=256)
def _axes_layer(scales: tuple[Scale, Scale] | None) -> str:
    if scales is None:
        return ""
    ax = _ruled_axes()
    apply_scales(ax, *scales)
    return _svg(ax)


def _new_axes() -> Axes:
    return add_axes(Figure(PANEL_SIZE, dpi=_POINTS_PER_INCH), 0, 0, PANEL_SIZE)


# Making axes, and their ticks, costs more than drawing on them.
_ruled_axes = cache(_new_axes)


@cache
def _shared_axes() -> Axes:
    ax = _new_axes()
    ax.set_axis_off()
    return ax


class _Renderer(RendererSVG):
    """matplotlib remembers a text's size only for one renderer, and each drawing needs a new one."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)


_text_size = lru_cache(maxsize=4096)(text_to_path.get_text_width_height_descent)


def _svg(ax: Axes) -> str:
    buffer = StringIO()
    renderer = _Renderer(WIDTH, HEIGHT, buffer, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    for each in ax.figure.axes:
        each.draw(renderer)
    renderer.finalize()
    # Keep what is inside <svg>, less a style rule that would apply to the whole page.
    svg = buffer.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")
    svg = re.sub(r'<g id="(?!live-)[^"]*"', "<g", svg).replace('<g id="live-', '<g data-mark="live-')
    # The page's text colour stands in for ink, and lightens the other colours in a dark theme.
    svg = svg.replace(f": {INK}", ": currentColor")
    for colour in PALETTE:
        svg = svg.replace(f": {colour}", f": color-mix(in srgb, {colour} 78%, currentColor)")
    return svg
