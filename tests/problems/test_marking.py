from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

from srmlib import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.marking import mark, mark_part
from srmlib.problems.parts import numeric
from tests.problems.variants import first

CHECK_YOUR_UNDERSTANDING = {
    "cyu-1": {"threshold": 0.20, "decision": "negative"},
    "cyu-2": {"sensitivity": 0.7500, "specificity": 0.8000},
    "cyu-3": {"positive_cost": 350, "negative_cost": 600, "decision": "positive"},
    "cyu-4": {"sensitivity": 0.8000, "specificity": 0.8571, "total_loss": 8400, "average_loss": 84},
    "cyu-5": {"fpr": 0.10, "fnr": 0.20, "expected_loss": 38},
}
GIVEN = {
    "cyu-1": ["$400", "$1,600", "0.19"],
    "cyu-2": ["40 fraudulent", "60 honest", "30 are classified as positive", "12 are classified as positive"],
    "cyu-3": ["$500", "$2,000", "0.30"],
    "cyu-4": ["| 6 | 24 |", "| 60 | 10 |", "$300", "$900"],
    "cyu-5": ["10%", "sensitivity is 0.80", "specificity is 0.90", "$200", "$1,000"],
}


def marked(name, part, given):
    return mark(BANK.problem(name), {part: given}).marks[part]


@pytest.mark.parametrize(("name", "answers"), CHECK_YOUR_UNDERSTANDING.items())
def test_the_fixed_questions(name, answers):
    problem = BANK.problem(name)
    assert list(problem.answers) == list(answers)
    assert problem.answers == pytest.approx(answers, abs=5e-5)
    assert all(figure in problem.statement for figure in GIVEN[name])
    verdict = mark(problem, answers)
    assert verdict.correct is True and verdict.mistakes == [] and verdict.points == len(answers)


@pytest.mark.parametrize(
    "given",
    [
        *[
            0.8571,
            6 / 7,
            Fraction(6, 7),
            Decimal("0.8571"),
            np.float64(6 / 7),
            np.float32(0.8571),
            np.array(6 / 7),
        ],
        *[
            "0.8571",
            ".8571",
            "6/7",
            " 60 / 70 ",
            "85.71%",
            "85.71 %",
            "0,8571",
            "0.85714",
            "≈ 0.8571",
            "0.8571.",
        ],
    ],
    ids=repr,
)
def test_forms_of_a_proportion(given):
    assert marked("cyu-4", "specificity", given).status == "right"


@pytest.mark.parametrize(
    "given",
    [
        8400,
        8400.0,
        np.int64(8400),
        "$8,400",
        "8,400",
        "8 400",
        "$8400.00",
        "8400 dollars",
        "8.4e3",
        "８４００",
    ],
    ids=repr,
)
def test_forms_of_money(given):
    assert marked("cyu-4", "total_loss", given).status == "right"


@pytest.mark.parametrize("given", ["-1250", "−$1,250", "$-1,250", "-$1,250.00", "($1,250)"])
def test_forms_of_a_loss(given):
    assert mark_part(numeric("money", "profit", "Profit", "", -1250), given).status == "right"


@pytest.mark.parametrize(
    "given", ["negative", " Negative ", "NEGATIVE.", "pass", "'negative'", False, np.False_, 0]
)
def test_forms_of_a_decision(given):
    assert marked("cyu-1", "decision", given).status == "right"


@pytest.mark.parametrize(
    "given", ["I, III", "i and iii only", "III & I", ["III", "I"], {"I", "III"}, "1, 3"], ids=str
)
def test_forms_of_a_selection(given):
    problem = first("threshold-statements", lambda problem: problem.answers["statements"] == "I, III")
    assert mark(problem, {"statements": given}).correct


def test_an_empty_selection_is_an_answer_and_a_blank_is_not():
    problem = first("validation-statements", lambda problem: problem.answers["statements"] == "none")
    assert mark(problem, {"statements": "None"}).correct and mark(problem, {"statements": []}).correct
    assert mark(problem, {"statements": ""}).marks["statements"].status == "not attempted"


def test_a_threshold_is_chosen_in_any_form():
    problem = first("two-thresholds", lambda problem: problem.answers["better"] == "0.30")
    for given in (0.3, "0.30", ".3", "30%", "lower"):
        assert mark(problem, {"better": given}).marks["better"].status == "right"


@pytest.mark.parametrize("given", [None, ..., "", "   "])
def test_blank_is_not_attempted(given):
    result = marked("cyu-4", "specificity", given)
    assert (result.status, result.points) == ("not attempted", 0)


@pytest.mark.parametrize(
    "given",
    [
        *[float("nan"), float("inf"), np.nan, Decimal("NaN"), True, np.True_, [0.8571], 1j, 10**400],
        *["nan", "inf", "6/0", "six sevenths", "0.85.71", "$0.8571", "9" * 300],
    ],
    ids=lambda given: repr(given)[:20],
)
def test_what_is_no_number_is_unreadable(given):
    result = marked("cyu-4", "specificity", given)
    assert result.status == "unreadable" and result.message


