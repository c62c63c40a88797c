"""This package's templates, and text that displays well both in a notebook and in plain Python."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment

from srmlib.problems.bank import BANK
from srmlib.problems.syllabus import LESSONS
from srmlib.templating import templates_in

#: A shape for each status, so that colour is never the only signal.
SIGNS = {"right": "✓", "hinted": "◐", "wrong": "✗", "too roughly rounded": "≈", "unreadable": "?"}


class Markdown(str):
    """A string that a notebook shows as Markdown."""

    def _repr_markdown_(self) -> str:
        from srmlib.markup import jupyter_markdown  # late, as in `_as_html`

        return jupyter_markdown(self)

    def __repr__(self) -> str:
        return self.replace(r"\$", "$")


def numbered_hint(hints: Sequence[str], step: int) -> Markdown:
    """Hint number `step`, counting from 1. Past the last one, that one again."""
    step = min(step, len(hints))
    return Markdown(f"**Hint {step} of {len(hints)}.** {hints[step - 1]}")


def render(template: str, **context: Any) -> str:
    """Fill a template. In an .html template every value is escaped."""
    return _templates().get_template(template).render(context).strip()


@cache
def static(name: str) -> str:
    """The text of a script or style sheet."""
    return (files(__package__) / "static" / name).read_text("utf-8")


def _as_html(markdown: str, inline: bool = False) -> str:
    from srmlib.markup import to_html  # late, because checking from code needs no HTML

    return to_html(markdown, inline=inline)


@cache
def _templates() -> Environment:
    names = {"LESSONS": LESSONS, "MISTAKES": BANK.mistakes, "SIGNS": SIGNS}
    return templates_in(Path(__file__).with_name("templates"), {"html": _as_html}, names)
