"""The figures in the projection notebook's answers come out of the library."""

import json
import re

import pytest

import srmlib as srm
from srmlib.course.install import course_files
from srmlib.data.examples import morning_claims

HALF, QUARTER = (srm.confusion(*morning_claims(), threshold=t) for t in (0.5, 0.25))
TEN = [1, 0, 1, 0, 0, 1, 0, 1, 1, 0], [0.80, 0.65, 0.42, 0.35, 0.25, 0.18, 0.12, 0.08, 0.55, 0.30]


def ten_claims_loss(threshold):
    return srm.money(srm.confusion(*TEN, threshold=threshold).loss(srm.Costs(fp=600, fn=2400)))


def office_loss(prevalence, sensitivity, specificity):
    rates = {"prevalence": prevalence, "sensitivity": sensitivity, "specificity": specificity}
    return srm.money(srm.Costs(fp=400, fn=1200).population_loss(**rates))


def question(number):
    cells = json.loads((course_files() / "notebooks/classroom.ipynb").read_bytes())["cells"]
    text = next("".join(cell["source"]) for cell in cells if cell["source"][0].startswith(f"### {number}."))
    return text.replace(r"<span>\$</span>", "$")


@pytest.mark.parametrize(
    ("number", "value"),
    [
        (3, srm.Costs(fp=500, fn=2000).threshold),
        (5, srm.Costs(fp=5, tp=5, fn=40).threshold),
        (6, srm.Confusion(tp=30, fn=10, fp=20, tn=140).sensitivity),
    ],
)
def test_the_right_letter_has_the_right_value(number, value):
    choices, answer = question(number).split("<details>")
    letter = re.search(r"\*\*([A-D])\.\*\*", answer)[1]
    assert float(re.search(rf"\*\*{letter}\.\*\* ([\d.]+)", choices)[1]) == value


@pytest.mark.parametrize(
    ("number", "figures"),
    [
        (2, f"from {HALF.fn} to {QUARTER.fn} and false alarms rise from {HALF.fp} to {QUARTER.fp}"),
        (4, f"= {srm.Costs(fp=1500, fn=3000).threshold:.4f}"),
        (7, f"{ten_claims_loss(0.2)} against {ten_claims_loss(0.5)}"),
        (8, f"loses only {ten_claims_loss(0.08)}"),
        (9, f"north by {office_loss(0.1, 0.7, 0.95)} to {office_loss(0.1, 0.9, 0.8)}"),
        (9, f"south by {office_loss(0.3, 0.9, 0.8)} to {office_loss(0.3, 0.7, 0.95)}"),
        (12, f"= {srm.Confusion(tp=9, fn=1, fp=99, tn=891).precision:.4f}"),
    ],
)
def test_the_answers_quote_the_right_figures(number, figures):
    assert figures in question(number).partition("<details>")[2]
