"""Training the live models. tests/lessons holds what lessons 8 and 9 say of the results."""

import subprocess
import sys

import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

import srmlib as srm
from srmlib.credit import models
from srmlib.credit.splits import repeat_splits
from srmlib.data import load_german_credit

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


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


@pytest.mark.parametrize(("splits", "cause"), [(0, "1 or more"), (2.5, "whole number"), (10**6, "at most")])
def test_a_senseless_number_of_splits_is_refused(splits, cause):
    with pytest.raises(srm.InputError, match=cause):
        repeat_splits(splits)


def test_the_study_loads_without_scikit_learn():
    check = "import sys, srmlib.credit; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
