"""The variants that the tests of the bank share, drawn once."""

import json
from functools import cache
from pathlib import Path

import pytest

from srmlib.problems.bank import BANK

SEEDS = range(200)
PINNED = json.loads(Path(__file__).with_name("pinned.json").read_text("utf-8"))
RELEASED = list(PINNED["families"])

every_family = pytest.mark.parametrize("family", BANK.families)


@cache
def variants(family):
    return [BANK.problem(family, seed) for seed in SEEDS]


@cache
def dealt(family):
    return [variants(family)[seed] for seed in SEEDS if BANK.family(family).deals(seed)]


def first(family, wanted):
    return next(filter(wanted, variants(family)))
