import json

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

import srmlib as srm
from srmlib.analysis import uncertainty
from srmlib.analysis.analyze import analyze
from srmlib.analysis.calibration import check_calibration
from srmlib.analysis.cases import prepare
from srmlib.analysis.progress import silent_meter
from srmlib.analysis.report import report_html
from srmlib.data.examples import ten_claims
from tests.analysis.samples import logistic, simulated

COSTS = srm.Costs(fp=100, fn=400)
Y, Z = simulated(3000)
P = logistic(Z)
AMOUNT = np.random.default_rng(1).lognormal(6, 1.2, 3000).round()


def advice(result):
    return " ".join(repr(result.recommendation()).split())


def test_the_ten_claims_of_lesson_3():
    result = analyze(*ten_claims(), srm.Costs(fp=600, fn=2400))
    losses = {key: rule.loss.value for key, rule in result.rules.items()}
    assert losses.pop("tuned") > 3000
    assert losses == {"nobody": 12000, "everyone": 3000, "half": 7800, "cost": 7200, "best": 3000}
    assert result.rules["cost"].table == srm.Confusion(tp=3, fp=4, fn=2, tn=1)
    assert (result.choice.rule.key, result.best_threshold) == ("cost", 0.08)
    assert "provisional" in advice(result)
    assert "Expect" not in advice(result)


def test_calibrated_scores_keep_t_star():
    result = analyze(Y, P, COSTS)
    assert (result.choice.rule.key, result.choice.reason, result.cost_threshold) == (
        "cost",
        "calibrated",
        0.2,
    )
    assert result.roc_auc == pytest.approx(roc_auc_score(Y, P))
    assert result.average_precision == pytest.approx(average_precision_score(Y, P))


def test_inflated_scores_get_a_tuned_threshold_near_the_true_one():
    result = analyze(Y, logistic(Z + 1.5), COSTS)
    assert (result.choice.rule.key, result.choice.reason) == ("tuned", "miscalibrated")
    spread = result.best_threshold_range
    assert spread.low < logistic(np.log(0.25) + 1.5) < spread.high
    assert "not calibrated" in advice(result)


@pytest.mark.parametrize(("score", "options"), [(600 + 40 * Z, {}), (P, {"ranking_only": True})])
def test_scores_that_are_not_probabilities(score, options):
    result = analyze(Y, score, COSTS, **options)
    assert (result.cost_threshold, result.calibration, result.choice.rule.key) == (None, None, "tuned")
    assert result.best_loss == srm.best_threshold(Y, P, COSTS).loss
    assert "t* does not apply" in advice(result)
    assert result.to_dict()["cost_threshold_reason"] == "the scores are not probabilities"


def test_the_held_out_loss_is_not_fooled_by_a_useless_score():
    generator, costs = np.random.default_rng(0), srm.Costs(fp=1, fn=1)
    results = [analyze(np.arange(60) % 2, generator.normal(size=60), costs) for _ in range(25)]
    assert np.mean([result.best_loss for result in results]) < 26.5
    assert np.mean([result.rules["tuned"].loss.value for result in results]) == pytest.approx(30, abs=2)


def test_a_few_lucky_negatives_do_not_unseat_t_star():
    # Passing the 30 cases at 0.012 saves 30 here, but one miss among them would cost 100.
    p = np.repeat([0.001, 0.012, 0.5], [500, 30, 100])
    result = analyze(np.arange(630) >= 580, p, srm.Costs(fp=1, fn=100))
    assert (result.rules["cost"].loss - result.rules["tuned"].loss).low > 0
    assert result.choice.rule.key == "cost"


def test_a_clearly_cheaper_cut_does_unseat_it():
    # Only the cases just above t* are overrated.
    p, true_p = (np.repeat(rates, 4000) for rates in ([0.05, 0.21, 0.7], [0.05, 0.15, 0.7]))
    result = analyze(np.arange(12_000) % 100 < 100 * true_p, p, COSTS)
    assert (result.calibration.verdict, result.choice.reason) == ("close", "clearly_cheaper")
    assert result.choice.rule.threshold == 0.7


