"""What the manual of 0.1.0 tells people to call. Its notebooks and library examples run beside this file."""

import json
from pathlib import Path
from pkgutil import resolve_name

import pytest
from click.testing import CliRunner

import srmlib as srm
from srmlib.analysis.files import analyze_file
from srmlib.cli import main

CLAIMS = Path(__file__).parent / "notebooks" / "sample_claims.csv"
NAMES = {
    "srmlib": "BestThreshold Confusion Costs InputError Interval LossCurve Reliability Sweep analyze "
    "average_precision best_threshold bootstrap_difference bootstrap_loss bootstrap_threshold brier_score "
    "coding confusion correct_base_rate families grid loss_curve money problem reliability roc_auc "
    "summary sweep",
    "srmlib.plot": "compare_roc expected_costs four_panels loss matrix precision_recall rankings rates "
    "reliability resamples roc split_profits",
    "srmlib.explore": "cost_lines decision_rule loan_profit miscalibration outcomes population rare_events "
    "sample_size",
    "srmlib.credit": "GRID curves league_table loan_costs printed profit side_by_side",
    "srmlib.data": "load_german_credit load_r_scores",
    "srmlib.study.practice": "drill formula_sheet progress timed_test",
}
# The changelog gives the upgrade step for `assign --shared` and `assign --add`.
OPTIONS = {
    "start": "no-launch allow-root",
    "analyze": "outcome score fp fn tp tn positive capacity prevalence ranking-only sheet decimal currency "
    "json report",
    "assign": "out lessons families questions title id-column name-column",
    "grade": "out overrides",
    "export": "out lessons families questions title variants versions five-choice",
}
JSON_FIELDS = {
    "": "rows positives target_prevalence capacity scores_are_probabilities interval_level cost_threshold "
    "break_even_probability best_threshold best_loss best_threshold_range cross_fitted_loss roc_auc "
    "roc_auc_interval average_precision",
    "calibration": "verdict p_value gap expected_positives brier_score groups",
    "rules": "nobody everyone half cost best tuned",
    "rules/cost": "name threshold loss loss_interval optimistic flagged sensitivity within_capacity "
    "confusion",
    "recommendation": "rule threshold reason text cautions saving baseline saving_interval",
}


@pytest.mark.parametrize("module", NAMES)
def test_exported_names(module):
    assert set(NAMES[module].split()) <= set(dir(resolve_name(module)))


@pytest.mark.parametrize("command", OPTIONS)
def test_options(command):
    options = main.get_command(None, command).params
    offered = {name for option in options for name in option.opts + option.secondary_opts}
    assert {f"--{name}" for name in OPTIONS[command].split()} <= offered


def test_a_question_from_code():
    q = srm.problem("cyu-1")
    verdict = q.check(threshold=0.8, decision="negative")
    assert (verdict.correct, verdict.mistakes) == (False, ["costs-swapped"])
    assert "Hint 1" in q.hint() and "0.2" in q.solution() and "1,600" in q.statement
    assert q.answers == {"threshold": 0.2, "decision": "negative"}
    assert "left to do" in repr(srm.summary())
    assert "threshold-decision" in srm.families() and srm.problem("threshold-decision", seed=7).answers


def test_an_analysis_from_code(tmp_path):
    settings = {"capacity": 2, "prevalence": 0.3, "ranking_only": False, "currency": "$", "seed": 1}
    small = srm.analyze([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], srm.Costs(fp=1, fn=3), **settings)
    assert small.to_dict()["roc_auc"] == 0.75
    result = analyze_file(str(CLAIMS), outcome="Fraud", positive="Yes", score="Score", fp=400, fn=2000)
    result.save_report(str(tmp_path / "report.html"))
    assert "2,000" in str(result) and "<html" in (tmp_path / "report.html").read_text("utf-8")


def test_the_json_of_an_analysis():
    options = ["--outcome", "Fraud", "--positive", "Yes", "--score", "Score", "--fp", "400", "--fn", "2000"]
    output = json.loads(CliRunner().invoke(main, ["analyze", str(CLAIMS), *options, "--json"]).stdout)
    for path, fields in JSON_FIELDS.items():
        found = output
        for step in filter(None, path.split("/")):
            found = found[step]
        assert set(fields.split()) <= set(found)
    assert (output["rows"], output["cost_threshold"]) == (2000, pytest.approx(1 / 6))
    assert output["rules"]["nobody"]["loss"] == 2000 * output["positives"]
