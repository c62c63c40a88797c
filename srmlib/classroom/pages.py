"""Fill in this package's templates. HTML and XML ones escape every value."""

import re
from functools import cache, lru_cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from srmlib.core.formatting import number, percent
from srmlib.problems.markup import to_html
from srmlib.problems.mistakes import MISTAKES


def render(template: str, **values: Any) -> str:
    """The text of a file in `templates`, filled in."""
    return _environment().get_template(template).render(values).strip()


def _literal(text: str) -> str:
    """Plain text for a line of Markdown."""
    return re.sub(r"[\\`*_\[\]<>$&#~]", r"\\\g<0>", " ".join(text.split()))


def _decimal(value: float) -> str:
    """A number for an LMS to parse: no separators, no exponent and no binary noise."""
    return number(value, 10).replace(",", "").replace("−", "-")


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "markdown": lru_cache(4096)(to_html),  # a class shares most of its prompts
        "literal": _literal,
        "mistake_title": lambda name: MISTAKES[name].title if name in MISTAKES else name,
        "number": number,
        "decimal": _decimal,
        "percent": percent,
    }
    return environment