def test_flag_nobody_is_null_with_a_reason():
    result = analyze(Y, np.random.default_rng(0).integers(5, size=3000), srm.Costs(fp=50, fn=1))
    found = result.to_dict()
    assert (found["best_threshold"], found["best_threshold_reason"]) == (None, "flag nobody")
    assert advice(result).startswith("Flag nobody.")


def test_backward_scores_are_reported_and_never_turned_round():
    result = analyze(Y, 1 - P, COSTS)
    assert result.roc_auc < 0.3
    assert "run backwards" in advice(result)


def test_each_case_its_own_threshold():
    result = analyze(Y, P, srm.Costs(fp=100, tp=100, fn=AMOUNT))
    flagged = P * AMOUNT >= 100
    assert result.choice.rule.loss.value == pytest.approx(100 * flagged.sum() + AMOUNT[Y & ~flagged].sum())
    assert result.choice.rule.loss.value < 0.9 * result.best_loss
    assert result.to_dict()["cost_threshold_reason"] == "varies by case"


def test_a_cap_is_filled_by_expected_saving():
    result = analyze(Y, P, srm.Costs(fp=100, tp=100, fn=AMOUNT), capacity=50)
    passed = np.argsort(-P * AMOUNT)[50:]
    assert (result.choice.rule.key, result.choice.rule.flagged) == ("capped", 50)
    assert result.choice.rule.loss.value == pytest.approx(5000 + (AMOUNT * Y)[passed].sum())


@pytest.mark.parametrize("prevalence", [None, 0.02, 0.6])
@pytest.mark.parametrize("capacity", [0, 1, 40])
@pytest.mark.parametrize("score", [P.round(1), logistic(Z + 2), Z])
def test_the_recommended_rule_keeps_to_the_cap(score, capacity, prevalence):
    result = analyze(Y[:400], score[:400], COSTS, capacity=capacity, prevalence=prevalence)
    for rule in (result.choice.rule, result.choice.baseline, result.rules["best"], result.rules["tuned"]):
        assert rule.flagged <= capacity + 1e-6


def test_a_target_prevalence_matches_a_file_that_has_it():
    y, p = Y[:500], P[:500]
    rows = np.repeat(np.arange(500), np.where(y, 1, 4))
    target = y[rows].mean()
    result, scale = analyze(y, p, COSTS, prevalence=target, capacity=50), 500 / len(rows)
    best = srm.best_threshold(y[rows], p[rows], COSTS, capacity=int(50 / scale))
    assert (result.best_threshold, result.best_loss) == (best.threshold, pytest.approx(best.loss * scale))
    assert result.average_precision == pytest.approx(average_precision_score(y[rows], p[rows]))
    corrected = srm.correct_base_rate(result.cost_threshold, sample_rate=y.mean(), true_rate=target)
    assert corrected == pytest.approx(COSTS.threshold)
    nobody = result.rules["nobody"].loss  # known exactly, once the prevalence is given
    assert [nobody.low, nobody.high] == pytest.approx([400 * 500 * target] * 2)


def test_the_order_of_the_rows_makes_no_difference():
    rows = np.random.default_rng(0).permutation(3000)
    first = analyze(Y, P.round(2), srm.Costs(fp=100, fn=AMOUNT))
    assert analyze(Y[rows], P.round(2)[rows], srm.Costs(fp=100, fn=AMOUNT[rows])).to_dict() == first.to_dict()


def test_the_threshold_as_written_flags_the_same_cases():
    result = analyze(Y, 0.5 + Z / 1e5, COSTS)
    written = float(advice(result).split()[6])
    assert np.count_nonzero(written <= 0.5 + Z / 1e5) == result.rules["best"].flagged


def test_blocks_vary_as_cases_do():
    amounts = 50 + np.random.default_rng(0).exponential(size=5000)
    total = uncertainty.Resampler([np.arange(5000)], np.random.default_rng(0)).total(amounts)
    assert total.samples.std() == pytest.approx(amounts.std() * np.sqrt(5000), rel=0.08)


