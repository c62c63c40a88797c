"""The classroom notebook: its figures, and its slides."""

from itertools import pairwise

import nbformat

import srmlib as srm
from srmlib import explore
from srmlib.data.examples import morning_claims, ten_claims
from tests.lessons.prose import NOTEBOOKS, Lesson

CHOICES = "A. {} &emsp; B. {} &emsp; C. {} &emsp; D. {}"


def test_each_answer_follows_its_question_in_a_locked_cell_of_its_own():
    cells = nbformat.read(NOTEBOOKS / "classroom.ipynb", 4).cells
    assert all(cell.metadata.slideshow.slide_type for cell in cells)
    pairs = [pair for pair in pairwise(cells) if pair[0].source.startswith("### ")]
    assert len(pairs) == 12
    for question, answer in pairs:
        assert "<details>" not in question.source and answer.source.startswith("<details>")
        assert [cell.metadata.slideshow.slide_type for cell in (question, answer)] == ["slide", "fragment"]
        assert question.metadata.editable is answer.metadata.editable is False


def test_the_figures():
    with Lesson("classroom") as lesson:
        half, quarter = (srm.confusion(*morning_claims(), t) for t in (0.5, 0.25))
        changes = half.fn, quarter.fn, half.fp, quarter.fp
        lesson.says("misses fall from {} to {} and false alarms rise from {} to {}", *changes)

        lesson.says("A false alarm costs 500 and a miss costs 2,000. Which threshold")
        star = srm.Costs(fp=500, fn=2000).threshold
        lesson.says(f"lowest expected cost? {CHOICES}", star, 500 / 2000, 0.5, 1 - star)
        lesson.says("</summary> A. Flagging costs")
        lesson.says("equal at p = 500/2,500 = {}", star)
        lesson.says("Each cost rises by 1,000: a false alarm to {} and a miss to {}", 1500, 3000)
        lesson.says("It rises to 1,500/4,500 = {}", srm.Costs(fp=1500, fn=3000).threshold)
        calls = srm.Costs(fp=5, tp=5, fn=40).threshold
        lesson.says(f"should we call? {CHOICES}", 5 / 45, calls, 0.5, 40 / 45)
        lesson.says(
            "</summary> B. A call costs 5 for certain and saves 40\\,p on average, so t^ = 5/40 = {}", calls
        )

        table = srm.Confusion(tp=30, fn=10, fp=20, tn=140)
        lesson.says("| Fraud | {} | {} | | Honest | {} | {} |", table.fn, table.tp, table.tn, table.fp)
        readings = table.tp / table.cases, table.precision, table.sensitivity, table.accuracy
        lesson.says(f"What is the sensitivity? {CHOICES}", *readings)
        lesson.says("</summary> C. Of the {} frauds, {} are flagged", table.tp + table.fn, table.tp)
        lesson.says("divides by all {} claims", table.cases)

        costs = srm.Costs(fp=600, fn=2400)
        low, high = (srm.confusion(*ten_claims(), t) for t in (0.2, 0.5))
        lesson.says("| 0.20 | {} | {} | | 0.50 | {} | {} |", low.fp, low.fn, high.fp, high.fn)
        lesson.says("It lost {} against {}", low.loss(costs), high.loss(costs))
        best = srm.best_threshold(*ten_claims(), costs)
        lesson.says("up to {} flags all ten claims, and loses only {}", best.threshold, best.loss)

        lesson.says("| A | 0.70 | 0.95 | | B | 0.90 | 0.80 | A false alarm costs 400 and a miss costs 1,200")
        lesson.says("north 10% of claims are fraud, and in the south 30%")
        loss = srm.Costs(fp=400, fn=1200).population_loss
        a, b = (
            loss(prevalence=[0.1, 0.3], sensitivity=s, specificity=c) for s, c in ((0.7, 0.95), (0.9, 0.8))
        )
        lesson.says("north by {} to {}, and rule B wins in the south by {} to {}", a[0], b[0], b[1], a[1])

        assert -1.5 in explore.miscalibration().controls["bias"].site
        lesson.says("Set the bias to -1.5")

        rare = srm.Confusion(tp=9, fn=1, fp=99, tn=891)
        lesson.says("sensitivity of {} and a specificity of {}", rare.sensitivity, rare.specificity)
        lesson.says("A. About {} &emsp; B. About {}", rare.prevalence, rare.precision)
        lesson.says("flags {} of the 10 frauds and {} of the {} honest", rare.tp, rare.fp, rare.fp + rare.tn)
        lesson.says("The precision is 9/108 = {}", rare.precision)
        lesson.says("accuracy is {}, and flagging nobody scores {}", rare.accuracy, 1 - rare.prevalence)
