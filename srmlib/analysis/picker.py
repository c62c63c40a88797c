"""A file chooser for large files, which can also hand a file back.

ipywidgets' own sends a file as one message, and Jupyter drops the connection, without a word, at a
message over 10 MB. This one asks for the file piece by piece.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from srmlib.core.inputs import InputError
from srmlib.tables.grids import check_size

PIECE_BYTES = 4_000_000


class FilePicker(anywidget.AnyWidget):
    """`receive` collects the pieces. `name` and `content` are empty until the whole file has come."""

    _esm = (Path(__file__).parent / "static/picker.js").read_text("utf-8")
    label = traitlets.Unicode().tag(sync=True)

    def __init__(self, label: str, on_change: Callable[[], object]) -> None:
        super().__init__(label=label)
        self.name, self.content, self._on_change = "", b"", on_change
        self._file: dict[str, Any] = {}
        self._pieces = bytearray()

    def receive(self, _picker: Any, message: dict[str, Any], buffers: list[bytes]) -> None:
        """Handle one message from the browser."""
        if message["event"] == "chosen":
            self._file, self._pieces = message, bytearray()
            self.take("", b"")
        elif message["id"] != self._file.get("id"):
            return  # left over from a file that has since been replaced
        elif message["event"] == "piece" and len(buffers[0]):
            self._pieces += buffers[0]
        else:
            raise InputError(
                f"The browser could not read {self._file['name']}. Close it and choose it again."
            )
        name, size, done = self._file["name"], self._file["size"], len(self._pieces)
        check_size(size, name)
        if done < size:
            self.send({"id": message["id"], "start": done, "end": done + PIECE_BYTES})
        else:
            content, self._pieces = bytes(self._pieces), bytearray()
            self.take(name, content)

    def take(self, name: str, content: bytes) -> None:
        """Hold this file."""
        self.name, self.content = name, content
        self._on_change()

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self.send({"download": name}, [content])
