"""Files as people really save them give the right result, through the command and through the form."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from srmlib.analysis.upload import upload
from srmlib.cli import main

FOLDER = Path(__file__).parents[1] / "tables/claims"
USUAL = {"outcome": "Fraud", "positive": "Yes", "score": "Score", "fp": "100", "fn": "Amount"}
SPECIAL = {"stray-quotes.tsv", "numeric-cells.xlsx", "paid-only-on-claims.csv"}


def by_command(name, settings):
    options = [f"--{key}={value}" for key, value in settings.items()]
    result = CliRunner().invoke(main, ["analyze", str(FOLDER / name), *options, "--json"])
    return result.stderr or json.loads(result.stdout)


def by_form(name, settings):
    form = upload()
    form.guarded(form.picker.take)(name, (FOLDER / name).read_bytes())
    if form.error.value:
        return form.error.value
    for key, value in settings.items():
        form.fields[key].value = value
    form.button.click()
    return form.error.value or form.result.to_dict()


@pytest.fixture(params=[by_command, by_form])
def analyze(request):
    return request.param


@pytest.fixture(scope="module")
def clean():
    found = by_command("clean.csv", USUAL)
    assert (found["rows"], found["positives"], found["roc_auc"]) == (30, 10, 0.805)
    assert found["rules"]["nobody"]["loss"] == pytest.approx(4216.6)
    return found


@pytest.mark.parametrize("name", sorted({path.name for path in FOLDER.iterdir()} - SPECIAL))
def test_the_same_table_gives_the_same_result(analyze, clean, name):
    notes = ["Row 32 is a total and was left out."] if name == "total-row.csv" else []
    assert analyze(name, USUAL) == clean | {"notes": notes}


def test_stray_quotation_marks_swallow_no_rows(analyze, clean):
    found = analyze("stray-quotes.tsv", USUAL)
    assert found == clean or "row 6" in found


def test_the_decimal_mark_applies_to_typed_costs(analyze):
    typed = USUAL | {"decimal": ",", "fp": "1.000", "fn": "3000"}
    assert analyze("decimal-commas.csv", typed)["cost_threshold"] == 0.25
    multiple = analyze("decimal-commas.csv", typed | {"fp": "0,5", "fn": "1,500*Amount"})
    assert multiple["rules"]["nobody"]["loss"] == pytest.approx(1.5 * 4216.6)


def test_the_decimal_mark_leaves_a_workbooks_numbers_alone(analyze):
    settings = {"outcome": "Fraud", "score": "Score", "fp": "2", "fn": "Amount", "decimal": ","}
    assert analyze("numeric-cells.xlsx", settings)["rules"]["nobody"]["loss"] == pytest.approx(296.707)


def test_an_amount_paid_only_on_claims_saves_nothing_with_scores_that_are_noise(analyze):
    settings = {"outcome": "Claim", "score": "Score", "fp": "200", "tp": "200", "fn": "Paid"}
    advice = analyze("paid-only-on-claims.csv", settings)["recommendation"]
    assert advice["saving"] <= 0
    assert "'Paid' is zero, blank or the same on nearly every case of one outcome" in advice["text"]
    assert any("no saving" in caution for caution in advice["cautions"])
