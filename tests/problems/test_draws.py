"""A drawn question is credible and complete, and no coincidence in its numbers hides a slip."""

from types import SimpleNamespace

import pytest

from srmlib.authoring.rules import as_fractions
from srmlib.problems.bank import BANK
from tests.problems.variants import every_family, variants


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


@every_family
def test_a_question_that_prices_an_action_says_who_gets_it(family):
    for v, problem in drawn(family):
        if hasattr(v, "fp"):
            assert BANK.family(family).shelf.settings[v.setting].action in problem.statement, problem.id
