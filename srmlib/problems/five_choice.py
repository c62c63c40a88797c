"""The exam's form of a problem: one part, and five choices."""

from dataclasses import dataclass
from typing import Any

from srmlib.problems import choices
from srmlib.problems.family import Family
from srmlib.problems.model import Problem

LETTERS = "ABCDE"


@dataclass(frozen=True)
class Option:
    """One of the choices, in plain text, with what to tell whoever picks it and the mistakes behind it."""

    text: str
    right: bool
    message: str
    mistakes: list[str]


@dataclass(frozen=True, kw_only=True)
class FiveChoice:
    """A question written out in full, so that a stored test resumes unchanged after an upgrade.

    The texts are those of `Problem`, and `problem` is its id. The options are in the order to show them.
    """

    problem: str
    family: str
    title: str
    lesson: int
    section: str
    statement: str
    prompt: str
    solution: str
    options: list[Option]

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "FiveChoice":
        """The inverse of `dataclasses.asdict`."""
        fields: dict[str, Any] = data | {"options": [Option(**option) for option in data["options"]]}
        return cls(**fields)


def five_choice(problem: Problem, family: Family) -> FiveChoice:
    """The form that asks for the part `problem.asked`. It is always the same for the same problem."""
    form = choices.five_choice(problem)
    return FiveChoice(
        problem=problem.id,
        family=problem.family,
        title=problem.title,
        lesson=problem.lesson,
        section=problem.section,
        statement=problem.statement,
        prompt=form.part.prompt,
        solution=problem.solution,
        options=[
            Option(each.text, each.correct, each.mark.message, [slip.name for slip in each.mark.mistakes])
            for each in form.choices
        ],
    )
