"""The library against the plain definitions in exact fractions, and against scikit-learn."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn import metrics

import srmlib as srm
from srmlib.core.ranking import sort_cases

coarse = st.integers(0, 10).map(lambda k: k / 10)
finite = st.floats(allow_nan=False, allow_infinity=False)
awkward = st.sampled_from([0.0, -0.0, 5e-324, -5e-324, 0.5, 0.5000000000000001, -0.5, 1e308, -1e308])
cases = st.one_of(
    [
        st.lists(st.tuples(st.booleans(), score), min_size=1, max_size=30)
        for score in (coarse, finite, awkward)
    ]
)
decimals = st.integers(1, 60).map(lambda k: Fraction(k, 10))


def split(rows):
    return [event for event, _ in rows], [score for _, score in rows]


def plain_counts(rows, t):
    cells = [(event, score >= t) for event, score in rows]
    return [cells.count(cell) for cell in ((True, True), (False, True), (True, False), (False, False))]


def every_threshold(rows):
    return [math.inf, *sorted({score for _, score in rows}, reverse=True)]


def plain_losses(rows, costs, capacity):
    """costs has (tp, fp, fn, tn) for each case."""
    return {
        t: sum(cost[(0 if s >= t else 2) + (not e)] for (e, s), cost in zip(rows, costs, strict=True))
        for t in every_threshold(rows)
        if capacity is None or sum(s >= t for _, s in rows) <= capacity
    }


def assert_best(best, losses):
    least = min(losses.values())
    assert list(best.ties) == [t for t, loss in losses.items() if loss == least]
    assert best.threshold == min(best.ties)
    assert best.loss == pytest.approx(least, abs=1e-9)


@given(cases)
def test_the_fast_sort_is_a_sort(rows):
    events, scores = sort_cases(*map(np.array, split(rows)))
    assert list(zip(events, scores, strict=True)) == sorted(rows, key=lambda row: row[::-1], reverse=True)


@given(cases)
def test_sweep_and_confusion_count_as_the_definition_does(rows):
    curve = srm.sweep(*split(rows))
    assert curve.thresholds.tolist() == every_threshold(rows)
    for row, t in enumerate(curve.thresholds):
        assert [curve.tp[row], curve.fp[row], curve.fn[row], curve.tn[row]] == plain_counts(rows, t)
        assert curve[row] == srm.confusion(*split(rows), threshold=t)


@given(cases, st.lists(coarse, min_size=1))
def test_listed_thresholds_are_the_only_candidates(rows, listed):
    losses = {
        t: plain_counts(rows, t)[1] + 3 * plain_counts(rows, t)[2] for t in sorted(listed, reverse=True)
    }
    assert_best(srm.best_threshold(*split(rows), srm.Costs(fp=1, fn=3), thresholds=listed), losses)


@given(cases, decimals, decimals, decimals, decimals, st.none() | st.integers(0, 30))
def test_best_threshold_with_single_costs(rows, tp, extra_fp, extra_fn, gain, capacity):
    cells = tp, extra_fp - gain, tp + extra_fn, -gain
    costs = srm.Costs(**dict(zip(("tp", "fp", "fn", "tn"), map(float, cells), strict=True)))
    best = srm.best_threshold(*split(rows), costs, capacity=capacity)
    assert_best(best, plain_losses(rows, [cells] * len(rows), capacity))


@given(cases, st.data(), st.none() | st.integers(0, 30))
def test_best_threshold_and_loss_curve_with_per_case_costs(rows, data, capacity):
    amount = st.integers(-2, 4).map(lambda k: Fraction(k, 10))
    cells = data.draw(st.lists(st.tuples(*[amount] * 4), min_size=len(rows), max_size=len(rows)))
    tp, fp, fn, tn = np.array(cells, dtype=float).T
    costs = srm.Costs(tp=tp, fp=fp, fn=fn, tn=tn)
    assert_best(
        srm.best_threshold(*split(rows), costs, capacity=capacity), plain_losses(rows, cells, capacity)
    )
    curve = srm.loss_curve(*split(rows), costs)
    assert curve.loss == pytest.approx([float(v) for v in plain_losses(rows, cells, None).values()], abs=1e-9)


@given(cases)
def test_auc_is_the_share_of_pairs_ranked_correctly(rows):
    pairs = [(high > low) + Fraction(high == low, 2) for a, high in rows if a for b, low in rows if not b]
    assume(pairs)
    assert srm.roc_auc(*split(rows)) == float(sum(pairs) / len(pairs))


@given(cases)
def test_average_precision_is_the_mean_precision_at_the_positives(rows):
    counts = [plain_counts(rows, score) for event, score in rows if event]
    assume(counts)
    expected = sum(Fraction(tp, tp + fp) for tp, fp, _, _ in counts) / len(counts)
    assert srm.average_precision(*split(rows)) == pytest.approx(expected, rel=1e-14)


@given(decimals, decimals, st.integers(0, 100))
def test_decide_takes_the_cheaper_action_and_flags_a_tie(fp, fn, percent):
    costs, p = srm.Costs(fp=float(fp), fn=float(fn)), Fraction(percent, 100)
    assert costs.threshold == float(fp / (fp + fn))
    assert costs.decide(float(p)) is (fp * (1 - p) <= fn * p)
    assert costs.expected(float(p)) == float(min(fp * (1 - p), fn * p))


@pytest.mark.parametrize("dtype", [np.float16, np.float32, np.float64])
@pytest.mark.parametrize("places", [1, 12])
@pytest.mark.parametrize("rows", [50, 70_000])
def test_agrees_with_scikit_learn(dtype, places, rows):
    generator = np.random.default_rng(places)
    p = generator.random(rows)
    y, score = generator.random(rows) < p, p.round(places).astype(dtype)
    wide = score.astype(float)
    fpr, tpr, thresholds = metrics.roc_curve(y, wide, drop_intermediate=False)
    curve = srm.sweep(y, score)
    np.testing.assert_array_equal(curve.thresholds, thresholds)
    np.testing.assert_allclose([curve.fpr, curve.sensitivity], [fpr, tpr])
    assert srm.roc_auc(y, score) == pytest.approx(metrics.roc_auc_score(y, wide))
    assert srm.average_precision(y, score) == pytest.approx(metrics.average_precision_score(y, wide))
    assert srm.brier_score(y, score) == pytest.approx(metrics.brier_score_loss(y, wide))
    amount = generator.lognormal(size=rows)
    fpr, tpr, _ = metrics.roc_curve(y, wide, sample_weight=amount, drop_intermediate=False)
    least = (fpr * amount[~y].sum() + (1 - tpr) * amount[y].sum()).min()
    assert srm.best_threshold(y, score, srm.Costs(fp=amount, fn=amount)).loss == pytest.approx(least)
