"""The figures and findings that the prose of lesson 10 quotes."""

import pytest

from srmlib.analysis.files import analyze_file
from srmlib.course.install import course_files


def claims(score="Score", **options):
    sample = course_files() / "notebooks/sample_claims.csv"
    return analyze_file(sample, outcome="Fraud", positive="Yes", score=score, fp=400, tp=400, **options)


def per_claim(result):
    return {key: round(rule.loss.value / result.rows) for key, rule in result.rules.items()}


def test_one_cost_for_every_miss():
    result = claims(fn=2000)
    rules = result.rules
    assert per_claim(result) == {
        "nobody": 263,
        "everyone": 400,
        "half": 236,
        "cost": 205,
        "best": 200,
        "tuned": 203,
    }
    assert (result.cost_threshold, result.best_threshold, result.choice.reason) == (0.2, 0.235, "calibrated")
    assert (rules["half"].table.tp, rules["half"].table.fn, rules["half"].table.fp) == (40, 223, 24)
    tuning = rules["tuned"].loss - rules["cost"].loss
    assert tuning.low < 0 < tuning.high
    assert (rules["half"].loss - rules["cost"].loss).low > 0
    explorer = result.explore()
    for threshold, flagged, loss in ((0.15, "30.8%", "214"), (0.3, "12.6%", "205.40")):
        explorer.board.value = threshold
        assert flagged in explorer.readout
        assert explorer.readout.endswith(f"{loss} a case.")


def test_the_vendors_scores():
    result = claims("Vendor score", fn=2000)
    assert result.choice.rule.key == "tuned"
    assert per_claim(result)["cost"] > per_claim(result)["nobody"]
    assert (result.calibration.groups.observed < result.calibration.groups.predicted).all()


def test_a_threshold_for_each_claim_and_a_cap():
    assert per_claim(claims(fn="Amount"))["cost"] == 160
    rules = claims(fn="Amount", capacity=100).rules
    saving = rules["half"].loss - rules["capped"].loss
    assert round(saving.value / 2000) == 74
    assert [saving.low / 2000, saving.high / 2000] == pytest.approx([40, 120], abs=4)
