"""What every widget in the course needs: a still for when there is no kernel, and visible errors."""

import html
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import ipywidgets

from srmlib.core.inputs import InputError

Bundle = tuple[dict[str, Any], dict[str, Any]]


class CourseWidget(ipywidgets.VBox):
    """A box of widgets. Subclasses supply `still`, and wrap their callbacks in `guarded`."""

    def __init__(self, children: Sequence[Any] = ()) -> None:
        self.error = ipywidgets.HTML()
        super().__init__([*children, self.error])

    def still(self) -> Bundle:
        """Mime data and metadata to show without a kernel, with a text/plain that never varies."""
        raise NotImplementedError

    def guarded(self, callback: Callable[..., object]) -> Callable[..., None]:
        """Show the callback's errors in the widget: Jupyter would bury them in its log console."""

        @wraps(callback)
        def run(*args: Any, **kwargs: Any) -> None:
            try:
                callback(*args, **kwargs)
                self.error.value = ""
            except Exception as error:
                cause = str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
                text = html.escape(cause).replace("$", "<span>$</span>")
                self.error.value = f'<p role="alert"><b>That did not work.</b> {text}</p>'

        return run

    def _repr_mimebundle_(self, **kwargs: Any) -> Bundle:
        data, metadata = self.still()
        return super()._repr_mimebundle_(**kwargs) | data, metadata
