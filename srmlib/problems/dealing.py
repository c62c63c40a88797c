"""Choose the families for a drill, a test or a class, and deal questions from them."""

import secrets
from collections.abc import Sequence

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
    hard_count = min(len(hard), round(_HARD_SHARE * count))
    chosen: list[Family] = []

    def turns_had(family: Family) -> tuple[int, int]:
        return chosen.count(family), sum(other.lesson == family.lesson for other in chosen)

    for slot in range(count):
        offered = hard if slot < hard_count or not usual else usual
        chosen.append(min(dice.sample(offered, len(offered)), key=turns_had))
    return dice.sample(chosen, count)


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
