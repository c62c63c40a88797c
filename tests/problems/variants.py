"""The variants that the tests of the bank share, drawn once."""

from functools import cache

import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice

SEEDS = range(200)

every_family = pytest.mark.parametrize("family", BANK.families)


@cache
def variants(family):
    return [BANK.problem(family, seed) for seed in SEEDS]


@cache
def five_choices(family):
    return [five_choice(problem) for problem in variants(family)]


def first(family, wanted):
    return next(filter(wanted, variants(family)))