def test_typed_text_is_never_run(tmp_path):
    target = tmp_path / "made"
    assert marked("cyu-1", "threshold", f"open({str(target)!r}, 'w') and 0.2").status == "unreadable"
    assert not target.exists()


@pytest.mark.parametrize(
    ("given", "status"),
    [
        (0.8, "wrong"),
        (0.85, "wrong"),
        (0.86, "too roughly rounded"),
        ("85.7%", "too roughly rounded"),
        (0.8572, "too roughly rounded"),
        (0.8581, "wrong"),
    ],
)
def test_rounding(given, status):
    result = marked("cyu-4", "specificity", given)
    assert (result.status, result.points) == (status, 0)
    assert "857" not in result.feedback


def test_an_exact_half_may_be_rounded_either_way():
    part = numeric("proportion", "threshold", "Threshold", "", 1 / 32)
    assert [mark_part(part, given).status for given in (0.0312, 0.0313)] == ["right", "right"]


def test_a_misspelt_part_gets_the_list_of_parts():
    with pytest.raises(InputError, match=r"'treshold'.*threshold, decision"):
        mark(BANK.problem("cyu-1"), {"treshold": 0.2})


@pytest.mark.parametrize(
    ("name", "part", "given", "mistakes", "words"),
    [
        ("cyu-1", "threshold", 0.8, ["costs-swapped"], "swapped"),
        ("cyu-1", "threshold", 0.25, ["cost-ratio"], "ratio"),
        ("cyu-1", "threshold", 0.5, ["costs-ignored"], "ignores the costs"),
        ("cyu-1", "threshold", 20, ["percent-as-proportion"], "% sign"),
        ("cyu-2", "sensitivity", "30/42", ["precision-for-sensitivity"], "precision"),
        ("cyu-2", "sensitivity", 0.71, ["precision-for-sensitivity"], "precision"),
        ("cyu-2", "specificity", 0.2, ["fpr-for-specificity"], "flagged"),
        ("cyu-3", "positive_cost", 150, ["p-swapped"], "changed places"),
        ("cyu-4", "average_loss", 8400, ["total-for-average"], "total"),
        ("cyu-5", "expected_loss", 220, ["prevalence-left-out"], "class size"),
        ("cyu-5", "expected_loss", "$182", ["prevalence-swapped", "specificity-for-fpr"], "More than one"),
    ],
)
def test_the_mistake_is_named(name, part, given, mistakes, words):
    verdict = mark(BANK.problem(name), {part: given})
    assert verdict.mistakes == mistakes and not verdict.correct
    assert words in verdict.marks[part].feedback


@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("cyu-1", {"threshold": 0.1, "decision": "positive"}),
        ("cyu-3", {"positive_cost": 1400, "decision": "negative"}),
        ("cyu-4", {"total_loss": 10800, "average_loss": 108}),
        ("cyu-5", {"fpr": 0.9, "fnr": 0.2, "expected_loss": 182}),
    ],
)
def test_a_later_part_that_follows_from_a_slip_is_told_so(name, answers):
    problem = BANK.problem(name)
    result = mark(problem, answers).marks[list(answers)[-1]]
    assert (result.status, result.carried, result.points) == ("wrong", True, 1)
    assert problem.parts[[*problem.answers].index(next(iter(answers)))].label in result.message


def test_a_later_part_that_does_not_follow_earns_nothing():
    result = mark(BANK.problem("cyu-1"), {"threshold": 0.8, "decision": "positive"}).marks["decision"]
    assert (result.status, result.carried, result.points) == ("wrong", False, 0)


def test_counts_follow_from_a_wrong_selection():
    problem = BANK.problem("classify-scores")
    outcomes = problem.parameters["y"]
    marks = mark(
        problem, {"flagged": "all", "false_positives": outcomes.count(0), "false_negatives": 0}
    ).marks
    assert [result.points for result in marks.values()] == [0, 1, 0]


def test_working_on_from_a_rightly_rounded_answer_is_right():
    problem = BANK.families["implied-cost-ratio"].at("rounded", "claims", fp=600, fn=3400, known="fp")
    assert mark(problem, {"ratio": 5.67, "cost": 3402}).correct
    assert not mark(problem, {"ratio": "17/3", "cost": 3402}).correct


def test_an_earlier_answer_that_nothing_follows_from_is_no_error():
    result = mark(BANK.problem("precision-from-rates"), {"flagged_share": 0, "precision": 0.0001}).marks[
        "precision"
    ]
    assert (result.status, result.carried) == ("wrong", False)


@pytest.mark.parametrize("family", ["conditional-costs", "two-thresholds", "loan-threshold"])
def test_either_action_is_right_when_they_cost_the_same(family):
    part = first(family, lambda problem: problem.parts[-1].also_right).parts[-1]
    for given in (*part.options, "either"):
        result = mark_part(part, given)
        assert result.status == "right" and "same" in result.message


def test_the_stated_rule_settles_a_tie_when_the_question_asks_what_it_does():
    problem = first("threshold-decision", lambda p: p.parameters["p"] == p.answers["threshold"])
    assert problem.answers["decision"] == "positive"
    assert mark(problem, {"decision": "negative"}).mistakes[0] == "strict-inequality"
