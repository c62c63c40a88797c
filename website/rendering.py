"""The site's templates, and writing its generated files."""

import json
import re
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from docutils.nodes import make_id
from jinja2 import Environment

from srmlib.markup import to_html
from srmlib.problems.bank import BANK
from srmlib.problems.parts import PERCENT_SLIP
from srmlib.problems.syllabus import LESSONS
from srmlib.templating import templates_in
from website import HERE


def render(template: str, **context: Any) -> str:
    """Fill a template. In an .html template every value is escaped."""
    return _templates().get_template(template).render(context).strip()


def embedded(template: str, **context: Any) -> str:
    """An HTML template as a block of Markdown. The fence is longer than any in the course's own text."""
    return f"`````{{raw}} html\n{render(template, **context)}\n`````"


def write(path: Path, text: str) -> None:
    """Write a file, making its folder."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_json(path: Path, data: object) -> None:
    """Write data for the browser."""
    write(path, json.dumps(data, separators=(",", ":"), ensure_ascii=False, allow_nan=False))


def side_by_side(latex: str) -> list[str]:
    """The formulas that share one displayed line, which is often too long for a phone."""
    return [formula.strip() for formula in latex.split(r"\qquad") if formula.strip()]


@lru_cache(maxsize=1024)
def _as_html(markdown: str, inline: bool = False) -> str:
    def stacked(line: re.Match[str]) -> str:
        return "\n\n".join(f"$${formula}$$" for formula in side_by_side(line[1]))

    return to_html(re.sub(r"^\$\$(.+)\$\$$", stacked, markdown, flags=re.MULTILINE), inline=inline)


@cache
def _templates() -> Environment:
    names = {"LESSONS": LESSONS, "MISTAKES": BANK.mistakes, "PERCENT_SLIP": PERCENT_SLIP}
    return templates_in(HERE / "templates", {"html": _as_html, "anchor": make_id}, names)
