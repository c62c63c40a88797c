"""Explorers without a kernel: a scene is drawn in advance for each setting of the controls."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass
from io import StringIO
from itertools import product
from pathlib import Path
from typing import Any

import ipywidgets

from srmlib import explore
from srmlib.core.formatting import number
from srmlib.views.explorer import Explorer
from website import HERE
from website.rendering import embedded, render, write_json

#: A cell that is one call, such as `explore.outcomes()` or `result.explore()`.
EXPLORER_CALL = re.compile(r"(explore\.\w+|\w+\.explore)\(.*\)")

_SLIDER_VALUES = tomllib.loads((HERE / "settings.toml").read_text("utf-8"))


@dataclass(frozen=True)
class Control:
    """A control as the site offers it."""

    widget: Any
    values: Sequence[Any]
    texts: Sequence[str]
    #: The position of the starting value.
    start: int
    slider: bool


class Explorers:
    """Writes each explorer's scenes under `folder` once, however many pages show it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._blocks: dict[tuple[str, ...], str] = {}

    def block(self, call: str, earlier_code: Sequence[str], notebook: Path) -> str:
        """The Markdown that shows the explorer which `call` makes at its place in a notebook."""
        # Only an explorer of the lesson's own results needs the lesson to be run.
        code = (call,) if call.startswith("explore.") else (*earlier_code, call)
        if code not in self._blocks:
            self._blocks[code] = self._prepare(_run(code, notebook.parent), _SLIDER_VALUES.get(call, {}))
        return self._blocks[code]

    def _prepare(self, explorer: Explorer, slider_values: dict[str, list[float]]) -> str:
        name = str(len(self._blocks))
        controls = [_slider(explorer.controls[key], values) for key, values in slider_values.items()]
        lists = [widget for widget in explorer.controls.values() if isinstance(widget, ipywidgets.Dropdown)]
        controls = [*map(_drop_down, lists), *controls]
        for positions in product(*(range(len(control.values)) for control in controls)):
            for control, position in zip(controls, positions, strict=True):
                control.widget.value = control.values[position]
            if explorer.error.value:
                raise RuntimeError(f"{explorer.alt} {explorer.error.value}")
            file = "-".join(map(str, ["scene", *positions]))
            write_json(self._folder / name / f"{file}.json", explorer.board.scene)
        board = embedded("explorer.html", name=name, explorer=explorer, controls=controls)
        return render("explorer.md", board=board, limited=len(lists) < len(explorer.controls))


def _run(code: Sequence[str], folder: Path) -> Explorer:
    names: dict[str, Any] = {"explore": explore}
    with chdir(folder), redirect_stdout(StringIO()):
        for cell in code[:-1]:
            exec(cell, names)
        return eval(code[-1], names)


def _slider(widget: Any, listed: list[float]) -> Control:
    values = sorted({widget.value, *listed})
    if values[0] < widget.min or values[-1] > widget.max:
        raise ValueError(f"settings.toml: “{widget.description}” runs from {widget.min} to {widget.max}.")
    texts = [number(value, 6) for value in values]
    return Control(widget, values, texts, values.index(widget.value), slider=True)


def _drop_down(widget: Any) -> Control:
    pairs = [option if isinstance(option, tuple) else (option, option) for option in widget.options]
    texts, values = zip(*pairs, strict=True)
    return Control(widget, values, texts, widget.index, slider=False)
