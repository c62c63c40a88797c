"""The catalogue of named mistakes, shared by every family so that a learner's habits add up."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True)
class KnownMistake:
    """A few words for a list or a report, and what went wrong and what to try."""

    title: str
    explanation: str
    #: Explanations for a "family" or a "family/part" that the general one does not fit.
    reworded: dict[str, str]

    def explanation_in(self, family: str, part: str) -> str:
        """The explanation that is true of this part, in its question's words."""
        return self.reworded.get(f"{family}/{part}") or self.reworded.get(family, self.explanation)


MISTAKES = {
    name: KnownMistake(entry["title"], entry["explanation"], entry.get("in", {}))
    for name, entry in tomllib.loads((files(__package__) / "mistakes.toml").read_text("utf-8")).items()
}
