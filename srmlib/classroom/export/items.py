"""Problems as an LMS or a paper asks them: one part at a time, typed or picked from a list."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from string import ascii_uppercase

from srmlib.classroom.drawing import draw
from srmlib.classroom.sheet import part_tag
from srmlib.problems import choices
from srmlib.problems.marking import Mark, mark_part
from srmlib.problems.model import Part, Problem
from srmlib.problems.reading import selection_of


@dataclass(frozen=True)
class Item:
    """One part of a problem. With no options, the answer is a number to type."""

    problem: Problem
    part: Part
    options: tuple[choices.Choice, ...]

    @property
    def slips(self) -> list[Mark]:
        """The mark for each value that a named mistake gives. Two mistakes can share one."""
        values = dict.fromkeys(mistake.value for mistake in self.part.mistakes)
        return [mark_part(self.part, value) for value in values]


@dataclass(frozen=True)
class Pool:
    """Variants of one part of one question, of which each student gets one."""

    name: str
    items: list[Item]


def draw_versions(families: Sequence[str], count: int) -> list[list[Problem]]:
    """`count` versions of a set of questions. A question asks for the same part in all, to be fair."""
    used: set[str] = set()
    versions = [[draw(family, used) for family in families] for _ in range(count)]
    return [
        [replace(problem, asked=first.asked) for problem, first in zip(version, versions[0], strict=True)]
        for version in versions
    ]


def make_pools(versions: list[list[Problem]], *, five_choice: bool) -> list[Pool]:
    """A pool for each part of each question, or in the five-choice form for each question."""
    pools = []
    for number, variants in enumerate(zip(*versions, strict=True), 1):
        distinct = {problem.statement: problem for problem in variants}.values()
        items = [
            [five_choice_item(problem)] if five_choice else _written_items(problem) for problem in distinct
        ]
        for at, same_part in enumerate(zip(*items, strict=True)):
            tag = f"Q{number}" if five_choice else part_tag(number, at)
            pools.append(Pool(f"{tag} {variants[0].title}", list(same_part)))
    return pools


def five_choice_item(problem: Problem) -> Item:
    """The exam's form of a problem."""
    form = choices.five_choice(problem)
    return Item(problem, form.part, form.choices)


def _written_items(problem: Problem) -> list[Item]:
    return [_written_item(problem, part) for part in problem.parts]


def _written_item(problem: Problem, part: Part) -> Item:
    # Tick boxes would earn partial credit in an LMS, and could not name the mistake behind a whole set.
    if part.kind == "selection" and 2 ** len(part.options) >= len(choices.LETTERS):
        return five_choice_item(replace(problem, asked=part.name))
    texts = list(part.options)
    if part.kind == "selection":
        subsets = (chosen for size in range(len(texts) + 1) for chosen in combinations(texts, size))
        texts = [selection_of(chosen, part.options) for chosen in subsets]
    options = (
        choices.Choice(letter, text, mark_part(part, text))
        for letter, text in zip(ascii_uppercase, texts, strict=False)
    )
    return Item(problem, part, tuple(options))
