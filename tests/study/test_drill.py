import random

import pytest

import srmlib as srm
from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice
from srmlib.study import choosing, practice
from tests.study.learner import outcomes, press, query, restart_kernel, text


def on_screen(drill):
    family, seed = drill.page["scene"].split("/")
    return BANK.problem(family, int(seed))


def answer_rightly(drill):
    return press(drill, "check", **{part.name: part.show(part.answer) for part in on_screen(drill).parts})


def test_left_to_choose_it_visits_each_skill_of_the_exam_route_once_first():
    drill, met = practice.drill(), []
    route = [name for name, family in BANK.families.items() if family.lesson <= 7]
    press(drill, "start", "automatic")
    for _ in route:
        met.append(on_screen(drill).family)
        answer_rightly(drill)
        assert drill.page["focus"] == "[data-action='next']"
        press(drill, "next")
    assert sorted(met) == sorted(route)
    assert query("SELECT source, outcome FROM attempts") == [("drill", "right")] * len(route)
    assert "more practice" in text(drill)


def test_picked_lessons_only_and_skipping_moves_on_without_counting():
    drill, met = practice.drill(), []
    wanted = choosing.families_in([3, 4])
    press(drill, "start", "picked", lessons="3, 4")
    for _ in wanted * 2:
        met.append(on_screen(drill).family)
        press(drill, "next")
    assert (met, outcomes()) == (wanted * 2, [])


def test_no_lesson_ticked_gets_a_message():
    assert "Tick at least one lesson" in press(practice.drill(), "start", "picked", lessons="")


def test_a_due_skill_comes_first_with_fresh_numbers(wait):
    missed = srm.problem("population-loss", seed=1)
    missed.check(expected_loss=-1)
    wait(minutes=10)
    drill = practice.drill()
    assert "1 due now" in text(drill)
    assert "due for review" in press(drill, "start", "automatic")
    assert on_screen(drill).family == "population-loss"
    assert on_screen(drill).statement != missed.problem.statement


def test_seeding_python_does_not_repeat_the_questions():
    drill, met = practice.drill(), set()
    for _ in range(3):
        random.seed(0)
        press(drill, "start", "automatic")
        met.add(on_screen(drill).id)
        press(drill, "settings")
    assert len(met) == 3


@pytest.mark.parametrize("right", [True, False])
def test_a_choice_is_marked_explained_and_counted(right):
    drill = practice.drill()
    press(drill, "start", "picked", lessons="2", form="choices")
    form = five_choice(on_screen(drill))
    choice = next(choice for choice in form.choices if choice.correct == right)
    assert choice.mark.feedback in press(drill, "check", **{form.part.name: choice.text})
    assert outcomes() == ["right" if right else "wrong"]


def test_every_family_can_be_drilled_by_choosing():
    drill = practice.drill()
    press(drill, "start", "picked", lessons=", ".join(map(str, choosing.OFFERED)), form="choices")
    for _ in BANK.families:
        form = five_choice(on_screen(drill))
        press(drill, "check", **{form.part.name: next(each.text for each in form.choices if each.correct)})
        press(drill, "next")
    assert sorted(query("SELECT skill, outcome FROM attempts")) == [
        (name, "right") for name in sorted(BANK.families)
    ]


def test_it_resumes_and_remembers_that_the_solution_was_seen():
    drill = practice.drill()
    press(drill, "start", "automatic")
    press(drill, "solution")
    restart_kernel()
    resumed = practice.drill()
    assert on_screen(resumed) == on_screen(drill)
    assert "Right." in answer_rightly(resumed)
    assert outcomes() == []


def test_a_double_click_on_next_skips_no_question():
    drill = practice.drill()
    press(drill, "start", "automatic")
    scene = drill.page["scene"]
    press(drill, "next", scene=scene)
    assert "Question 2" in press(drill, "next", scene=scene)
