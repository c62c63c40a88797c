"""Fits that a new scikit-learn may move: what lessons 8 and 9 say in words about them must stay true."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.ensemble import AdaBoostClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import srmlib as srm
from srmlib import credit
from srmlib.credit import models
from srmlib.credit.splits import repeat_splits
from srmlib.data import load_german_credit, load_r_scores

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")

RECORDED = load_r_scores()
BAD = RECORDED["outcome"] == "Bad"
COSTS = credit.loan_costs(RECORDED["amount"])


def test_the_nine_live_models_against_the_recorded_ones():
    live = models.train_all()
    table, recorded = credit.league_table(live), credit.league_table(RECORDED)
    assert sorted(model.counterpart for model in models.MODELS.values()) == sorted(recorded.index)
    assert (live["Logistic regression"] - RECORDED["glm"]).abs().max() < 1e-4
    assert table.loc["Logistic regression"].tolist() == recorded.loc["glm"].tolist()
    for name, model in models.MODELS.items():
        ours, theirs = table.loc[name], recorded.loc[model.counterpart]
        assert ours["auc"] == pytest.approx(theirs["auc"], abs=0.04), name
        assert ours["profit"] == pytest.approx(theirs["profit"], abs=15_000), name
        assert ours["threshold"] < 0.5, name
        assert ours["profit"] > credit.profit(BAD, live[name], 0.5, COSTS), name
    assert not table["auc"].is_monotonic_decreasing
    assert not table["average_precision"].is_monotonic_decreasing
    for (_, model), (_, row) in zip(
        recorded.iterrows(), credit.side_by_side(recorded, table, models.COUNTERPARTS).iterrows(), strict=True
    ):
        name = row["Trained live", "Model"]
        assert models.MODELS[name].counterpart == row["Recorded in R", "Model"] == model.name
        assert row["Trained live", "Profit"] == f"{table.loc[name, 'profit']:,.1f}"


def test_a_tenth_model_takes_one_line():
    scores = RECORDED.copy()
    scores["Decision tree"] = models.train(DecisionTreeClassifier(random_state=0), max_depth=[2, 3, 4])
    assert 0.65 < credit.league_table(scores).loc["Decision tree", "auc"] < 0.8


def test_no_test_loan_reaches_the_scaling_the_tuning_or_the_fit(monkeypatch):
    before = models.train(LogisticRegression(max_iter=1000), fit_intercept=[True, False])
    loans = load_german_credit()
    loans.loc[loans["split"] == "test", "outcome"] = "Bad"
    loans.loc[before.index[0], "amount"] = 10**9
    monkeypatch.setattr(models, "load_german_credit", lambda: loans)
    after = models.train(LogisticRegression(max_iter=1000), fit_intercept=[True, False])
    assert after.iloc[0] != before.iloc[0]
    assert after.iloc[1:].tolist() == pytest.approx(before.iloc[1:].tolist(), abs=1e-12)


@pytest.mark.parametrize("classifier", [DecisionTreeClassifier, "tree", SVC()])
def test_a_model_without_probabilities_is_refused(classifier):
    with pytest.raises(srm.InputError, match="gives no probabilities"):
        models.train(classifier)


def test_picking_on_the_test_set_overstates_two_rules_that_cannot_be_told_apart():
    profits = repeat_splits(50)
    everyone, half, theory, tuned, picked = (profits[rule] for rule in profits)
    assert everyone.mean() < -90_000
    assert abs(half.mean()) < 10_000
    for honest in (theory, tuned):
        assert honest.mean() == pytest.approx(27_000, abs=5000)
        assert (picked - honest).mean() == pytest.approx(10_000, abs=3000)
        assert (picked - honest).mean() / picked.mean() == pytest.approx(1 / 3, abs=0.1)
    assert (theory - half).mean() == pytest.approx(30_000, abs=5000)
    assert (picked >= tuned).all()
    assert abs((tuned - theory).mean()) < 2 * (tuned - theory).sem()


@pytest.mark.parametrize(("splits", "cause"), [(0, "1 or more"), (2.5, "whole number"), (10**6, "at most")])
def test_a_senseless_number_of_splits_is_refused(splits, cause):
    with pytest.raises(srm.InputError, match=cause):
        repeat_splits(splits)


def test_recalibration_keeps_the_ranking_and_rescues_the_theoretical_threshold():
    boosted = AdaBoostClassifier(random_state=0)
    raw = models.train(boosted)
    fixed = models.train(CalibratedClassifierCV(boosted, cv=models.FOLDS, ensemble=False))
    assert np.mean(COSTS.decide(raw)) > 0.9
    assert srm.roc_auc(BAD, fixed) == pytest.approx(srm.roc_auc(BAD, raw), abs=1e-3)
    assert srm.brier_score(BAD, fixed) < srm.brier_score(BAD, raw) - 0.02
    assert credit.profit(BAD, raw, 3 / 13, COSTS) < 10_000
    assert credit.profit(BAD, fixed, 3 / 13, COSTS) > 25_000


def test_the_study_loads_without_scikit_learn():
    check = "import sys, srmlib.credit; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
