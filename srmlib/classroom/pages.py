"""Fill in this package's templates. HTML and XML ones escape every value."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment

from srmlib.core.formatting import number
from srmlib.markup import to_html
from srmlib.problems.bank import BANK
from srmlib.templating import templates_in


def render(template: str, **values: Any) -> str:
    """The text of a file in `templates`, filled in."""
    return _environment().get_template(template).render(values).strip()


def _decimal(value: float) -> str:
    """A number for an LMS to parse: no separators, no exponent and no binary noise."""
    return number(value, 10).replace(",", "").replace("−", "-")


@cache
def _environment() -> Environment:
    filters = {
        "markdown": to_html,
        "mistake_title": lambda name: BANK.mistakes[name].title if name in BANK.mistakes else name,
        "decimal": _decimal,
    }
    return templates_in(Path(__file__).with_name("templates"), filters, {})
