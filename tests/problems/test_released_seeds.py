"""Saved work refers to a released family and seed, so each keeps its numbers, parts and answers.

pinned.json is a frozen record of release 0.1.0. Never remake it; a new question needs no entry.
Wording, choices and named mistakes are left out, since they may improve.
"""

import hashlib
import json

import pytest

from srmlib.problems.bank import BANK
from tests.problems.variants import PINNED

#: Sheets use small seeds, drills twelve digits and assignments 128 bits.
SEEDS = [*range(60), *(10**12 - n for n in range(1, 21)), *(2**128 - n for n in range(1, 21))]


def fingerprint(problems):
    kept = [
        [
            problem.id,
            problem.family,
            {name: value for name, value in problem.parameters.items() if name != "setting"},
            problem.asked,
            [
                [
                    part.name,
                    part.kind,
                    part.decimals,
                    list(part.options),
                    part.show(part.answer),
                    part.also_right,
                ]
                for part in problem.parts
            ],
        ]
        for problem in problems
    ]
    return hashlib.sha256(json.dumps(kept, sort_keys=True).encode()).hexdigest()[:16]


@pytest.mark.parametrize("family", PINNED["families"])
def test_a_released_family_keeps_its_numbers_parts_and_answers(family):
    assert fingerprint(BANK.problem(family, seed) for seed in SEEDS) == PINNED["families"][family]


@pytest.mark.parametrize("name", PINNED["fixed"])
def test_a_released_fixed_question_keeps_its_numbers_parts_and_answers(name):
    assert fingerprint([BANK.problem(name)]) == PINNED["fixed"][name]
