"""A problem's Markdown as HTML. Maths becomes MathML, which browsers show with no script or network."""

import re
from functools import cache, lru_cache
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

# A class's questions and solutions repeat the same passages and formulas many times.
_convert = lru_cache(maxsize=4096)(convert)


@lru_cache(maxsize=4096)
def to_html(markdown: str, *, inline: bool = False) -> Markup:
    """HTML for the course's own Markdown; `inline` leaves out the enclosing paragraph."""
    html = _parser().renderInline(markdown) if inline else _parser().render(markdown)
    # MathJax, where a page has it, would read two bare dollar signs as the ends of a formula.
    return Markup(html.replace("$", "<span>$</span>"))


def jupyter_markdown(markdown: str) -> str:
    """Markdown whose escaped dollar signs stay dollar signs in JupyterLab, which would pair them as maths."""
    return re.sub(r"(?<!<span>)\\\$", r"<span>\\$</span>", markdown)


def _mathml(latex: str, options: dict[str, Any]) -> str:
    # Left alone, a thousands comma gets a space after it, and a sign is spaced as a subtraction.
    latex = re.sub(r"= -([\d.]+)", r"= {-\1}", latex.replace("{,}", r"\text{,}"))
    return _convert(latex, display="block" if options["display_mode"] else "inline")


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, renderer=_mathml)
