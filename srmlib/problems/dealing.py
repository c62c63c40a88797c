"""Choose the families for a drill, a test or a class, and deal questions from them."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from srmlib.problems.dice import Dice
from srmlib.problems.family import Family
from srmlib.problems.model import Problem

#: Seeds below this are left to the sheets. The largest is still exact in JavaScript.
_SEEDS = 10**6, 10**15
_TRIES_FOR_NEW_NUMBERS = 20


def secret_dice() -> Dice:
    """Dice that nobody can predict, and that `random.seed` in a notebook cannot replay."""
    return Dice(secrets.token_hex())


def spread(families: Sequence[Family], count: int, dice: Dice) -> list[Family]:
    """`count` families, shuffled. The lessons take turns, and none repeats until all have been used."""
    turns = _in_turn(families, dice)
    return dice.sample([next(turns) for _ in range(count)], count)


def deal(family: Family, dice: Dice, used: set[str]) -> Problem:
    """A problem whose statement is not in `used`, unless the family is running out. It joins `used`."""
    for _ in range(_TRIES_FOR_NEW_NUMBERS):
        problem = family.variant(dice.between(*_SEEDS))
        if problem.statement not in used:
            break
    used.add(problem.statement)
    return problem


def _in_turn(families: Sequence[Family], dice: Dice) -> Iterator[Family]:
    while families:
        by_lesson: dict[int, list[Family]] = {}
        for family in _shuffled(families, dice):
            by_lesson.setdefault(family.lesson, []).append(family)
        for turn in zip_longest(*_shuffled(by_lesson.values(), dice)):
            yield from filter(None, turn)


def _shuffled(items: Iterable, dice: Dice) -> list:
    items = list(items)
    return dice.sample(items, len(items))
