"""Panels as SVG for a live explorer, redrawn as little as possible.

Most charts only add marks to a frame, and a control changes few of them. So the frame and each mark are
drawn alone and remembered. A chart that does anything else to its Axes gets its own, and is drawn whole.
"""

import pickle
import re
from collections.abc import Iterable
from functools import cache, lru_cache, partial
from io import StringIO
from typing import Any, cast

import numpy as np
from matplotlib.artist import Artist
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
_ADDS_MARKS = {"plot", "text", "add_patch", "fill_between", "hlines", "vlines", "stairs"}
_CHANGES_NOTHING = {"get_xlim", "get_ylim", "get_xaxis_transform", "transAxes", "transData"}


def render(panel: Panel, stops: Floats) -> dict[str, Any]:
    """The panel's SVG, its title, its table of live marks, and each stop's x if it can be dragged."""
    with drawing():
        try:
            recorder = _Recorder()
            stage: Stage = _RecordedStage(cast(Axes, recorder), stops, live=True)
            panel(stage)
            if not stage.title:  # it called no frame(), so the limits are another chart's
                raise _NeedsOwnAxesError
            marks = sorted((_mark(stage.scales, *call) for call in recorder.calls), key=lambda mark: mark[0])
            svg = _frame(stage.scales) + "".join(mark for _, mark in marks)
        except _NeedsOwnAxesError:
            stage = Stage(_new_axes(), stops, live=True)
            panel(stage)
            svg = _svg(stage.ax.figure.axes)
        handles = None
        if stage.handles is not None:
            handles = (
                stage.ax.transData.transform(np.column_stack([stage.handles] * 2))[:, 0].round(2).tolist()
            )
    svg = f'<svg viewBox="0 0 {WIDTH:g} {HEIGHT:g}">{svg}</svg>'
    return {"svg": svg, "title": stage.title, "table": stage.table, "handles": handles}


class _NeedsOwnAxesError(Exception):
    """A chart asked for something other than one more mark."""


class _Recorder:
    """Stands in for an Axes, and notes the marks that a chart asks for."""

    def __init__(self) -> None:
        self.calls: list[tuple[str, bytes, int]] = []

    def __getattr__(self, name: str) -> Any:
        if name in _CHANGES_NOTHING:
            return getattr(_marks_axes(), name)
        return partial(self._note, name) if name in _ADDS_MARKS else self._refuse()

    def _refuse(self, *_: object) -> Any:
        raise _NeedsOwnAxesError

    __getitem__ = _refuse

    def _note(self, name: str, *args: Any, transform: Any = None, **kwargs: Any) -> "_Recorder":
        known = [each is transform for each in _transforms()]
        if not any(known):
            raise _NeedsOwnAxesError
        self.calls.append((name, pickle.dumps((args, kwargs)), known.index(True)))
        return self  # in place of the artist, which a chart can have only on its own Axes


class _RecordedStage(Stage):
    def draw_axes(self, x: Scale, y: Scale) -> None:
        _marks_axes().set_xlim(x.low, x.high)
        _marks_axes().set_ylim(y.low, y.high)


def _transforms() -> list[Any]:
    return [None, _marks_axes().transAxes, _marks_axes().get_xaxis_transform()]


@lru_cache(maxsize=512)
def _mark(_scales: object, name: str, pickled: bytes, transform: int) -> tuple[float, str]:
    """One call's z-order and SVG, on the scales that `_marks_axes` now has."""
    ax, (args, kwargs) = _marks_axes(), pickle.loads(pickled)
    made = getattr(ax, name)(*args, **kwargs, **{"transform": _transforms()[transform]} if transform else {})
    artists = made if isinstance(made, list) else [made]
    try:
        return artists[0].zorder, _svg(artists)
    finally:
        for artist in artists:
            artist.remove()


@lru_cache(maxsize=256)
def _frame(scales: tuple[Scale, Scale] | None) -> str:
    if scales is None:
        return ""
    apply_scales(_frame_axes(), *scales)
    return _svg([_frame_axes()])


def _new_axes() -> Axes:
    return add_axes(Figure(PANEL_SIZE, dpi=_POINTS_PER_INCH), 0, 0, PANEL_SIZE)


# Making axes, and their ticks, costs more than drawing on them.
_frame_axes, _marks_axes = cache(_new_axes), cache(_new_axes)


class _Renderer(RendererSVG):
    """matplotlib remembers a text's size only for one renderer, and each drawing needs a new one."""

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> Any:
        return _text_size(s, prop.copy(), ismath)


_text_size = lru_cache(maxsize=4096)(text_to_path.get_text_width_height_descent)


def _svg(artists: Iterable[Artist]) -> str:
    buffer = StringIO()
    renderer = _Renderer(WIDTH, HEIGHT, buffer, metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    for artist in artists:
        artist.draw(renderer)
    renderer.finalize()
    # Keep what is inside <svg>, less a style rule that would apply to the whole page.
    svg = buffer.getvalue().partition("</defs>")[2].removesuffix("</svg>\n")
    svg = re.sub(r'<g id="(?!live-)[^"]*"', "<g", svg).replace('<g id="live-', '<g data-mark="live-')
    # The page's text colour stands in for ink, and lightens the other colours in a dark theme.
    svg = svg.replace(f": {INK}", ": currentColor")
    for colour in PALETTE:
        svg = svg.replace(f": {colour}", f": color-mix(in srgb, {colour} 78%, currentColor)")
    return svg
