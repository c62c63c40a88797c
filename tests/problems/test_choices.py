from collections import Counter

import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice
from srmlib.problems.fillers import size
from srmlib.problems.marking import mark_part
from tests.problems.variants import every_family, five_choices

# A blind guess scores 0.20, with a standard error of 0.03 over these variants.
MOST_FOR_A_GUESS = 0.34


def score(forms, key, rank):
    """How often a guesser is right who orders the choices by `key` and takes this rank, ties at random."""
    total = 0
    for form in forms:
        keys = [key(choice, form) for choice in form.choices]
        picked = [choice for choice, k in zip(form.choices, keys, strict=True) if k == sorted(keys)[rank]]
        total += sum(choice.correct for choice in picked) / len(picked)
    return total / len(forms)


def check_sound(form):
    assert [choice.letter for choice in form.choices] == list("ABCDE")
    assert [choice.text for choice in form.choices if choice.correct] == [form.part.show(form.part.answer)]
    assert sorted(choice.mark.status for choice in form.choices) == ["right", *["wrong"] * 4]
    assert len({choice.text for choice in form.choices}) == 5
    for choice in form.choices:
        assert choice.mark == mark_part(form.part, choice.text)
        assert all(slip.explanation in choice.mark.feedback for slip in choice.mark.mistakes)
        if form.part.kind == "proportion":
            assert 0 < choice.mark.value <= 1


@every_family
def test_five_different_choices_and_one_is_right(family):
    for form in five_choices(family):
        check_sound(form)


@pytest.mark.parametrize("name", [f"cyu-{n}" for n in range(1, 6)])
def test_the_fixed_questions_have_a_five_choice_form(name):
    check_sound(five_choice(BANK.problem(name)))


@every_family
def test_most_wrong_choices_are_named_mistakes(family):
    named = [sum(bool(choice.mark.mistakes) for choice in form.choices) for form in five_choices(family)]
    assert min(named) >= 1
    assert sum(named) / len(named) >= 2.75


@every_family
def test_position_is_no_clue(family):
    letters = Counter(
        choice.letter for form in five_choices(family) for choice in form.choices if choice.correct
    )
    assert max(letters.values()) / letters.total() < MOST_FOR_A_GUESS


@every_family
def test_size_is_no_clue(family):
    for rank in range(5):
        assert score(five_choices(family), lambda choice, _: size(choice.mark.value), rank) < MOST_FOR_A_GUESS


@every_family
def test_roundness_is_no_clue(family):
    def trailing_zeros(choice, form):
        digits = str(round(10_000 * size(choice.mark.value)))
        return len(digits) - len(digits.rstrip("0"))

    for rank in (0, -1):
        assert score(five_choices(family), trailing_zeros, rank) < MOST_FOR_A_GUESS


@pytest.mark.parametrize("family", ["classify-scores", "threshold-statements", "validation-statements"])
def test_resembling_the_other_selections_is_no_clue(family):
    def distance(choice, form):
        items = [set(c.text.split(", ")) - {"none"} for c in (choice, *form.choices)]
        return sum(len(items[0] ^ other) for other in items)

    assert score(five_choices(family), distance, 0) < MOST_FOR_A_GUESS


@every_family
def test_every_askable_part_is_asked(family):
    assert {form.part.name for form in five_choices(family)} == set(BANK.families[family].asked)
