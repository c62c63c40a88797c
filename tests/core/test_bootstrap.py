import numpy as np
import pytest

import srmlib as srm
from srmlib.core.bootstrap import _draws

COSTS = srm.Costs(fp=1, fn=3)


def sample(rows, places=2):
    generator = np.random.default_rng(rows)
    p = np.sort(generator.random(rows).round(places))[::-1]
    return generator.random(rows) < p, p


@pytest.mark.parametrize("capacity", [None, 0, 9])
@pytest.mark.parametrize("per_case", [False, True])
@pytest.mark.parametrize("places", [1, 9])
def test_each_resample_gets_the_threshold_that_best_threshold_would_give(capacity, per_case, places):
    y, p = sample(25, places)
    fp = np.arange(25) % 3 / 10 if per_case else 0.1
    found = srm.bootstrap_threshold(y, p, srm.Costs(fp=fp, fn=0.3), capacity=capacity, resamples=150, seed=4)
    expected = [
        srm.best_threshold(
            y[rows], p[rows], srm.Costs(fp=fp[rows] if per_case else fp, fn=0.3), capacity=capacity
        )
        for rows in np.concatenate(list(_draws(25, 150, 4, None)))
    ]
    assert found.samples.tolist() == [best.threshold for best in expected]


def test_a_seed_fixes_the_result_and_progress_counts_every_resample():
    y, p = sample(300)
    done = []
    first = srm.bootstrap_threshold(y, p, COSTS, seed=1, progress=done.append)
    assert sum(done) == 2000
    assert first.samples.tolist() == srm.bootstrap_threshold(y, p, COSTS, seed=1).samples.tolist()
    assert first.samples.tolist() != srm.bootstrap_threshold(y, p, COSTS, seed=2).samples.tolist()


def test_the_standard_error_of_a_loss_matches_the_formula_for_a_sum():
    y, p = sample(400)
    each = np.where(p >= 0.25, ~y * 1.0, y * 3.0)
    found = srm.bootstrap_loss(y, p, COSTS, 0.25)
    assert found.low < found.estimate == each.sum() < found.high
    assert found.standard_error == pytest.approx(20 * each.std(), rel=0.06)


def test_a_difference_is_paired():
    y, p = sample(400)
    same = srm.bootstrap_difference(y, p, p, COSTS, threshold_a=0.25, threshold_b=0.25)
    assert (same.low, same.high) == (0, 0)
    assert srm.bootstrap_difference(y, p, 1 - p, COSTS, threshold_a=0.25, threshold_b=0.5).high < 0


def test_flagging_nobody_can_end_an_interval():
    found = srm.bootstrap_threshold([1, 0, 0, 0], [0.9, 0.5, 0.4, 0.1], COSTS)
    assert (found.low, found.high, found.standard_error) == (0.9, np.inf, np.inf)
