"""The catalogue of named mistakes, shared by every family so that a learner's habits add up."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class KnownMistake:
    """A few words for a list or a report, and what went wrong and what to try."""

    title: str
    explanation: str


MISTAKES = {
    name: KnownMistake(**entry)
    for name, entry in tomllib.loads((files(__package__) / "mistakes.toml").read_text("utf-8")).items()
}
