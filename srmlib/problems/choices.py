"""The exam's form of a problem: one part, five choices."""

from dataclasses import dataclass

from srmlib.problems.dice import Dice
from srmlib.problems.marking import Mark, mark_part
from srmlib.problems.model import Part, Problem, Value
from srmlib.problems.parts import PERCENT_SLIP
from srmlib.problems.reading import selection_of

LETTERS = "ABCDE"


@dataclass(frozen=True)
class Choice:
    """One choice: its letter, its plain text, and the mark for picking it."""

    letter: str
    text: str
    mark: Mark

    @property
    def correct(self) -> bool:
        """Whether this is the right choice."""
        return self.mark.status == "right"


@dataclass(frozen=True)
class FiveChoice:
    """Show `problem.statement`, then `part.prompt`, then the choices."""

    problem: Problem
    part: Part
    choices: tuple[Choice, ...]


def five_choice(problem: Problem) -> FiveChoice:
    """The problem's five-choice form, which is always the same for the same problem."""
    part, dice = problem.part(problem.asked), Dice(f"{problem.id}/choices")
    named = [slip.value for slip in part.mistakes if slip.name != PERCENT_SLIP]
    values = list(dict.fromkeys([part.answer, *dice.sample(named, len(named))]))[: len(LETTERS)]
    while len(values) < len(LETTERS):
        filler = _filler(part, dice)
        if mark_part(part, filler).status == "wrong" and part.show(filler) not in map(part.show, values):
            values.append(filler)
    texts = [part.show(value) for value in dice.sample(values, len(values))]
    choices = (
        Choice(letter, text, mark_part(part, text)) for letter, text in zip(LETTERS, texts, strict=True)
    )
    return FiveChoice(problem, part, tuple(choices))


def _filler(part: Part, dice: Dice) -> Value:
    if part.kind == "choice":
        return dice.pick(list(part.options))
    if part.kind == "selection":
        return selection_of([option for option in part.options if dice.between(0, 1)], part.options)
    return round(float(part.answer) * dice.between(50, 150) / 100, part.decimals)