def test_the_auc_interval_agrees_with_a_plain_bootstrap():
    draws = np.random.default_rng(0).integers(600, size=(1000, 600))
    plain = np.quantile([srm.roc_auc(Y[rows], P[rows]) for rows in draws], [0.025, 0.975])
    auc = analyze(Y[:600], P[:600], COSTS).auc
    assert [auc.low, auc.high] == pytest.approx(plain, abs=0.008)


@pytest.mark.parametrize("capacity", [None, 2000, 25_000])
def test_resampling_only_the_contested_cases_changes_nothing(capacity):
    y, z = simulated(30_000)
    quick = uncertainty.threshold_interval(prepare(y, z, COSTS, None, capacity, None), 0, silent_meter)
    plain = srm.bootstrap_threshold(y, z, COSTS, capacity=capacity, resamples=600)
    assert [quick.low, quick.high] == pytest.approx(
        [plain.low, plain.high], abs=0.2 * (plain.high - plain.low)
    )


@pytest.mark.parametrize(
    ("centre", "shift", "least", "most"), [(-1.5, 0, 0, 6), (-5, 0, 0, 6), (-1.5, 0.5, 52, 60)]
)
def test_how_often_the_calibration_check_objects(centre, shift, least, most):
    objections = 0
    for seed in range(60):
        y, z = simulated(600, seed, centre)
        cases = prepare(y, logistic(z + shift), COSTS, None, None, None)
        objections += check_calibration(cases, np.random.default_rng(seed)).p_value < 0.05
    assert least <= objections <= most


@pytest.mark.parametrize(
    ("y", "score", "costs", "options"),
    [
        ([0, 1], [0.2, 0.9], COSTS, {}),
        ([0, 1, 1], [0.3, 0.3, 0.3], COSTS, {"capacity": 1}),
        ([0, 1, 1], [7, 7, 7], COSTS, {}),
        ([0, 1, 1, 0], [0, 0, 0, 0], COSTS, {}),
        (Y, Y, COSTS, {}),
        (Y, P > 0.5, COSTS, {"prevalence": 0.5}),
        (Y, P / 1e6, srm.Costs(fp=1e-4, fn=1e-3), {}),
        (Y, Z * 1e9, srm.Costs(fp=1e9, fn=AMOUNT * 1e9), {"capacity": 10**9}),
        (Y, P, srm.Costs(fp=100, tp=100, fn=AMOUNT), {"capacity": 30, "prevalence": 0.01}),
    ],
)
def test_awkward_inputs_give_standard_json_and_every_display(y, score, costs, options):
    result = analyze(y, score, costs, **options)
    assert json.loads(json.dumps(result.to_dict(), allow_nan=False))["rows"] == len(y)
    assert "Recommendation" in report_html(result)
    assert result.explore().readout.startswith("At t = ")


@pytest.mark.parametrize(
    ("y", "costs", "options", "message"),
    [
        ([1, 1], COSTS, {}, "no negative cases"),
        ([0, 1], COSTS, {"prevalence": 1}, "strictly between"),
        ([0, 1], COSTS, {"capacity": 0.5}, "whole number"),
        ([0, 1], srm.Costs(fp=0, fn=[5, 6], tn=[1, 2]), {}, "a gain is a negative cost"),
        ([0, 1], srm.Costs(fp=1, fn=1e300), {}, "larger unit"),
    ],
)
def test_refusals(y, costs, options, message):
    with pytest.raises(srm.InputError, match=message):
        analyze(y, [0.2, 0.7], costs, **options)


def test_the_report_and_the_explorer_do_not_grow_with_the_rows():
    small, large = (analyze(*simulated(rows), COSTS, progress=silent_meter) for rows in (1000, 100_000))
    assert len(report_html(large)) < 1.3 * len(report_html(small))
    assert len(json.dumps(large.explore().board.scene)) < 1.3 * len(json.dumps(small.explore().board.scene))
