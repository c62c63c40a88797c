from collections import Counter
from types import SimpleNamespace

import pytest

from srmlib import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.dealing import deal, spread
from srmlib.problems.dice import Dice

FAMILIES = [
    SimpleNamespace(id=f"{lesson}{letter}", lesson=lesson, hard=letter == "h")
    for lesson, letters in {1: "a", 2: "abcdh", 3: "abh"}.items()
    for letter in letters
]
USUAL = [family for family in FAMILIES if not family.hard]


@pytest.mark.parametrize("key", "abcde")
def test_the_lessons_take_turns_and_nothing_repeats_early(key):
    assert sorted(family.lesson for family in spread(USUAL, 3, Dice(key))) == [1, 2, 3]
    assert set(Counter(family.id for family in spread(USUAL, 14, Dice(key))).values()) == {2}


@pytest.mark.parametrize(("count", "hard"), [(1, 0), (5, 1), (10, 2), (60, 2)])
def test_hard_questions_are_mixed_in(count, hard):
    chosen = spread(FAMILIES, count, Dice("hard"))
    assert (len(chosen), sum(family.hard for family in chosen)) == (count, hard)


@pytest.mark.parametrize("key", "abcde")
def test_a_hard_question_takes_the_turn_of_its_lesson(key):
    assert sorted(family.lesson for family in spread(FAMILIES, 3, Dice(key))) == [1, 2, 3]


def test_a_poor_seed_or_a_used_statement_is_not_dealt():
    family, dice, used = BANK.family("threshold-decision"), Dice("deal"), set()
    problems = [deal(family, dice, used) for _ in range(60)]
    assert len(used) == 60
    assert all(family.deals(int(problem.id.partition("/")[2])) for problem in problems)


def test_a_family_that_refuses_every_seed_is_named():
    family = SimpleNamespace(
        source="mine/question.py", deals=lambda _: False, flaw=lambda _: "it is dull", variant=None
    )
    with pytest.raises(InputError, match=r"mine/question\.py.*it is dull"):
        deal(family, Dice("deal"), set())
