"""Wrong answers worked out here by hand, and what the marker says of them."""

import re

import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.marking import mark
from tests.problems.variants import variants

RATES = {"fp": 200, "fn": 1000, "prevalence": 0.1, "sensitivity": 0.8, "specificity": 0.85}
LOAN = {"amount": 10_000, "interest": 0.2, "loss": 0.7, "p": 0.1}
CELLS = {"tp": 400, "fp": 500, "fn": 2000, "tn": 100, "p": 0.3}
COUNTS = {"fp": 100, "fn": 1000, "counts": {"tp": 30, "fp": 80, "fn": 20, "tn": 870}}
CAP = {"fp": 100, "fn": 900, "positives": 60, "negatives": 940, "cap": 70}
CAP["rows"] = [[0.5, 10, 5], [0.4, 20, 15], [0.3, 30, 35], [0.2, 45, 80], [0.1, 50, 150]]
PORTFOLIO = {"interest": 0.2, "loss": 0.7, "t": 0.3, "p": [0.1, 0.2, 0.4, 0.5], "y": [0, 1, 0, 1]}
PORTFOLIO["amounts"] = [8000, 2000, 3000, 5000]
POINTS = {"fp": 400, "fn": 1200, "prevalence": 0.1, "points": [[0.2, 0.9, 0.8], [0.4, 0.7, 0.95]]}


def causes(problem, part, given):
    return {slip.name for slip in mark(problem, {part: given}).marks[part].mistakes}


@pytest.mark.parametrize(
    ("family", "numbers", "part", "given", "cause"),
    [
        ("population-loss", RATES, "expected_loss", 200 * 0.15 + 1000 * 0.1 * 0.2, "negative-share-left-out"),
        ("break-even-prevalence", POINTS, "break_even", 60 / 240, "negative-share-left-out"),
        ("precision-from-rates", RATES, "precision", 0.08 / (0.08 + 0.15), "negative-share-left-out"),
        ("accuracy-baseline", COUNTS, "saving", 28_000 - 50_000, "saving-sign"),
        ("total-expected-cost", {"fp": 100, "fn": 400, "p": [0.1, 0.3, 0.8]}, "saving", -50, "saving-sign"),
        ("review-cap", CAP, "threshold", 0.5, "chosen-with-costs-swapped"),
        ("review-cap", CAP, "total_loss", 900 * 5 + 100 * 50, "costs-swapped-throughout"),
        ("loan-threshold", LOAN, "profit", 1800 + 300, "recovery-as-income"),
        ("loan-threshold", LOAN, "profit", 1800 - 700 + 300, "recovery-as-income"),
        ("portfolio-profit", PORTFOLIO, "profit", 1600 + 600, "recovery-as-income"),
        ("four-cell-costs", CELLS, "threshold", 500 / (500 + 1600), "one-correct-cost-subtracted"),
        ("four-cell-costs", CELLS, "threshold", 400 / (400 + 2000), "one-correct-cost-subtracted"),
    ],
)
def test_a_usual_mistake_is_named(family, numbers, part, given, cause):
    assert cause in causes(BANK.family(family).at("by-hand", "loans", **numbers), part, given)


@pytest.mark.parametrize(
    ("family", "seed", "part", "given", "cause"),
    [
        ("cheapest-operating-point", 9140, "expected_loss", 0.45 * 500 + 0.05 * 300, "best-row-unweighted"),
        ("review-cap", 9154, "total_loss", 79 * 1200 + 24 * 4000, "over-the-cap"),
        ("two-thresholds", 9134, "high_loss", 3600 + 400, "miscounted"),
        ("four-cell-costs", 20222, "threshold", 800 / 2000, "one-row-ratio"),
        ("logistic-decision", 20259, "log_odds", -3.354 + 0.11 * 0.05 + 1.096, "predictor-rescaled"),
        ("cheapest-operating-point", 20777, "expected_loss", 10 + 31.5, "nearest-cost-threshold"),
        ("break-even-prevalence", 20814, "cheaper", 0.2, "highest-sensitivity"),
        ("review-cap", 21480, "threshold", 0.5, "cap-as-strict"),
        ("review-cap", 21480, "total_loss", 50 * 600 + 7 * 200, "cap-as-strict"),
    ],
)
def test_a_slip_at_a_later_step_is_named(family, seed, part, given, cause):
    assert cause in causes(BANK.problem(family, seed), part, given)


@pytest.mark.parametrize(
    ("family", "seed", "part", "given", "likely"),
    [
        ("per-case-thresholds", 9147, "reviewed", "2", {"own-threshold-for-all", "miscounted"}),
        ("two-thresholds", 9512, "high_loss", 400, {"average-for-total", "misses-left-out"}),
        ("cheapest-operating-point", 9514, "best", 0.1, {"highest-sensitivity", "prevalence-left-out"}),
        (
            "per-case-thresholds",
            9126,
            "reviewed",
            "1, 2, 3, 4, 5",
            {"own-threshold-for-all", "probability-left-out"},
        ),
        ("per-case-thresholds", 9126, "saving", 3000, {"own-threshold-for-all", "every-case-reviewed"}),
        ("cyu-3", None, "decision", "negative", {"costs-ignored", "dearer-chosen"}),
    ],
)
def test_an_answer_with_several_likely_causes_gets_them_all(family, seed, part, given, likely):
    problem = BANK.problem(family, seed)
    assert causes(problem, part, given) >= likely
    assert mark(problem, {part: given}).marks[part].message.startswith("More than one slip")


@pytest.mark.parametrize("family", ["threshold-statements", "validation-statements"])
def test_each_misjudged_statement_gets_a_note(family):
    for problem in variants(family)[:30]:
        true = set(problem.answers["statements"].split(", ")) - {"none"}
        for flipped in ({"I"}, {"I", "III"}, {"I", "II", "III"}):
            result = mark(problem, {"statements": sorted(true ^ flipped) or "none"}).marks["statements"]
            assert len(result.mistakes) == result.message.count("is misjudged") == len(flipped)
            assert "Or:" not in result.message


@pytest.mark.parametrize("family", ["loan-threshold", "portfolio-profit", "per-case-thresholds"])
def test_a_question_with_no_classes_gets_feedback_with_none(family):
    for slip in {slip for problem in variants(family) for part in problem.parts for slip in part.mistakes}:
        assert not re.search(
            r"false alarm|\bmiss|positive|negative|flag|classif", slip.title + slip.explanation
        )
