"""This package's templates, and text that displays well both in a notebook and in plain Python."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from srmlib.problems.mistakes import MISTAKES
from srmlib.problems.syllabus import LESSONS

#: A shape for each status, so that colour is never the only signal.
SIGNS = {"right": "✓", "hinted": "◐", "wrong": "✗", "too roughly rounded": "≈", "unreadable": "?"}


class Markdown(str):
    """A string that a notebook shows as Markdown."""

    def _repr_markdown_(self) -> str:
        from srmlib.problems.markup import jupyter_markdown  # late, as in `_as_html`

        return jupyter_markdown(self)

    def __repr__(self) -> str:
        return self.replace(r"\$", "$")


def render(template: str, **context: Any) -> str:
    """Fill a template. In an .html template every value is escaped."""
    return _templates().get_template(template).render(context).strip()


@cache
def static(name: str) -> str:
    """The text of a script or style sheet."""
    return (files(__package__) / "static" / name).read_text("utf-8")


def _as_markdown(text: str) -> str:
    return re.sub(r"([\\`*_$<\[\]|])", r"\\\1", text)


@lru_cache(maxsize=1024)
def _as_html(markdown: str, inline: bool = False) -> str:
    from srmlib.problems.markup import to_html  # late, because checking from code needs no HTML

    return to_html(markdown, inline=inline)


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"html": _as_html, "literal": _as_markdown}
    environment.globals |= {"LESSONS": LESSONS, "MISTAKES": MISTAKES, "SIGNS": SIGNS}
    return environment
