"""Turn a teacher's choice of lessons or families into a pool of variants for each question."""

import re
from collections.abc import Sequence
from itertools import cycle, islice

from srmlib.core.inputs import InputError
from srmlib.problems.bank import Bank
from srmlib.problems.dealing import deal, secret_dice, spread
from srmlib.problems.family import Family
from srmlib.problems.model import Problem
from srmlib.problems.syllabus import LAST_EXAM_LESSON

USUAL_QUESTIONS = 6


def choose_families(
    bank: Bank, lessons: Sequence[str], named: Sequence[str], count: int | None
) -> list[Family]:
    """The family of each question: spread over the lessons, in their order, unless the families are named."""
    if lessons and named:
        raise InputError("Give --lessons or --families, not both.")
    if named:
        if count and count < len(named):
            raise InputError(f"--families names {len(named)} families, but --questions is only {count}.")
        return list(islice(cycle(map(bank.family, named)), count or len(named)))
    taught, wanted = sorted({family.lesson for family in bank.families.values()}), set[int]()
    for word in lessons or [f"1-{LAST_EXAM_LESSON}"]:
        match = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", word)
        within = [
            lesson for lesson in taught if match and int(match[1]) <= lesson <= int(match[2] or match[1])
        ]
        if not within:
            raise InputError(
                f"--lessons {word} has no questions. These lessons do: {', '.join(map(str, taught))}. "
                "Write, say, 2,3 or 1-5."
            )
        wanted.update(within)
    families = [family for family in bank.families.values() if family.lesson in wanted]
    count = count or max(len(wanted), min(USUAL_QUESTIONS, len(families)))
    return sorted(spread(families, count, secret_dice()), key=families.index)


def deal_pools(families: Sequence[Family], size: int) -> list[list[Problem]]:
    """For each question, `size` different variants from secret seeds, or fewer if its family runs out."""
    dice, used = secret_dice(), set[str]()
    pools = ([deal(family, dice, used) for _ in range(1 if family.fixed else size)] for family in families)
    return [list({problem.statement: problem for problem in pool}.values()) for pool in pools]
