"""Choose what to ask next, always with numbers that the learner has not just seen."""

import random
from collections.abc import Collection, Sequence
from itertools import zip_longest
from sqlite3 import Connection

from srmlib.core.inputs import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.model import Problem
from srmlib.problems.syllabus import LAST_EXAM_LESSON
from srmlib.study import attempts
from srmlib.study.attempts import Skill

#: The lessons that have problem families, and those of them on the exam route.
OFFERED = sorted({family.lesson for family in BANK.families.values()})
EXAM_ROUTE = [lesson for lesson in OFFERED if lesson <= LAST_EXAM_LESSON]

_REDRAWS = 20
# Its own generator: a notebook that calls random.seed must not get yesterday's questions again.
_random = random.SystemRandom()


def ticked_lessons(boxes: str) -> list[int]:
    """The lessons in a row of tick boxes, which the browser sends as "1, 2"."""
    return [lesson for lesson in OFFERED if str(lesson) in boxes.split(", ")]


def families_in(lessons: Collection[int]) -> list[str]:
    """The families of these lessons, in the order of the course."""
    if not lessons:
        raise InputError("Tick at least one lesson.")
    return [name for lesson in sorted(lessons) for name, f in BANK.families.items() if f.lesson == lesson]


def next_skill(skills: Sequence[Skill]) -> Skill:
    """The longest overdue; or else the first not yet tried; or else any, but more often a weak one."""
    if due := [(skill.due, position) for position, skill in enumerate(skills) if skill.is_due]:
        return skills[min(due)[1]]
    if untried := [skill for skill in skills if not skill.recent]:
        return untried[0]
    return _random.choices(skills, [1 + 4 * (1 - skill.score) for skill in skills])[0]


def spread(lessons: Collection[int], length: int) -> list[str]:
    """Families for a test, shuffled: the lessons take turns, and none repeats until all have been used."""
    families_in(lessons)
    chosen: list[str] = []
    while len(chosen) < length:
        by_lesson = [_shuffled(families_in([lesson])) for lesson in lessons]
        chosen += [name for turn in zip_longest(*_shuffled(by_lesson)) for name in turn if name]
    return _shuffled(chosen[:length])


def fresh_problem(database: Connection, family: str, avoid: Collection[Problem] = ()) -> Problem:
    """A variant from a new seed, unlike the skill's latest attempts and the problems in `avoid`."""
    latest = (name.partition("/") for name in attempts.skill(database, family).problems)
    seen = [*avoid, *(BANK.problem(family, int(seed)) for _, _, seed in latest if seed.isdecimal())]
    for _ in range(_REDRAWS):
        problem = BANK.problem(family, _random.randrange(10**6, 10**12))
        if all(problem.statement != other.statement for other in seen):
            break
    return problem


def _shuffled(items: list) -> list:
    return _random.sample(items, len(items))
