"""The rules of the domain, and the refusals."""

import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import srmlib as srm
from srmlib.core.formatting import fixed

Y, SCORE, COSTS = [1, 0, 1, 0], [0.9, 0.6, 0.4, 0.1], srm.Costs(fp=1, fn=3)


@pytest.mark.parametrize(
    ("fp", "fn", "p"), [(700, 300, 0.7), (1.1, 1.4, 0.44), (Decimal("1.1"), Fraction(7, 5), 0.44)]
)
def test_a_tie_on_paper_is_a_tie(fp, fn, p):
    costs = srm.Costs(fp=fp, fn=fn)
    assert costs.decide(p) is True
    assert costs.decide([p]).tolist() == [True]
    assert costs.if_positive(p) == costs.if_negative(p)


@pytest.mark.parametrize(
    "dtype", ["int8", "float32", "bool", "Int64", "boolean", "Float64", "category", "object"]
)
def test_outcomes_of_any_dtype(dtype):
    y, score = pd.Series(Y).astype(dtype), pd.Series(SCORE, dtype="Float64")
    assert srm.confusion(y, score, 0.5) == srm.Confusion(tp=1, fp=1, fn=1, tn=1)
    assert srm.roc_auc(y, score.astype("category")) == 0.75


@pytest.mark.parametrize("dtype", ["string", "category", "object"])
def test_every_function_takes_the_positive_label(dtype):
    y = pd.Series(["Bad", "Good", "Bad", "Good"], dtype=dtype)
    for function in (srm.roc_auc, srm.average_precision, srm.brier_score):
        assert function(y, SCORE, positive="Bad") == function(Y, SCORE)
    assert srm.best_threshold(y, SCORE, COSTS, positive="Bad").threshold == 0.4
    assert srm.sweep(y, SCORE, positive="Good").tp.tolist() == [0, 0, 1, 1, 2]


def test_small_counts_do_not_overflow():
    table = srm.Confusion(tp=np.int8(100), fp=np.int8(100), fn=np.int8(100), tn=np.int8(100))
    assert table.loss(srm.Costs(fp=np.int8(100), fn=np.int8(100))) == 20_000


def test_a_rate_with_nothing_to_divide_by_is_undefined():
    table = srm.confusion([0, 0], [0.1, 0.2], threshold=0.5)
    assert math.isnan(table.sensitivity) and fixed(table.precision) == "undefined"


def test_very_unequal_costs_do_not_blur_real_differences():
    best = srm.best_threshold([1, 0, 0], [0.9, 0.5, 0.1], srm.Costs(fp=1, fn=1e15))
    assert (best.ties, best.loss) == ((0.9,), 0)


def test_per_case_thresholds_and_their_loss():
    costs = srm.Costs(fp=50, tp=50, fn=[1000, 500, 40, 50])
    assert costs.threshold.tolist() == [0.05, 0.1, np.inf, np.inf]
    assert costs.decide([1, 1, 1, 1]).tolist() == [True, True, False, False]
    assert srm.confusion(Y, SCORE, costs.threshold).loss(costs) == 50 + 50 + 40


def test_costs_keep_their_own_copy():
    amounts = np.array([100.0, 300.0])
    costs = srm.Costs(fp=100, fn=amounts)
    amounts[:] = 1
    assert costs.threshold.tolist() == [0.5, 0.25]


def test_a_cap_is_filled_by_saving_and_never_splits_equal_cases():
    assert COSTS.decide([0.9, 0.6, 0.6, 0.1], capacity=2).tolist() == [True, False, False, False]
    assert COSTS.decide([0.9, 0.6, 0.6, 0.1], capacity=9).tolist() == [True, True, True, False]
    assert not COSTS.decide([0.9, 0.6], capacity=0).any()


def test_grid_holds_the_typed_decimals():
    assert srm.grid(0.1, 0.8, 0.025).tolist() == [float(f"{k}e-3") for k in range(100, 801, 25)]


def test_reliability_bands_follow_the_typed_decimals():
    table = srm.reliability([0, 1, 1, 1], [0.29, 0.3, 0.7, 1.0]).to_frame()
    assert table[["low", "cases"]].to_numpy().tolist() == [[0.2, 1], [0.3, 1], [0.7, 1], [0.9, 1]]


def test_base_rate_correction_multiplies_the_odds():
    corrected = srm.correct_base_rate([0, 0.3, 0.5, 1], sample_rate=0.3, true_rate=0.05)
    assert corrected == pytest.approx([0, 0.05, 7 / 64, 1])


