"""Choose the families for a set of questions, and draw problems from seeds that nobody can guess."""

import secrets
from collections.abc import Sequence
from itertools import chain, cycle, islice, zip_longest

from srmlib.core.inputs import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.model import Problem
from srmlib.problems.syllabus import LAST_EXAM_LESSON

USUAL_QUESTIONS = 6

_SEED_BITS = 128
_TRIES_FOR_NEW_NUMBERS = 8


def choose_families(lessons: Sequence[int], families: Sequence[str], count: int | None) -> list[str]:
    """The family of each question: spread evenly over the lessons, unless the families are named."""
    if lessons and families:
        raise InputError("Give --lessons or --families, not both.")
    for name in families:
        if name not in BANK.families:
            raise InputError(f"There is no family {name!r}. The families are: {', '.join(BANK.families)}.")
    if families:
        if count is not None and count < len(families):
            raise InputError(f"--families names {len(families)} families, but --questions is only {count}.")
        return list(islice(cycle(families), count or len(families)))
    by_lesson: dict[int, list[str]] = {}
    for family in sorted(BANK.families.values(), key=lambda family: family.lesson):
        by_lesson.setdefault(family.lesson, []).append(family.id)
    for lesson in lessons:
        if lesson not in by_lesson:
            raise InputError(f"Lesson {lesson} has no questions. These do: {', '.join(map(str, by_lesson))}.")
    wanted = sorted(set(lessons)) or [lesson for lesson in by_lesson if lesson <= LAST_EXAM_LESSON]
    in_turn = list(filter(None, chain.from_iterable(zip_longest(*map(by_lesson.__getitem__, wanted)))))
    chosen = islice(cycle(in_turn), count or max(len(wanted), min(USUAL_QUESTIONS, len(in_turn))))
    return sorted(chosen, key=list(chain.from_iterable(by_lesson.values())).index)


def draw(family: str, used: set[str]) -> Problem:
    """A problem whose statement is not in `used`, unless the family is running out. It joins `used`."""
    for _ in range(_TRIES_FOR_NEW_NUMBERS):
        problem = BANK.problem(family, secrets.randbits(_SEED_BITS))
        if problem.statement not in used:
            break
    used.add(problem.statement)
    return problem
