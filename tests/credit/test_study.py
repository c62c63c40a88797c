"""Lesson 8's figures, all of which follow from the recorded R scores."""

import numpy as np
import pytest

import srmlib as srm
from srmlib import credit
from srmlib.core.formatting import fixed
from srmlib.data import load_r_scores

SCORES = load_r_scores()
BAD = SCORES["outcome"] == "Bad"
AMOUNT = SCORES["amount"]
COSTS = credit.loan_costs(AMOUNT)

PUBLISHED = """
    xgbTree    0.635  0.917  0.514  43,819.5  0.813  0.150
    glm        0.730  0.833  0.686  39,038.1  0.802  0.200
    C5.0       0.725  0.717  0.729  38,248.0  0.775  0.350
    rf         0.640  0.867  0.543  34,804.5  0.798  0.225
    ranger     0.685  0.783  0.643  34,235.1  0.796  0.300
    svmRadial  0.690  0.833  0.629  33,876.2  0.806  0.225
    gam        0.670  0.883  0.579  32,727.0  0.815  0.175
    nnet       0.705  0.783  0.671  31,615.3  0.790  0.250
    knn        0.585  0.900  0.450  27,564.7  0.736  0.125
"""
HEADINGS = ["Accuracy", "Sensitivity", "Specificity", "Profit", "ROC-AUC", "Threshold"]


def test_all_54_cells_of_the_table_in_their_order():
    table = credit.printed(credit.league_table(SCORES))
    computed = table[HEADINGS].reset_index().to_numpy().tolist()
    assert computed == [line.split() for line in PUBLISHED.strip().splitlines()]


def test_the_grid_has_29_exact_points():
    assert credit.GRID.tolist() == [thousandths / 1000 for thousandths in range(100, 801, 25)]


def test_the_two_baselines():
    assert credit.profit(BAD, SCORES["glm"], np.inf, COSTS) == pytest.approx(-88_047.6, abs=1e-6)
    assert credit.profit(BAD, BAD.astype(float), 0.5, COSTS) == pytest.approx(117_041.4, abs=1e-6)


def test_refusing_everyone_earns_a_zero_with_no_sign():
    assert str(credit.profit(BAD, SCORES["glm"], 0, COSTS)) == "0.0"


def test_the_break_even_threshold_is_the_same_for_every_amount():
    assert fixed(credit.loan_costs().threshold) == "0.2308"
    assert COSTS.threshold == pytest.approx(np.full(200, 3 / 13))
    assert credit.loan_costs(interest=0.1, loss_given_default=0.4).threshold == 0.2


@pytest.mark.parametrize("model", SCORES.columns[2:])
def test_counting_forgone_interest_gives_the_same_decisions(model):
    forgone = srm.Costs(fp=0.3 * AMOUNT, fn=AMOUNT)
    p = SCORES[model]
    assert forgone.decide(p).tolist() == COSTS.decide(p).tolist()
    regret = srm.loss_curve(BAD, p, forgone, thresholds=credit.GRID).loss[::-1]
    assert credit.curves(SCORES, model)["profit"].to_numpy() == pytest.approx(117_041.4 - regret)


def test_glm_accuracy_and_profit_peak_in_different_places():
    peaks = credit.curves(SCORES, "glm").idxmax()
    assert (peaks["accuracy"], peaks["profit"]) == (0.5, 0.2)


def test_the_best_auc_is_seventh_in_profit():
    table = credit.league_table(SCORES)
    assert table["auc"].idxmax() == table.index[6] == "gam"


def test_the_most_accurate_rule_earns_almost_nothing():
    curves = {model: credit.curves(SCORES, model) for model in SCORES.columns[2:]}
    assert max(curves, key=lambda model: curves[model]["accuracy"].max()) == "xgbTree"
    peak = curves["xgbTree"].loc[curves["xgbTree"]["accuracy"].idxmax()]
    assert (peak["accuracy"], round(peak["profit"])) == (0.8, 439)


def test_the_lead_over_glm_is_less_than_its_standard_error():
    lead = srm.bootstrap_difference(
        BAD, SCORES["glm"], SCORES["xgbTree"], COSTS, threshold_a=0.2, threshold_b=0.15
    )
    assert round(lead.estimate) == 4781
    assert lead.standard_error == pytest.approx(11_000, abs=800)
    assert lead.low < 0 < lead.high


def test_at_the_true_bad_rate_correcting_avoids_a_loss_and_gains_nothing():
    reweighted = credit.loan_costs(AMOUNT * np.where(BAD, 0.05 / 0.3, 0.95 / 0.7))
    corrected = srm.correct_base_rate(SCORES["glm"], sample_rate=0.3, true_rate=0.05)
    rules = [(SCORES["glm"], 3 / 13), (corrected, 3 / 13), (corrected, np.inf)]
    profits = [credit.profit(BAD, p, threshold, reweighted) for p, threshold in rules]
    assert [round(profit, -2) for profit in profits] == [88_000, 124_500, 124_700]


def test_an_unknown_model_is_refused_with_the_choices():
    with pytest.raises(srm.InputError, match=r"no model called 'GLM'\. Choose from glm, rf"):
        credit.curves(SCORES, "GLM")


@pytest.mark.parametrize("columns", [["outcome", "amount"], ["outcome", "glm"]])
def test_a_table_that_lacks_a_column_is_refused(columns):
    with pytest.raises(srm.InputError, match="needs outcome, amount, and a column"):
        credit.league_table(SCORES[columns])
