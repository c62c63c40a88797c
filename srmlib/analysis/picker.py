"""A file chooser for large files.

ipywidgets' own sends a file as one message, and Jupyter drops the connection, without a word, at a
message over 10 MB. This one asks for the file piece by piece.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget

from srmlib.core.inputs import InputError
from srmlib.tables.grids import check_size

PIECE_BYTES = 4_000_000


class FilePicker(anywidget.AnyWidget):
    """The browser's side."""

    _esm = (Path(__file__).parent / "static/picker.js").read_text("utf-8")


class Transfer:
    """Collects the pieces, calling `on_progress(share done)` on the way and `on_file(name, content)` last."""

    def __init__(
        self, on_progress: Callable[[float], object], on_file: Callable[[str, bytes], object]
    ) -> None:
        self._on_progress, self._on_file = on_progress, on_file
        self._file: dict[str, Any] = {}
        self._content = bytearray()

    def receive(self, picker: FilePicker, message: dict[str, Any], buffers: list[bytes]) -> None:
        """Handle one message from the browser."""
        if message["event"] == "chosen":
            self._file, self._content = message, bytearray()
        elif message["id"] != self._file.get("id"):
            return  # left over from a file that has since been replaced
        elif message["event"] == "piece" and len(buffers[0]):
            self._content += buffers[0]
        else:
            raise InputError(
                f"The browser could not read {self._file['name']}. Close it and choose it again."
            )
        name, size, done = self._file["name"], self._file["size"], len(self._content)
        self._on_progress(done / (size or 1))
        check_size(size, name)
        if done < size:
            picker.send({"id": message["id"], "start": done, "end": done + PIECE_BYTES})
        else:
            content, self._content = bytes(self._content), bytearray()
            self._on_file(name, content)
