"""Compare the names in a user's file, and quote them in messages."""

import re
import unicodedata
from collections.abc import Sequence

#: A column's name, or several names of which any one will do.
Wanted = str | tuple[str, ...]

_CHARACTERS_SHOWN = 60


def folded(text: str) -> str:
    """A name without its letter case, spaces or underscores, for comparing.

    >>> folded(" Student_ID ") == folded("student id")
    True
    """
    return re.sub(r"[\s_\u200b\ufeff]", "", unicodedata.normalize("NFKC", text)).casefold()


def positions(names: Sequence[str], wanted: Wanted) -> list[int]:
    """Where the first alternative that is among `names` stands. An exact spelling wins."""
    for name in alternatives(wanted):
        if found := [i for i, other in enumerate(names) if other and folded(other) == folded(name)]:
            return [i for i in found if names[i] == name] or found
    return []


def alternatives(wanted: Wanted) -> tuple[str, ...]:
    return (wanted,) if isinstance(wanted, str) else wanted


def quoted(text: str) -> str:
    """Text from a file, made short and printable for a message."""
    return repr(text if len(text) <= _CHARACTERS_SHOWN else text[:_CHARACTERS_SHOWN] + "…")


def listed(names: Sequence[str], most: int = 40) -> str:
    """Several names from a file, for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(quoted, names[:most])) + more
