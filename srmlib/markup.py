"""A problem's Markdown as HTML. Maths becomes MathML, which browsers show with no script or network."""

import re
from functools import cache, lru_cache
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from srmlib.problems.figures import SVG_ADDRESS


# A class's questions and solutions repeat the same passages and formulas many times.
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
    return _convert(latex, "block" if options["display_mode"] else "inline")


@lru_cache(maxsize=4096)
def _convert(latex: str, display: str) -> str:
    # The converter's own text output lets tags, links and styles in a formula through to the page.
    formula = convert_to_element(latex, display=display)
    for element in formula.iter():
        element.text = element.text and unescape(element.text)
        for attribute in ("href", "style"):
            element.attrib.pop(attribute, None)
    return tostring(formula, encoding="unicode")


def _image(renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """An image whose alternative text keeps its escaped characters, which the usual rule drops."""
    text = re.sub(r"\\(.)", r"\1", tokens[index].content)
    return f'<img src="{escape(tokens[index].attrs["src"])}" alt="{escape(text)}">'.replace("$", "&#36;")


def _link(renderer: Any, tokens: Any, index: int, *rest: Any) -> str:
    """An SVG runs no script as an image, but could if a link opened it."""
    if tokens[index].attrs["href"].startswith(SVG_ADDRESS):
        del tokens[index].attrs["href"]
    return renderer.renderToken(tokens, index, *rest)


@cache
def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"html": False}).enable("table").use(dollarmath_plugin, renderer=_mathml)
    parser.add_render_rule("image", _image)
    parser.add_render_rule("link_open", _link)
    return parser


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        return url if url.startswith(SVG_ADDRESS) else super().normalizeLink(url)

    def validateLink(self, url: str) -> bool:
        return url.startswith(SVG_ADDRESS) or super().validateLink(url)
