"""Choose the families for a drill, a test or a class, and deal questions from them."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, zip_longest

from srmlib.core.inputs import InputError
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family
from srmlib.problems.model import Problem

#: Seeds below this are left to the sheets. The largest is still exact in JavaScript.
_SEEDS = 10**6, 10**15
_TRIES_FOR_NEW_NUMBERS = 20
_TRIES_FOR_A_GOOD_SEED = 1000
_HARD_SHARE = 0.2


def secret_dice() -> Dice:
    """Dice that nobody can predict, and that `random.seed` in a notebook cannot replay."""
    return Dice(secrets.token_hex())


def spread(families: Sequence[Family], count: int, dice: Dice) -> list[Family]:
    """`count` families, shuffled, about a fifth of them hard.

    The lessons take turns, and no family repeats while another of its difficulty is unused.
    """
    hard, usual = ([family for family in families if family.hard is wanted] for wanted in (True, False))
    chosen = list(islice(_in_turn(hard, dice), min(len(hard), round(_HARD_SHARE * count))))
    chosen += islice(_in_turn(usual or hard, dice), count - len(chosen))
    return _shuffled(chosen, dice)


def deal(family: Family, dice: Dice, used: set[str]) -> Problem:
    """A problem whose statement is not in `used`, unless the family is running out. It joins `used`."""
    for _ in range(_TRIES_FOR_NEW_NUMBERS):
        problem = family.variant(_good_seed(family, dice))
        if problem.statement not in used:
            break
    used.add(problem.statement)
    return problem


def _good_seed(family: Family, dice: Dice) -> int:
    for _ in range(_TRIES_FOR_A_GOOD_SEED):
        if family.deals(seed := dice.between(*_SEEDS)):
            return seed
    raise InputError(f"{family.source}: no question could be dealt, because {family.flaw(seed)}.")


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
