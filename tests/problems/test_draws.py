"""A drawn question is credible and complete, and no coincidence in its numbers hides a slip."""

from collections import Counter
from types import SimpleNamespace

import pytest

from srmlib import roc_auc
from srmlib.authoring.soundness import as_fractions
from srmlib.problems.bank import BANK
from tests.problems.variants import RELEASED, dealt, variants


def drawn(family):
    return [(SimpleNamespace(**as_fractions(problem.parameters)), problem) for problem in variants(family)]


FIGURES = {
    "population-loss": lambda v: [v.prevalence, 1 - v.sensitivity, 1 - v.specificity],
    "precision-from-rates": lambda v: [v.prevalence, 1 - v.sensitivity, 1 - v.specificity],
    "loan-threshold": lambda v: [v.p, v.interest, v.loss, 1 - v.loss],
    "portfolio-profit": lambda v: [v.interest, v.loss, 1 - v.loss],
    "oversampling": lambda v: [v.score, v.sample_rate, v.true_rate, 0.5],
    "accuracy-baseline": lambda v: [v.counts["tp"], v.counts["fp"]],
}
#: The rule's loss, and the numbers or shares of positives and negatives.
LOSSES = {
    "rates-and-loss": lambda v, a: (
        a["total_loss"],
        v.counts["tp"] + v.counts["fn"],
        v.counts["fp"] + v.counts["tn"],
    ),
    "population-loss": lambda v, a: (a["expected_loss"], v.prevalence, 1 - v.prevalence),
    "cheapest-operating-point": lambda v, a: (a["expected_loss"], v.prevalence, 1 - v.prevalence),
    "review-cap": lambda v, a: (a["total_loss"], v.positives, v.negatives),
}


@pytest.mark.parametrize("family", FIGURES)
def test_figures_that_could_be_confused_differ(family):
    for v, problem in drawn(family):
        figures = FIGURES[family](v)
        assert len(set(figures)) == len(figures), problem.id


@pytest.mark.parametrize("family", LOSSES)
def test_the_rule_beats_flagging_nobody_and_flagging_everybody(family):
    for v, problem in drawn(family):
        loss, positives, negatives = LOSSES[family](v, problem.answers)
        assert loss < min(v.fn * positives, v.fp * negatives), problem.id


def test_no_single_threshold_picks_the_cases_worth_reviewing():
    for v, problem in drawn("per-case-thresholds"):
        reviewed = [v.p[int(label) - 1] for label in problem.answers["reviewed"].split(", ")]
        assert min(reviewed) < max(set(v.p) - set(reviewed)), problem.id


def test_the_risk_at_zero_is_credible():
    assert all(v.intercept <= -0.69 for v, _ in drawn("decision-boundary"))


@pytest.mark.parametrize("family", RELEASED)
def test_a_question_that_prices_an_action_says_who_gets_it(family):
    for v, problem in drawn(family):
        if hasattr(v, "fp"):
            assert BANK.family(family).shelf.settings[v.setting].action in problem.statement, problem.id


def share_of_positives(v):
    if hasattr(v, "counts"):
        return (v.counts["tp"] + v.counts["fn"]) / sum(v.counts.values())
    return getattr(v, "prevalence", getattr(v, "true_rate", 0))


@pytest.mark.parametrize("family", RELEASED)
def test_a_dealt_question_is_believable(family):
    for problem in dealt(family):
        v = SimpleNamespace(**problem.parameters)
        if v.setting in ("claims", "lapses", "loans", "screening") and hasattr(v, "fn"):
            assert v.fp < v.fn >= (800 if v.setting == "claims" else 400), problem.id
        if v.setting == "screening":
            assert share_of_positives(v) <= 0.12, problem.id
        if hasattr(v, "y"):
            assert roc_auc(v.y, v.p) >= 0.6, problem.id


def test_a_false_alarm_is_still_sometimes_the_costlier_error():
    costlier = [p for p in dealt("threshold-decision") if p.parameters["fp"] > p.parameters["fn"]]
    assert len(costlier) >= 10
    assert {problem.parameters["setting"] for problem in costlier} == {"cruises", "salvage"}


def test_a_model_does_not_always_pay():
    cheapest = Counter(problem.answers["cheapest"] for problem in dealt("model-pays"))
    assert len(cheapest) == 3 and min(cheapest.values()) >= cheapest.total() / 6


def test_every_result_is_sometimes_right_in_name_the_error():
    problems = dealt("name-the-error")
    assert {problem.answers["cell"] for problem in problems} == set(problems[0].part("cell").options)
