"""A family: one generator, one solver and one text, from which any number of problems come."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from srmlib.core import formatting
from srmlib.problems.dice import Dice
from srmlib.problems.model import Part, Problem, Value

Parameters = dict[str, Any]
#: A problem's parts, and the intermediate values that its text shows.
Solved = tuple[list[Part], dict[str, Any]]

_MAX_DRAWS = 1000
# Values closer than this many units in the last place could be mistaken for each other's rounding.
_CLEAR_GAP = 4


@dataclass(frozen=True, kw_only=True)
class Family:
    """Its text is `text/<id>.md`, with the blocks `statement`, `hints` (one a paragraph) and `solution`."""

    id: str
    title: str
    lesson: int
    section: str
    #: Returns JSON-ready parameters, or None to draw again.
    draw: Callable[[Dice], Parameters | None]
    #: Takes the parameters as keywords.
    solve: Callable[..., Solved]
    #: The parts that the five-choice form may ask for.
    asked: tuple[str, ...]

    def variant(self, seed: int) -> Problem:
        """The problem for this seed: the first draw in which each mistake has a value of its own."""
        name = f"{self.id}/{seed}"
        dice = Dice(name)
        for _ in range(_MAX_DRAWS):
            parameters = self.draw(dice)
            if parameters is not None and all(map(_diagnosable, self.solve(**parameters)[0])):
                return replace(self.at(name, parameters), asked=dice.pick(self.asked))
        raise RuntimeError(f"{name}: no draw keeps the mistakes apart.")

    def at(self, name: str, parameters: Parameters) -> Problem:
        """The problem with these parameters."""
        parts, working = self.solve(**parameters)
        parts = [
            replace(part, mistakes=tuple(m for m in part.mistakes if _apart(part, m.value, part.answer)))
            for part in parts
        ]
        template = _templates().get_template(f"{self.id}.md")
        shown = {part.name: escape_dollars(part.show(part.answer)) for part in parts}
        answers = {part.name: part.answer for part in parts}
        context = template.new_context(parameters | answers | working | {"answer": shown})
        text = {block: "".join(render(context)).strip() for block, render in template.blocks.items()}
        return Problem(
            id=name,
            family=self.id,
            title=self.title,
            lesson=self.lesson,
            section=self.section,
            parameters=parameters,
            statement=text["statement"],
            parts=tuple(parts),
            asked=self.asked[0],
            hints=tuple(hint.strip() for hint in text["hints"].split("\n\n") if hint.strip()),
            solution=text["solution"],
        )


def escape_dollars(text: str) -> str:
    """Keep dollar signs in Markdown from opening maths."""
    return text.replace("$", r"\$")


def _diagnosable(part: Part) -> bool:
    values = [part.answer, *(slip.value for slip in part.mistakes)]
    return all(_apart(part, first, second) for first, second in combinations(values, 2))


def _apart(part: Part, first: Value, second: Value) -> bool:
    if isinstance(first, str) or isinstance(second, str) or part.kind == "count":
        return first != second
    return abs(first - second) > _CLEAR_GAP * 10**-part.decimals


def _tex(value: float, decimals: int = 4) -> str:
    """A number for use inside maths, where a bare comma would get a space after it."""
    return formatting.number(value, decimals).replace(",", "{,}").replace("−", "-")


@cache
def _templates() -> Environment:
    # LaTeX is full of braces, so these templates use << value >> and <% statement %>.
    environment = Environment(
        loader=PackageLoader(__package__, "text"),
        undefined=StrictUndefined,
        auto_reload=False,
        trim_blocks=True,
        lstrip_blocks=True,
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
    environment.filters |= {
        "money": lambda value: escape_dollars(formatting.money(value)),
        "number": formatting.number,
        "probability": formatting.probability,
        "percent": formatting.percent,
        "tex": _tex,
    }
    return environment
