"""The exam's form of a problem: one part, five choices."""

from dataclasses import dataclass

from srmlib.problems.dice import Dice
from srmlib.problems.fillers import fillers, plausible, roundness, size
from srmlib.problems.marking import Mark, mark_part
from srmlib.problems.model import Part, Problem, Value
from srmlib.problems.parts import PERCENT_SLIP

LETTERS = "ABCDE"

_WRONG = len(LETTERS) - 1
_SHORT_SELECTION = 3
_ENOUGH_NAMED = 3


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
    named = _named_values(part)
    named = dice.sample(named, len(named))
    if part.kind == "choice" or 0 < len(part.options) <= _SHORT_SELECTION:
        # Every other answer is a named mistake, so an even draw from them gives nothing away.
        wrong = named[:_WRONG]
    else:
        wrong = _either_side(part, _sometimes_unround(part, named, dice), dice)
    texts = [part.show(value) for value in dice.sample([part.answer, *wrong], len(LETTERS))]
    choices = (
        Choice(letter, text, mark_part(part, text)) for letter, text in zip(LETTERS, texts, strict=True)
    )
    return FiveChoice(problem, part, tuple(choices))


def _named_values(part: Part) -> list[Value]:
    """The mistakes' values that could pass for an answer, each looking different."""
    values = (slip.value for slip in part.mistakes if slip.name != PERCENT_SLIP)
    return list({part.show(value): value for value in values if plausible(part, value)}.values())


def _sometimes_unround(part: Part, named: list[Value], dice: Dice) -> list[Value]:
    """Half the time, leave out the values rounder than the answer, if enough others remain.

    Mistakes skip steps, so their values tend to be round, and the roundest choice would seldom be right.
    """
    unround = [value for value in named if roundness(part, value) <= roundness(part, part.answer)]
    return unround if _ENOUGH_NAMED <= len(unround) < len(named) and dice.between(0, 1) else named


def _either_side(part: Part, named: list[Value], dice: Dice) -> list[Value]:
    """Four wrong values. How many are smaller than the answer is drawn first, so that size is no clue.

    A family's mistakes tend to err the same way, so taking any four would fix the answer's rank.
    """
    below: list[Value] = []
    above: list[Value] = []
    for value in [*named, *fillers(part, named, dice)]:
        gap = size(value) - size(part.answer) or dice.pick([-1, 1])
        (below if gap < 0 else above).append(value)
    splits = [below[:count] + above[: _WRONG - count] for count in range(_WRONG + 1)]
    splits = [split for split in splits if len(split) == _WRONG]

    def naming(least: int) -> list[list[Value]]:
        return [split for split in splits if sum(value in named for value in split) >= least]

    # Two named mistakes or more, unless insisting on that would rule out more than one rank.
    return dice.pick(naming(2) if len(naming(2)) >= _WRONG else naming(1) or splits)
