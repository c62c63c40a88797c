import pytest

import srmlib as srm
from tests.study.learner import (
    displayed,
    mistakes,
    open_drill,
    open_progress,
    open_test,
    outcomes,
    press,
    restart_kernel,
    skill,
    text,
)

RIGHT = {"threshold": 0.2, "decision": "negative"}
FAMILY = "threshold-decision"


def answer(seed, right=True):
    q = srm.problem(FAMILY, seed=seed)
    q.check(**q.answers if right else {"threshold": 0.5})


def test_only_the_first_attempt_counts_however_often_the_cell_is_run():
    for answers in ({"threshold": 0.8}, {"threshold": 0.8}, {"threshold": 0.5}, RIGHT):
        srm.problem("cyu-1").check(**answers)
        restart_kernel()
    assert (outcomes(), mistakes()) == (["wrong"], {"costs-swapped": 1})


@pytest.mark.parametrize("slip", [None, "", "a fifth"])
def test_a_blank_or_unreadable_answer_does_not_use_up_the_attempt(slip):
    srm.problem("cyu-1").check(threshold=slip)
    assert outcomes() == []
    srm.problem("cyu-1").check(**RIGHT)
    assert outcomes() == ["right"]


@pytest.mark.parametrize(("decision", "outcome"), [("negative", "right"), ("positive", "wrong")])
def test_parts_can_be_checked_one_at_a_time(decision, outcome):
    widget = displayed(srm.problem("cyu-1"))
    press(widget, "check", threshold="0.2")
    assert outcomes() == []
    press(widget, "check", decision=decision)
    assert outcomes() == [outcome]


@pytest.mark.parametrize("reveal", [lambda q: q.solution(), lambda q: press(displayed(q), "solution")])
@pytest.mark.parametrize("answers", [RIGHT, {"threshold": 0.8}])
def test_an_answer_after_the_solution_does_not_count_even_after_a_restart(reveal, answers):
    reveal(srm.problem("cyu-1"))
    restart_kernel()
    srm.problem("cyu-1").check(**answers)
    assert (outcomes(), mistakes()) == ([], {})


def test_a_hint_is_noted():
    q = srm.problem("cyu-1")
    q.hint()
    q.check(**RIGHT)
    assert outcomes() == ["hinted"]


@pytest.mark.parametrize("where", ["solutions", "outside", "switched off"])
def test_nothing_is_saved_from_solutions_or_elsewhere_or_when_switched_off(where, course, monkeypatch):
    if where == "switched off":
        monkeypatch.setenv("SRMLIB_PROGRESS", "off")
    else:
        monkeypatch.chdir(course / "solutions" if where == "solutions" else course.parent)
    q = srm.problem("cyu-1")
    assert q.check(**RIGHT).correct
    q.solution()
    shown = press(open_drill(), "start", "automatic")
    assert ("not in a course folder" in shown) == (where == "outside")
    assert [path for path in course.parent.rglob("*") if path.is_file()] == []


def test_mastery_takes_three_right_in_a_row():
    levels = [skill(FAMILY).level]
    for seed, right in enumerate([False, True, True, True, False]):
        answer(seed, right)
        levels.append(skill(FAMILY).level)
    assert levels == [
        "Not started",
        "Needs work",
        "Getting there",
        "Getting there",
        "Mastered",
        "Getting there",
    ]


def test_reviews_spread_out_and_a_miss_brings_the_skill_back(wait):
    gaps = []
    for seed in range(3):
        answer(seed)
        gaps.append(0)
        while not skill(FAMILY).is_due:
            wait(days=1)
            gaps[-1] += 1
    assert 1 <= gaps[0] < gaps[1] < gaps[2] <= 60
    answer(3, right=False)
    wait(minutes=9)
    assert not skill(FAMILY).is_due
    wait(minutes=1)
    assert skill(FAMILY).is_due


def test_the_view_follows_the_answers_and_ranks_the_mistakes(wait):
    view = open_progress()
    assert "0 questions attempted" in text(view)
    srm.problem("cyu-1").check(threshold=0.8)
    answer(1, right=False)
    answer(2, right=False)
    shown = text(view)
    assert "3 questions attempted" in shown
    assert shown.index("2 × 0.5 used by default") < shown.index("1 × Costs swapped")
    assert "✗ ✗ ✗ Needs work in 10 minutes" in shown
    wait(hours=1)
    assert "1 due for review" in press(view, "refresh")


@pytest.mark.parametrize("before", [[], [False], [True, True, False]])
def test_a_hinted_answer_waits_at_least_a_day_whatever_came_before(before, wait):
    for seed, right in enumerate(before):
        answer(seed, right)
    for seed in (10, 11):
        q = srm.problem(FAMILY, seed=seed)
        q.hint()
        q.check(**q.answers)
        wait(hours=23)
        assert not skill(FAMILY).is_due


def test_running_a_sheet_or_the_practice_notebook_writes_nothing(progress_file):
    """So nbval, which presses nothing, changes no progress even in a learner's own folder."""
    srm.coding("cost_threshold").check(lambda a, b: a / (a + b))
    press(displayed(srm.problem("cyu-1")), "check", threshold="0.8")
    before = progress_file.read_bytes()
    restart_kernel()
    task = srm.coding("cost_threshold")
    task.check(lambda a, b: ...)
    for shown in (srm.problem("cyu-1"), srm.problem("cyu-2"), task, srm.summary()):
        press(displayed(shown), "refresh")
    open_drill(), open_test(), open_progress()
    assert progress_file.read_bytes() == before
