import json
import os
import shutil

import pytest
from click.testing import CliRunner

from srmlib.cli import main
from srmlib.data.german_credit import R_SCORES_FILE
from tests.analysis.samples import LOAN_ARGUMENTS, logistic, simulated, write_messy

PLAIN = ["--outcome=y", "--score=p", "--fp=1", "--fn=4"]


def run(*arguments):
    return CliRunner().invoke(main, ["analyze", *map(str, arguments)], catch_exceptions=False)


def as_json(*arguments):
    return json.loads(run(*arguments, "--json").stdout, parse_constant=pytest.fail)


@pytest.fixture(scope="module")
def clean():
    return as_json(R_SCORES_FILE, *LOAN_ARGUMENTS)


def test_german_credit(clean):
    assert (clean["rows"], clean["positives"]) == (200, 60)
    assert clean["cost_threshold"] == pytest.approx(0.3 / 1.3)
    assert clean["roc_auc"] == pytest.approx(0.802, abs=5e-4)
    assert clean["rules"]["nobody"]["loss"] == pytest.approx(88_047.6)
    assert clean["best_loss"] <= -39_038.1 < clean["cross_fitted_loss"]
    assert clean["recommendation"]["rule"] == "cost"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("windows.csv", {}),
        ("marked.csv", {"encoding": "utf-8-sig"}),
        ("unicode.txt", {"encoding": "utf-16", "separator": "\t"}),
        ("book.xlsx", {}),
    ],
)
def test_a_messy_export_gives_the_same_figures(clean, tmp_path, name, form):
    assert as_json(write_messy(tmp_path / name, **form), *LOAN_ARGUMENTS) == clean


def test_the_summary():
    text = " ".join(run(R_SCORES_FILE, *LOAN_ARGUMENTS).stdout.split())
    assert "Flag every case whose score is 0.2308 or more." in text
    assert "Best observed 0.1947 48% -40,767 -203.83 optimistic" in text


def test_the_options_reach_the_analysis():
    found = as_json(R_SCORES_FILE, *LOAN_ARGUMENTS, "--capacity=9", "--prevalence=5%", "--ranking-only")
    assert (found["capacity"], found["target_prevalence"], found["cost_threshold"]) == (9, 0.05, None)


@pytest.mark.parametrize(
    ("content", "more", "message"),
    [
        ("", [], "is empty"),
        ("y,score\n1,0.5\n", [], "no column called 'p'. Its columns are 'y', 'score'"),
        ("y,p\n1,0.5\n0,0.2\n", ["--fn=size"], "no column called 'size'"),
        ("y,p\n1,0.5\n\n0,\n", [], "row 4, column 'p': the value is missing"),
        ("y,p\n1,0.5\n0,high\n", [], "row 3, column 'p': 'high' is not a number"),
        ("y,p\nBad,0.5\nGood,0.2\n", [], "'Bad', 'Good'. Name the one to catch with --positive"),
        ("y,p\n1,0.5\n1,0.2\n", [], "Both outcomes are needed"),
        ("y;p\n1;1,200\n0;950\n", [], "--decimal"),
        ("y,p\n1,0.5\n0,0.2\n", ["--score=Y"], "both the column"),
        ("y,p\n1,0.5\n0,0.2\n", ["--fp=0"], "nothing to trade off"),
        ("y,p,c\n1,0.5,3\n0,0.2,-3\n", ["--fp=c", "--fn=c"], "row 3: neither error"),
        ("y,p\n1,0.5\n0,0.2\n", ["--prevalence=5"], "such as 0.05 or 5%"),
    ],
)
def test_bad_input_gets_one_message(tmp_path, content, more, message):
    (tmp_path / "scores.csv").write_text(content, encoding="utf-8")
    result = run(tmp_path / "scores.csv", *PLAIN, *more, "--json")
    assert (result.exit_code != 0, result.stdout, result.stderr.count("Error:")) == (True, "", 1)
    assert message in result.stderr


def test_a_report_replaces_a_report_and_nothing_else(tmp_path):
    scores, notes = shutil.copy(R_SCORES_FILE, tmp_path / "scores.csv"), tmp_path / "notes.html"
    os.link(scores, tmp_path / "link.html")
    notes.write_text("mine", encoding="utf-8")
    for name in ("scores.csv", "link.html", "notes.html", "absent/report.html"):
        assert run(scores, *LOAN_ARGUMENTS, "--report", tmp_path / name).exit_code == 1
    assert (scores.read_bytes(), notes.read_bytes()) == (R_SCORES_FILE.read_bytes(), b"mine")
    for model in ("rf", "gam"):
        run(scores, *LOAN_ARGUMENTS, f"--score={model}", "--report", tmp_path / "report.html")
        assert f"scored by &#39;{model}&#39;" in (tmp_path / "report.html").read_text("utf-8")


def test_text_from_the_file_stays_text_in_the_report(tmp_path):
    (tmp_path / "a&b.csv").write_text("<u>y</u>,p\n<s>bad</s>,0.9\nok,0.1\n", encoding="utf-8")
    labels = ["--outcome=<u>y</u>", "--positive=<s>bad</s>"]
    run(tmp_path / "a&b.csv", *PLAIN, *labels, "--report", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert all(text in page for text in ("&lt;u&gt;y", "&lt;s&gt;bad", "a&amp;b.csv"))
    assert not any(text in page for text in ("<u>", "<s>", "<script", "http:", "https:"))


def test_long_work_shows_progress_beside_clean_json(tmp_path):
    y, z = simulated(50_000)
    rows = "".join(f"{event},{p:.3f}\n" for event, p in zip(y, logistic(z), strict=True))
    (tmp_path / "large.csv").write_text("y,p\n" + rows, encoding="utf-8")
    result = run(tmp_path / "large.csv", *PLAIN, "--json")
    assert json.loads(result.stdout)["rows"] == 50_000
    assert "Resampling the best threshold" in result.stderr
