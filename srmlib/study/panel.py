"""The one widget behind every study view: Python writes the page, and the browser reports what is pressed."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import anywidget
import traitlets

from srmlib.core.inputs import InputError
from srmlib.course.folder import current_course_folder
from srmlib.markup import jupyter_markdown
from srmlib.study import changes
from srmlib.study.rendering import render, static
from srmlib.study.store import Store, current_store


@dataclass(frozen=True)
class Event:
    """A button's action and value, or "type" for an edit, with the contents of the boxes concerned."""

    action: str
    value: str = ""
    boxes: dict[str, str] = field(default_factory=dict)


class Panel(anywidget.AnyWidget):
    """Subclasses give `html`, and `handle` and `scene` if they have controls."""

    _esm = static("panel.js")
    _css = static("panel.css")
    page = traitlets.Dict().tag(sync=True)
    takes_answers = True

    def __init__(self, name: str, store: Store, still: str, plain: str) -> None:
        super().__init__()
        self.store = store
        self._name, self._still, self._plain = name, still, plain
        self._outside_course = self.takes_answers and current_course_folder() is None
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))
        self.refresh()

    def html(self) -> str:
        """The page as it now stands."""
        raise NotImplementedError

    def scene(self) -> str:
        """A name for the screen on show. An event from another screen is late, and is dropped."""
        return ""

    def handle(self, event: Event) -> str | None:
        """Act on an event. It may return a CSS selector for the element that should take the focus."""
        return None

    def receive(self, message: dict[str, Any]) -> None:
        """Answer a message from the browser. An error shows in the widget, where the learner is looking."""
        focus, error = None, ""
        try:
            if message["action"] != "refresh" and message["scene"] == self.scene():
                focus = self.handle(Event(message["action"], message["value"], message["boxes"]))
        except Exception as failure:
            error = _describe(failure)
        self.refresh(error=error, focus=focus, reply=message.get("id"))

    def refresh(self, error: str = "", focus: str | None = None, reply: str | None = None) -> None:
        """Send the browser the page."""
        try:
            scene, body = self.scene(), self.html()
        except Exception as failure:
            scene, body, error = "error", "", _describe(failure)
        trouble = self.store.trouble_for(self._name)
        html = render(
            "panel.html", body=body, error=error, trouble=trouble, outside_course=self._outside_course
        )
        self.page = {"html": html, "scene": scene, "focus": focus, "reply": reply}

    def __repr__(self) -> str:
        return self._plain

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        return bundle | {"text/markdown": jupyter_markdown(self._still), "text/plain": self._plain}, metadata


class LivePanel(Panel):
    """A view with nothing to answer, redrawn whenever the learner's standing changes."""

    takes_answers = False

    def __init__(self, name: str, draw: Callable[[], str], still: str, plain: str) -> None:
        self._draw = draw
        super().__init__(name, current_store(), still, plain)
        changes.watch(name, self.refresh)

    def html(self) -> str:
        """Whatever `draw` gives."""
        return self._draw()


def _describe(failure: Exception) -> str:
    if isinstance(failure, InputError):
        return str(failure)
    return f"Something went wrong ({type(failure).__name__}: {failure}). Run this cell again to carry on."
