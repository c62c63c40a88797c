"""An error carried forward earns its point only where it shows the method."""

import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.marking import mark


@pytest.mark.parametrize("number", ["0", "1", "100000000"])
@pytest.mark.parametrize("option", [0, -1])
def test_the_same_thing_in_every_box_earns_no_credit(number, option):
    def typed(part):
        return number if part.numeric else "none" if part.kind == "selection" else list(part.options)[option]

    for family in BANK.families.values():
        for problem in map(family.variant, range(12)):
            if problem.parts[0].kind == "choice":  # nothing is typed, and a pick is a real answer
                continue
            marks = mark(problem, {part.name: typed(part) for part in problem.parts}).marks
            assert not [name for name, result in marks.items() if result.carried], problem.id


@pytest.mark.parametrize(
    ("name", "answers", "carried"),
    [
        ("cyu-1", {"threshold": 0.1, "decision": "positive"}, True),
        ("cyu-1", {"threshold": 0, "decision": "positive"}, False),
        ("cyu-1", {"threshold": 0.0001, "decision": "positive"}, False),
        ("cyu-4", {"total_loss": 123, "average_loss": 1.23}, True),
        ("cyu-4", {"total_loss": 0, "average_loss": 0}, False),
    ],
)
def test_which_slips_are_carried(name, answers, carried):
    assert mark(BANK.problem(name), answers).marks[list(answers)[-1]].carried is carried
