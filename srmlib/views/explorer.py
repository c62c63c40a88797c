"""An explorer: panels with a cursor to drag, a sentence that reads them out, and ipywidgets controls."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import numpy as np
import traitlets

from srmlib.core.formatting import number
from srmlib.core.inputs import Floats
from srmlib.core.sweep import grid
from srmlib.views.live import LivePanel
from srmlib.views.picture import Picture
from srmlib.views.stage import Panel
from srmlib.views.widget import Bundle, CourseWidget

STATIC = Path(__file__).parent / "static"
RUN_NOTICE = "This is a still picture. Run the cell (Shift+Enter) to make it live."


@dataclass(frozen=True)
class Cursor:
    """The quantity that the learner drags: its name, where it starts, and the values it lands on."""

    label: str = "Threshold"
    start: float = 0.5
    stops: Floats = field(default_factory=lambda: grid(0, 1, 0.01))
    #: Whether a typed value between two stops becomes a stop too, rather than going to the nearest.
    between: bool = True


@dataclass(frozen=True)
class Scene:
    """What to show for one setting of the controls: the panels, and a sentence for each stop."""

    panels: Sequence[Panel]
    readout: Sequence[str]


class Board(anywidget.AnyWidget):
    """The browser's side. Moving the cursor only indexes `scene`, so it needs no kernel."""

    _esm = (STATIC / "board.js").read_text("utf-8")
    _css = (STATIC / "board.css").read_text("utf-8")
    scene: Any = traitlets.Dict().tag(sync=True)
    value = traitlets.CFloat().tag(sync=True)


class Explorer(CourseWidget):
    """Shows `build(stops, **values of the controls)`, and builds it again when a control changes."""

    def __init__(self, alt: str, build: Callable[..., Scene], cursor: Cursor, **controls: Any) -> None:
        self.alt, self.build, self.cursor, self.controls = alt, build, cursor, controls
        self.board = Board(value=cursor.start)
        self._panels: list[LivePanel] = []
        self._rebuild()
        super().__init__([ipywidgets.Box(list(controls.values()), layout={"flex_flow": "wrap"}), self.board])
        for control in controls.values():
            control.observe(self.guarded(lambda _: self._rebuild()), "value")
        self.board.observe(self.guarded(self._on_cursor), "value")

    @property
    def readout(self) -> str:
        """The sentence that reads out the panels."""
        return self._scene.readout[self._at]

    def still(self) -> Bundle:
        """The same panels at the cursor's position, as a PNG."""
        caption = f"{self.readout}\n{RUN_NOTICE}"
        picture = Picture(
            self._scene.panels, f"{self.alt} {self.readout}", list(self._stops), self._at, caption
        )
        return picture._repr_mimebundle_()

    @property
    def _at(self) -> int:
        return int(np.abs(self._stops - self.board.value).argmin())

    def _on_cursor(self, _change: Any) -> None:
        if self.cursor.between and self.board.value not in self._stops:
            self._rebuild()

    def _rebuild(self) -> None:
        stops = np.asarray(self.cursor.stops, dtype=float)
        if self.cursor.between:
            stops = np.union1d(stops, np.clip(self.board.value, stops[0], stops[-1]))
        scene = self.build(stops, **{name: control.value for name, control in self.controls.items()})
        self._panels += [LivePanel() for _ in scene.panels[len(self._panels) :]]
        self.board.scene = {
            "label": self.cursor.label,
            "stops": stops.tolist(),
            "readout": list(scene.readout),
            "panels": [
                live.render(panel, stops) for live, panel in zip(self._panels, scene.panels, strict=False)
            ],
        }
        self._stops, self._scene = stops, scene


def stop_text(value: float) -> str:
    """A threshold as a read-out writes it: two places, or as many as were typed."""
    return number(value, 10, least=2)


_CONTROL_LOOK = {
    "style": {"description_width": "12.5em"},
    "layout": {"flex": "1 1 25em", "max_width": "34em"},
}


def slider(label: str, value: float, low: float, high: float, step: float) -> Any:
    """A slider whose number can also be typed; whole steps give whole numbers."""
    kind = ipywidgets.IntSlider if isinstance(step, int) else ipywidgets.FloatSlider
    places = len(number(step, 6).partition(".")[2])
    return kind(
        value, min=low, max=high, step=step, description=label, readout_format=f".{places}f", **_CONTROL_LOOK
    )


def dropdown(label: str, options: Any, value: Any = None) -> Any:
    """A drop-down list of options, or of (text, value) pairs."""
    chosen = {} if value is None else {"value": value}
    return ipywidgets.Dropdown(options=options, description=label, **chosen, **_CONTROL_LOOK)


def cost_sliders(fp: int, fn: int) -> dict[str, Any]:
    """Controls named `fp` and `fn` for the two errors' costs."""
    return {
        "fp": slider("Cost of a false alarm, $", fp, 100, 5000, 100),
        "fn": slider("Cost of a miss, $", fn, 100, 5000, 100),
    }
