"""Lesson 10 in real JupyterLab: a learner uploads a file and gets what the command line gives."""

import pytest
from playwright.sync_api import expect

from srmlib.analysis.files import analyze_file
from srmlib.data.german_credit import R_SCORES_FILE
from tests.analysis.samples import LOAN_OPTIONS, write_messy

pytestmark = pytest.mark.browser


@pytest.fixture
def form(lab, page):
    lab.open(page, "notebooks/10_your_own_scores.ipynb")
    lab.run_all(page)
    form = page.locator(".jp-OutputArea-output", has=page.get_by_label("File of scores"))
    expect(form).to_be_visible()
    yield form
    lab.stop_kernels()


def choose(form, path, label="File of scores"):
    with form.page.expect_file_chooser() as chooser:
        form.get_by_label(label).click()
    chooser.value.set_files(path)


def fill(form, choices, typed):
    for label, option in choices.items():
        form.get_by_label(label).select_option(label=option)
    for label, text in typed.items():
        form.get_by_label(label).fill(text)
    form.get_by_role("button", name="Analyze").click()


def downloaded(page, action):
    with page.expect_download() as download:
        action()
    return download.value.path().read_text("utf-8-sig")


def test_a_messy_export_gives_the_figures_of_the_clean_file_and_its_downloads(form, page, tmp_path):
    choose(form, write_messy(tmp_path / "export.csv"))
    choices = {"Score column": "GLM", "Outcome column": "OUTCOME", "Outcome to catch": "BAD"}
    costs = {"Cost of a false alarm": "$0", "Cost of a miss": "Amount", "passing a negative": "−30%*Amount"}
    fill(form, choices, costs | {"Threshold in use": "1/2"})

    clean = analyze_file(R_SCORES_FILE, **LOAN_OPTIONS, threshold=0.5)
    action, worth, *_ = clean.to_dict()["recommendation"]["text"].split("\n\n")
    expect(form).to_contain_text(action)
    expect(form).to_contain_text(worth)
    expect(form.get_by_role("row", name="Best observed").first).to_contain_text("−40,767")
    threshold = form.get_by_role("textbox", name="Threshold", exact=True)
    threshold.click()
    threshold.fill("0.2")
    threshold.press("Enter")
    expect(form.get_by_role("status")).to_contain_text("The loss is −39,038")

    assert worth in downloaded(page, form.get_by_text("Download the report").click)
    decisions = downloaded(page, form.get_by_text("Download each row").click)
    assert decisions.count(";flag") == clean.advice.flagged
    (tmp_path / "new.csv").write_text("glm\n0.01\n0.9\n", encoding="utf-8")
    new = downloaded(page, lambda: choose(form, tmp_path / "new.csv", "new rows"))
    assert [line.split(",")[-1] for line in new.splitlines()[1:]] == ["pass", "flag"]


def test_keys_stay_in_the_form_and_a_restart_is_told_in_words(form, lab, page):
    choose(form, R_SCORES_FILE)
    before, score = lab.cells(page), form.get_by_label("Score column")
    score.select_option(label="glm")
    score.focus()
    page.keyboard.press("x")
    expect(score).to_have_value("xgbTree")
    form.get_by_text("More options").click()
    for control in ("File of scores", "Row of the headings", "Scores to compare", "A low score"):
        form.get_by_label(control).focus()
        page.keyboard.type("xrmdd00")
    form.get_by_role("button", name="Analyze").click()
    page.keyboard.type("xrmdd00")
    assert lab.cells(page) == before
    expect(page.locator(".jp-Dialog")).to_have_count(0)

    lab.restart_kernel(page)
    expect(form.get_by_text("Python has stopped or restarted")).to_be_visible()
    expect(form.get_by_role("button", name="Analyze")).to_be_hidden()


def test_errors_markup_and_a_file_over_the_websocket_limit(form, tmp_path):
    path = tmp_path / "large.csv"
    path.write_text("", encoding="utf-8")
    choose(form, path)
    expect(form.get_by_text("large.csv is empty")).to_be_visible()

    outcome = '"><u>$y$</u>'
    rows = "".join(f"{'<u>bad</u>' if i % 4 == 0 else 'ok'};0.25;{'x' * 6000}\n" for i in range(2000))
    path.write_text('"""><u>$y$</u>";p;note\n' + rows, encoding="utf-8")
    assert path.stat().st_size > 11_000_000
    choose(form, path)
    choices = {"Score column": "p", "Outcome column": outcome, "Outcome to catch": "<u>bad</u>"}
    fill(form, choices, {"Cost of a false alarm": "$1", "Cost of a miss": "$1,000"})
    expect(form).to_contain_text(f"500 (25%) are positive ('{outcome}' is '<u>bad</u>')")
    expect(form.locator("u, mjx-container")).to_have_count(0)
