"""A figure travels inside a problem's Markdown, as an image whose alternative text says the same."""

import re
from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass

SVG_ADDRESS = "data:image/svg+xml;base64,"

_FIGURE = re.compile(rf"!\[((?:\\.|[^\]\\])*)\]\({re.escape(SVG_ADDRESS)}([\w+/=]*)\)")


@dataclass(frozen=True)
class Figure:
    """An SVG picture, and plain text from which the question can be answered without seeing it."""

    svg: str
    text: str

    @property
    def markdown(self) -> str:
        """The figure as a Markdown image that needs no file."""
        text = re.sub(r"[\\`*_\[\]<$]", r"\\\g<0>", " ".join(self.text.split()))
        return f"![{text}]({SVG_ADDRESS}{b64encode(self.svg.encode()).decode()})"


def replace_figures(markdown: str, replacement: Callable[[Figure], str]) -> str:
    """The Markdown with other text for each figure.

    >>> replace_figures("See " + Figure("<svg/>", "A $5 [box].").markdown, lambda figure: figure.text)
    'See A $5 [box].'
    """
    return _FIGURE.sub(
        lambda match: replacement(Figure(b64decode(match[2]).decode(), re.sub(r"\\(.)", r"\1", match[1]))),
        markdown,
    )
