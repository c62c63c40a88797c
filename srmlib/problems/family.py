"""A family: one generator, one solver and one text, from which any number of problems come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from srmlib.problems.dice import Dice
from srmlib.problems.mistakes import MISTAKES
from srmlib.problems.model import Part, Problem, Value
from srmlib.problems.settings import SETTINGS
from srmlib.problems.wording import escape_dollars, render_blocks

Parameters = dict[str, Any]
#: A problem's parts, and the intermediate values that its text shows.
Solved = tuple[list[Part], dict[str, Any]]

_MAX_DRAWS = 5000
# Values closer than this many units in the last place could be mistaken for each other's rounding.
# The odd figure keeps the comparison clear of round numbers, where binary noise would decide it.
_CLEAR_GAP = 4.51


@dataclass(frozen=True, kw_only=True)
class Family:
    """Its text is `text/<id>.md`, with the blocks `statement`, `hints` (one a paragraph) and `solution`."""

    id: str
    title: str
    lesson: int
    section: str
    #: Returns JSON-ready parameters, or None to draw again.
    draw: Callable[[Dice], Parameters | None]
    #: Takes the setting, and then the parameters as keywords.
    solve: Callable[..., Solved]
    #: The parts that the five-choice form may ask for.
    asked: tuple[str, ...]
    settings: tuple[str, ...] = tuple(SETTINGS)

    def variant(self, seed: int) -> Problem:
        """The problem for this seed: the first draw in which each mistake has a value of its own."""
        name = f"{self.id}/{seed}"
        dice = Dice(name)
        asked = dice.pick(self.asked)
        for _ in range(_MAX_DRAWS):
            if (numbers := self.draw(dice)) is None:
                continue
            alarm_dearer = numbers.get("fp", 0) > numbers.get("fn", 0)
            setting = dice.pick(
                [s for s in self.settings if not (alarm_dearer and SETTINGS[s].miss_always_dearer)]
            )
            solved = self.solve(SETTINGS[setting], **numbers)
            if all(map(_diagnosable, solved[0])):
                return self._written(name, setting, numbers, solved, asked)
        raise RuntimeError(f"{name}: no draw keeps the mistakes apart.")

    def at(self, name: str, setting: str, numbers: Parameters) -> Problem:
        """The problem with these parameters."""
        return self._written(name, setting, numbers, self.solve(SETTINGS[setting], **numbers), self.asked[0])

    def _written(self, name: str, setting: str, numbers: Parameters, solved: Solved, asked: str) -> Problem:
        parts, working = solved
        shown = {part.name: escape_dollars(part.show(part.answer)) for part in parts}
        answers = {part.name: part.answer for part in parts}
        text = render_blocks(self.id, numbers | answers | working | {"answer": shown, "s": SETTINGS[setting]})
        return Problem(
            id=name,
            family=self.id,
            title=self.title,
            lesson=self.lesson,
            section=self.section,
            parameters={"setting": setting} | numbers,
            statement=text["statement"],
            parts=tuple(self._reworded(_without_harmless_mistakes(part)) for part in parts),
            asked=asked,
            hints=tuple(hint.strip() for hint in text["hints"].split("\n\n") if hint.strip()),
            solution=text["solution"],
        )

    def _reworded(self, part: Part) -> Part:
        slips = (
            replace(slip, explanation=MISTAKES[slip.name].explanation_in(self.id, part.name))
            for slip in part.mistakes
        )
        return replace(part, mistakes=tuple(slips))


def _without_harmless_mistakes(part: Part) -> Part:
    right = (part.answer, *part.also_right)
    wrong = (slip for slip in part.mistakes if all(_apart(part, slip.value, value) for value in right))
    return replace(part, mistakes=tuple(wrong))


def _diagnosable(part: Part) -> bool:
    # Options and small counts have so few values that keeping mistakes apart would fix the answer.
    if not part.tolerance:
        return True
    values = [part.answer, *(slip.value for slip in part.mistakes)]
    return all(_apart(part, first, second) for first, second in combinations(values, 2))


def _apart(part: Part, first: Value, second: Value) -> bool:
    if not part.tolerance:
        return first != second
    return abs(float(first) - float(second)) > _CLEAR_GAP / 10**part.decimals
