"""The anywidget that hosts a screen in a notebook. It only carries messages and pages."""

from importlib.resources import files
from typing import Any

import anywidget
import traitlets

from srmlib.markup import jupyter_markdown
from srmlib.study.addresses import Address
from srmlib.study.notebook_host import NotebookHost
from srmlib.study.screen import Screen


def _joined(*paths: str) -> str:
    return "\n".join((files("srmlib") / path).read_text("utf-8") for path in paths)


class ScreenWidget(anywidget.AnyWidget):
    """`still` is the Markdown that a saved notebook shows, and `plain` is for where there is no browser."""

    _esm = _joined("views/static/cell.js", "study/static/screen.js", "study/static/screen_widget.js")
    _css = _joined("problems/static/question.css", "study/static/screen.css")
    page = traitlets.Dict().tag(sync=True)

    def __init__(self, screen: Screen, host: NotebookHost, address: Address, still: str, plain: str) -> None:
        super().__init__(page=screen.page())
        self.screen, self._host, self._address, self._still, self._plain = screen, host, address, still, plain
        host.shown[str(address)] = self
        self.on_msg(lambda _widget, message, _buffers: self.receive(message))

    def receive(self, message: dict[str, Any]) -> None:
        """Answer the browser, and then bring the notebook's other screens up to date."""
        self.page = self.screen.receive(message)
        self._host.redraw(everything=message["action"] == "load", but=self)

    def __repr__(self) -> str:
        return self._plain

    def _repr_mimebundle_(self, **options: Any) -> Any:
        bundle, metadata = super()._repr_mimebundle_(**options) or ({}, {})
        stills = {"text/markdown": jupyter_markdown(self._still), "text/plain": self._plain}
        return bundle | stills, metadata | {"srmlib": {"screen": self._address}}
