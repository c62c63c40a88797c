"""Fill in the Markdown templates under text/. Those whose names start with _ are shared passages."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from srmlib.core import formatting
from srmlib.templating import templates_in


def render_blocks(name: str, values: dict[str, Any]) -> dict[str, str]:
    """The text of each block in `text/<name>.md`."""
    template = _templates().get_template(f"{name}.md")
    context = template.new_context(values)
    return {block: "".join(render(context)).strip() for block, render in template.blocks.items()}


def escape_dollars(text: str) -> str:
    """Keep dollar signs in Markdown from opening maths."""
    return text.replace("$", r"\$")


def _tex(value: float, decimals: int = 4) -> str:
    """A number for use inside maths, where a bare comma would get a space after it."""
    return formatting.number(value, decimals).replace(",", "{,}").replace("−", "-")


def _signed(value: float) -> str:
    """A term to follow another inside maths."""
    return f"{'-' if value < 0 else '+'} {_tex(abs(value))}"


def _row(label: Any, cells: Iterable[Any]) -> str:
    return "| " + " | ".join(map(str, [label, *cells])) + " |"


def _head(label: Any, cells: Iterable[Any]) -> str:
    cells = list(cells)
    return _row(label, cells) + "\n" + _row(":--", ["--:"] * len(cells))


@cache
def _templates() -> Environment:
    # LaTeX is full of braces, so these templates use << value >> and <% statement %>.
    return templates_in(
        Path(__file__).with_name("text"),
        {"money": lambda value: escape_dollars(formatting.money(value)), "tex": _tex, "signed": _signed},
        {"head": _head, "row": _row, "zip": zip},
        keep_trailing_newline=True,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
