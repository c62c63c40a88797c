"""The Jinja set-up that every folder of templates shares."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from srmlib.core import formatting


def templates_in(folder: Path, filters: dict[str, Any], names: dict[str, Any], **syntax: Any) -> Environment:
    """Templates with these extra filters and global names. HTML and XML ones escape every value."""
    environment = Environment(
        loader=FileSystemLoader(folder),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        **syntax,
    )
    environment.filters |= {
        "fixed": formatting.fixed,
        "number": formatting.number,
        "percent": formatting.percent,
        "probability": formatting.probability,
        "literal": _literal,
    } | filters
    environment.globals |= names
    return environment


def _literal(text: str) -> str:
    """Plain text for a line of Markdown."""
    return re.sub(r"[\\`*_\[\]<>$&#~|]", r"\\\g<0>", " ".join(text.split()))