SHUFFLED = pd.Series([1.0, 2, 3, 4], index=[3, 2, 1, 0])
REFUSALS = {
    "lengths differ: y has 4, score has 3": lambda: srm.sweep(Y, SCORE[:3]),
    "lengths differ.*the cost fn has 2": lambda: srm.best_threshold(Y, SCORE, srm.Costs(fp=1, fn=[1, 2])),
    "lengths differ.*threshold has 2": lambda: srm.confusion(Y, SCORE, [0.1, 0.2]),
    "index of the cost fn differs": lambda: srm.confusion(pd.Series(Y), SCORE, 0.5).loss(
        srm.Costs(fp=1, fn=SHUFFLED)
    ),
    "index of the cost fp differs": lambda: srm.Costs(fp=SHUFFLED, fn=1).decide(pd.Series(SCORE)),
    "y is missing.*position 1": lambda: srm.sweep(pd.Series([1, None, 0, 1], dtype="boolean"), SCORE),
    "y is missing.*position 2": lambda: srm.sweep(["a", "b", np.nan, "a"], SCORE, positive="a"),
    "score is missing.*position 0": lambda: srm.sweep(Y, [None, 1, 2, 3]),
    "score has masked": lambda: srm.sweep(Y, np.ma.masked_less(SCORE, 0.2)),
    "score must be numeric": lambda: srm.sweep(Y, ["0.1", "0.2", "0.3", "0.4"]),
    "too large to tell apart": lambda: srm.sweep([0, 1], [2**60, 2**60 + 1]),
    "threshold is missing": lambda: srm.confusion(Y, SCORE, np.nan),
    "3 labels": lambda: srm.sweep([0, 1, 2, 1], SCORE),
    "labels 1, 2. Name": lambda: srm.sweep([1, 2, 2, 1], SCORE),
    "positive='bad' is not among": lambda: srm.sweep(["Bad", "Good"], [1, 0], positive="bad"),
    "positive='fraud' is not among": lambda: srm.confusion(["Fraud", "Fraud"], [1, 0], 0.5, positive="fraud"),
    "no cases": lambda: srm.sweep([], []),
    r"in \[0, 1\], but is 32": lambda: COSTS.decide(32),
    "prevalence must be a probability": lambda: COSTS.population_loss(
        prevalence=10, sensitivity=1, specificity=1
    ),
    "fn=2 costs no more than the right decision tp=2": lambda: srm.Costs(fp=1, fn=2, tp=2),
    "fp=0 costs no more": lambda: srm.Costs(fp=0, fn=2),
    "cost fn is infinite": lambda: srm.Costs(fp=1, fn=np.inf),
    "True or False": lambda: srm.Costs(fp=True, fn=2),
    "Check the signs": lambda: srm.Costs(fp=[-1, -2], fn=[-3, -4]).threshold,
    "Counts alone": lambda: srm.Confusion(tp=1, fp=1, fn=1, tn=1).loss(srm.Costs(fp=1, fn=[1, 2, 3, 4])),
    "fp must be a whole number": lambda: srm.Confusion(tp=1, fp=-1, fn=1, tn=1),
    "capacity must be a whole number": lambda: srm.best_threshold(Y, SCORE, COSTS, capacity=0.2),
    "flags more than 1": lambda: srm.best_threshold(Y, SCORE, COSTS, thresholds=[0.5], capacity=1),
    "no negative cases": lambda: srm.roc_auc([1, 1], [0.1, 0.2]),
    "do not land on": lambda: srm.grid(0, 1, 0.3),
    "over 1,000,000 points": lambda: srm.grid(0, 1, 1e-12),
    "strictly between": lambda: srm.correct_base_rate(0.5, sample_rate=0, true_rate=0.1),
    "never change places": lambda: COSTS.break_even_prevalence((0.9, 0.9), (0.8, 0.8)),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_refusals_name_the_cause(message):
    with pytest.raises(srm.InputError, match=message):
        REFUSALS[message]()


def test_importing_srmlib_loads_numpy_only():
    script = (
        "import sys, numpy; before = set(sys.modules); import srmlib;"
        "new = {name.split('.')[0] for name in set(sys.modules) - before};"
        "print(new - sys.stdlib_module_names - {'numpy'})"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "{'srmlib'}"


def test_per_case_costs_can_be_compared():
    costs = srm.Costs(fp=50, fn=[200, 5000])
    assert costs == srm.Costs(fp=50.0, fn=np.array([200, 5000]))
    assert costs not in (
        srm.Costs(fp=50, fn=[5000, 200]),
        srm.Costs(fp=50, fn=[200]),
        srm.Costs(fp=50, fn=200),
        0,
    )
    assert len({costs, srm.Costs(fp=50, fn=(200, 5000)), srm.Costs(fp=1, fn=2), srm.Costs(fp=1.0, fn=2)}) == 2


def test_average_precision_at_another_prevalence_is_that_of_a_sample_with_it():
    y, score = [1, 0, 1, 0, 0], [0.9, 0.6, 0.6, 0.4, 0.1]
    thrice_the_negatives = [1, 1] + [0] * 9, [0.9, 0.6] + [0.6, 0.4, 0.1] * 3
    expected = srm.average_precision(*thrice_the_negatives)
    assert srm.average_precision(y, score, prevalence=2 / 11) == pytest.approx(expected)
