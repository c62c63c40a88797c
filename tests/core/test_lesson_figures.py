"""The figures that lessons 1 to 5 state."""

import numpy as np
import pytest

import srmlib as srm
from srmlib.data.examples import calibrated_claims, morning_claims, ten_claims
from srmlib.views.explorers.miscalibration import distort

FRAUD = srm.Costs(fp=1000, fn=3000)


def test_lesson_1():
    y, p = morning_claims()
    assert [srm.confusion(y, p, t).loss(FRAUD) for t in (np.inf, 0, 0.5, 0.25)] == [18000, 18000, 13000, 8000]
    assert srm.confusion(y, p, 0.14) == srm.Confusion(tp=6, fp=10, fn=0, tn=8)
    assert srm.confusion(y, p, 0.59) == srm.Confusion(tp=2, fp=0, fn=4, tn=18)


def test_lesson_2():
    assert (FRAUD.threshold, FRAUD.if_positive(0.32), FRAUD.if_negative(0.32)) == (0.25, 680, 960)
    assert FRAUD.decide(0.32) is True
    assert srm.Costs(fp=2, tp=2, fn=25).threshold == 0.08


@pytest.mark.parametrize(
    ("t", "counts", "rates", "losses"),
    [(0.2, (3, 4, 2, 1), (0.6, 0.2), (7200, 720)), (0.5, (2, 1, 3, 4), (0.4, 0.8), (7800, 780))],
)
def test_lesson_3_table(t, counts, rates, losses):
    table, costs = srm.confusion(*ten_claims(), threshold=t), srm.Costs(fp=600, fn=2400)
    assert (table.tp, table.fp, table.fn, table.tn) == counts
    assert (table.sensitivity, table.specificity) == rates
    assert (table.loss(costs), table.average_loss(costs)) == losses


def test_lesson_3_noise():
    (y, p), costs = ten_claims(), srm.Costs(fp=600, fn=2400)
    assert costs.threshold == 0.2
    assert srm.best_threshold(y, p, costs) == srm.BestThreshold(0.08, 3000, (0.08,))
    assert srm.confusion(y, p, 0.42).loss(costs) == 5400
    assert costs.expected(p, 0.08).sum() - costs.expected(p).sum() == pytest.approx(660)


def test_lesson_4_six_cases():
    p = [0.05, 0.18, 0.25, 0.32, 0.70, 0.90]
    assert FRAUD.if_positive(p) == pytest.approx([950, 820, 750, 680, 300, 100])
    assert FRAUD.if_negative(p) == pytest.approx([150, 540, 750, 960, 2100, 2700])
    by_cost, by_half = FRAUD.expected(p), FRAUD.expected(p, threshold=0.5)
    assert (by_cost.sum(), by_half.sum(), (by_half - by_cost).sum()) == pytest.approx((2520, 2800, 280))
    assert (srm.money(by_cost.mean()), srm.money(by_half.mean())) == ("$420", "$466.67")
    assert FRAUD.decide(0.25) and FRAUD.expected(p, threshold=0.26).sum() == pytest.approx(2520)


@pytest.mark.parametrize(
    ("prevalence", "fn", "specificity", "a", "b"),
    [
        (0.1, 1200, 0.8, 54, 84),
        (0.3, 1200, 0.8, 122, 92),
        (0.2, 1200, 0.8, 88, 88),
        (0.1, 2700, 0.8, 99, 99),
        (0.1, 1200, 0.89, 54, 51.6),
    ],
)
def test_lesson_4_two_rules(prevalence, fn, specificity, a, b):
    costs = srm.Costs(fp=400, fn=fn)
    assert costs.population_loss(prevalence=prevalence, sensitivity=0.7, specificity=0.95) == a
    assert costs.population_loss(prevalence=prevalence, sensitivity=0.9, specificity=specificity) == b


def test_lesson_5():
    y, p = calibrated_claims()
    losses = [srm.confusion(y, p, t).average_loss(FRAUD) for t in (0.25, 0.75, 0.65, 0.5)]
    assert np.subtract(losses, 350.6) == pytest.approx([0, 248, 160, 70.4])
    biased = distort(p, bias=-1.5, confidence=1)
    assert [srm.confusion(y, biased, t).average_loss(FRAUD) for t in (0.25, 0.07)] == [481, 350.6]
    assert srm.roc_auc(y, biased) == srm.roc_auc(y, p)
    assert round(srm.confusion(y, p, 0.25).fpr, 2) == 0.26
