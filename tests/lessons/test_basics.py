"""The figures in the prose of lessons 1 to 7, and of the start page."""

import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

import srmlib as srm
from srmlib.data.examples import ten_claims
from srmlib.views.explorers.miscalibration import distort
from tests.lessons.prose import Lesson

FRAUD = srm.Costs(fp=1000, fn=3000)


def test_start_page():
    with Lesson("00") as lesson:
        minutes = dict(re.findall(r"\| (\d+)\. [^|]+\|[^|]+\| (\d+) \|", lesson.prose))

        def hours(*lessons):
            return sum(int(minutes[str(number)]) for number in lessons) / 60

        work = hours(1, 2, 3, 4, 5, 7, 8, 9, 10, 11)
        lesson.says("{} hours, then practice", hours(*range(1, 8)))
        lesson.says("in lesson 11 | {} hours", hours(*range(1, 8), 11))
        lesson.says("{} to {} hours", work, work + hours(12))
        lesson.says("Here it is {}", FRAUD.threshold)
        lesson.says("a 32% chance")
        lesson.says("`3000` to `9000`")
        lesson.says("35 five-choice questions in 3.5 hours")
        lesson.says("| 135 |")


def test_lesson_1():
    with Lesson("01") as lesson:
        cell, says = lesson.after("policies ="), lesson.says
        y, p = cell.y, cell.p
        half, quarter, clean = (srm.confusion(y, p, t) for t in (0.5, 0.25, cell.honest.max() + 0.01))
        lowest = cell.frauds.min()
        says("no way to pay {} of it", 1 - 0.32)
        says("Below are {} claims whose outcomes are now known: {} frauds", len(y), y.sum())
        says("1. {}. The line must come down to {}", srm.confusion(y, p, lowest).fp, lowest)
        says("{} of the {}, once the line reaches {}", clean.fn, y.sum(), cell.honest.max() + 0.01)
        says("going from 0.25 to 0.28 drops a false alarm and adds no miss")
        assert (srm.confusion(y, p, 0.28).fp, srm.confusion(y, p, 0.28).fn) == (quarter.fp - 1, quarter.fn)
        says("sensitivity is {} = {} and", half.sensitivity, half.sensitivity)
        says("specificity is {} = {}", half.specificity, half.specificity)
        says("catches {} frauds instead of {}", quarter.tp, half.tp)
        says("troubles {} honest customers instead of {}", quarter.fp, half.fp)
        says(
            "makes {} errors on these claims, and at 0.25 it makes {}",
            half.fp + half.fn,
            quarter.fp + quarter.fn,
        )
        for start, table in [("At 0.50 the loss is", half), ("At 0.25 it is", quarter)]:
            says(start + " {} × 1,000 + {} × 3,000 = {}", table.fp, table.fn, table.loss(cell.costs))
        says("saves {} over having no model", y.sum() * 3000 - half.loss(cell.costs))
        says("{}, by a wide margin", cell.costs.threshold)
        says("Why did we try {}?", cell.costs.threshold)
        says("saves another {}", half.loss(cell.costs) - quarter.loss(cell.costs))


def test_lesson_2():
    with Lesson("02") as lesson:
        costs, says = lesson.after("costs = srm.Costs").costs, lesson.says
        flag, pay = costs.if_positive(0.32), costs.if_negative(0.32)
        says("{}. If you chose {} or {}", costs.threshold, costs.fp / costs.fn, 1 - costs.threshold)
        says("100 claims just like it. About {} are fraud and {} are honest", 32, 68)
        says("68 × 1,000 = {}, or {} a claim", 100 * flag, flag)
        says("32 × 3,000 = {}, or {} a claim", 100 * pay, pay)
        says("cheaper by {}", pay - flag)
        says("slide p to 0.15")
        says("is flagged, for {}", flag)
        says("where the lines cross, {}", costs.threshold)
        says("(1,000 + 3,000) = {}", costs.threshold)
        says(r"1,000 \times 0.68 = {} and passing costs 3,000 \times 0.32 = {}", flag, pay)
        says("Both actions cost {}", costs.if_positive(costs.threshold))
        says("a miss costs 0.9/0.1 = {} times", 9)
        says(
            "half have p = 0.70, it is (0.10 + {})/2 = {}", 1 - 0.7, np.minimum([0.1, 0.7], [0.9, 0.3]).mean()
        )
        says("If 2 of the 5 nearest are fraud, then p = {}", 2 / 5)
        says("a lapse is at least {}", srm.Costs(fp=2, tp=2, fn=25).threshold)
        says("The tempting answer, 2/27 = {}", srm.Costs(fp=2, fn=25).threshold)
        says("(Intercept) -2.6000 0.2500 delay 0.0500 0.0100 no_receipt 0.9000 0.3000")
        cell = lesson.after("threshold_log_odds =")
        says(
            r"-2.6 + 0.05 \times 20 + 0.9 = {} \qquad p = \frac{1}{1 + e^{{}}}", cell.log_odds, -cell.log_odds
        )
        says("the log-odds ({}) nor the odds (e^{{}}", cell.log_odds, cell.log_odds)
        says(r"-2.6 + 0.05\,d + 0.9 = {}", cell.threshold_log_odds)
        says(r"Since {} \ge 0.25, flag it.", cell.p)
        says("= {}) is the probability", np.exp(cell.log_odds))
        says(r"\ln(0.25/0.75) = {}", cell.threshold_log_odds)
        says("longer than {} days", (cell.threshold_log_odds + 1.7) / 0.05)
        says("waited until {} days", 1.7 / 0.05)
        says("18 × 3,000 = {}. Flagging it loses 42 × 1,000 = {}", 18 * costs.fn, 42 * costs.fp)
        says("that one leaf saves {}", 18 * costs.fn - 42 * costs.fp)
        says("| {} | Put", 1 - costs.threshold)
        says("| {} | Took", costs.fp / costs.fn)


def test_lesson_3():
    with Lesson("03") as lesson:
        cell, says = lesson.after("ways ="), lesson.says
        y, p, costs = cell.y, cell.p, cell.costs
        assert np.array_equal([y, p], ten_claims())  # the explorer's claims
        for name, score, outcome in zip(cell.claim, p, y, strict=True):
            says("| " + name + " | {} | {} |", score, outcome)
        low, high = srm.confusion(y, p, 0.2), srm.confusion(y, p, 0.5)
        saving = high.loss(costs) - low.loss(costs)
        says("600/3,000 = {}", costs.threshold)
        says("makes {} errors and a threshold of 0.50 makes {}", low.fp + low.fn, high.fp + high.fn)
        says("by {}. It makes {} more false alarms, costing {}", saving, low.fp - high.fp, 3 * costs.fp)
        says("TP = {}, FP = {}, FN = {} and TN = {}", low.tp, low.fp, low.fn, low.tn)
        says("[[{} {}] TN FP [{} {}]] FN TP", *confusion_matrix(y, p >= 0.2).ravel())
        says("No {} {} TN FN Yes {} {} FP TP", low.tn, low.fn, low.fp, low.tp)
        says("sensitivity is 35/50 = {} and specificity is 120/150 = {}", 35 / 50, 120 / 150)
        says("2 × 2,400 = {}, which is {} a claim", low.loss(costs), low.average_loss(costs))
        says("| TP, FP | {}, {} | {}, {} |", low.tp, low.fp, high.tp, high.fp)
        says("| FN, TN | {}, {} | {}, {} |", low.fn, low.tn, high.fn, high.tn)
        says("| Sensitivity | {} | {} |", low.sensitivity, high.sensitivity)
        says("| Specificity | {} | {} |", low.specificity, high.specificity)
        says("| Total loss | {} | {} |", low.loss(costs), high.loss(costs))
        says("| Loss per claim | {} | {} |", low.average_loss(costs), high.average_loss(costs))
        says("The net saving is {}", saving)
        best, loss = srm.best_threshold(y, p, costs), lambda t: srm.confusion(y, p, t).loss(costs)
        says("from 0.25 to 0.26")
        says("the loss falls by {}", loss(0.25) - loss(0.26))
        says("up to {} flags all ten claims and loses only {}", best.threshold, best.loss)
        better = [t for t in range(101) if loss(t / 100) < low.loss(costs)]
        assert better == [*range(19), *range(26, 43)]
        says("Everything up to 0.18, and everything from 0.26 to 0.42")
        says("Even 0.42 beats t^*, with {}", loss(0.42))
        flag_all = (costs.fp * (1 - cell.ways)).sum(axis=1)
        says("one time in {}", 1 / cell.chance[flag_all < cell.loss].sum())
        says("costs {} more on average", cell.chance @ (flag_all - cell.loss))
        says("expected to lose {}, and it lost {}", costs.expected(p).sum(), low.loss(costs))
        says("all {} ways", len(cell.ways))
        says("Only {}, so this sample is unusual", cell.chance[cell.loss >= low.loss(costs)].sum())
        says("(lesson 7) | {} | {} |", low.precision, low.sensitivity)


def test_lesson_4():
    with Lesson("04") as lesson:
        cell, says = lesson.after("rules ="), lesson.says
        costs, a, b = cell.costs, cell.rules["Rule A"], cell.rules["Rule B"]

        def loss(rule, prevalence, costs=costs):
            return costs.population_loss(prevalence=prevalence, sensitivity=rule[0], specificity=rule[1])

        says("| A | Higher | {} | {} | | B | Lower | {} | {} |", *a, *b)
        says(
            "900 are honest. The rule flags {} of them: {} false alarms, costing {}",
            cell.fpr,
            45,
            45 * costs.fp,
        )
        says("100 are fraud. The rule passes {} of them: {} misses, costing {}", cell.fnr, 30, 30 * costs.fn)
        says("That is {} in all, or {} a claim", 1000 * loss(a, 0.1), loss(a, 0.1))
        says("A wins in the north, {} to {}", loss(a, 0.1), loss(b, 0.1))
        says("B wins in the south, {} to {}", loss(b, 0.3), loss(a, 0.3))
        crossing = costs.break_even_prevalence(a, b)
        says("At {}, where both lose {} a claim", crossing, loss(b, crossing))
        says("They tie at {}", costs.fp * 0.9 * (a[1] - b[1]) / (0.1 * (b[0] - a[0])))
        says("At 0.89, where B loses {} against A's {}", loss((0.9, 0.89), 0.1), loss(a, 0.1))
        assert loss((0.9, 0.88), 0.1) > loss(a, 0.1)
        says("rises by 0.20 - 0.05 = {}", a[1] - b[1])
        says("costs {} × 400 = {}", a[1] - b[1], (a[1] - b[1]) * costs.fp)
        says("saves {} × 1,200 = {}", b[0] - a[0], (b[0] - a[0]) * costs.fn)
        says("{60 + 240} = {}", crossing)
        p = lesson.after("flag_cost, pass_cost").p
        for t in (0.25, 0.5):
            each = FRAUD.expected(p, t)
            says(f"At {t:.2f}: " + "{} + {} + {} + {} + {} + {} = {}", *each, each.sum())
        says("2,800 − 2,520 = {}", (FRAUD.expected(p, 0.5) - FRAUD.expected(p)).sum())
        says("400 × 0.05 + 1,200 × 0.30 | {}", costs.fp * cell.fpr + costs.fn * cell.fnr)
        says("0.9 × 0.30 | {}", loss(a, 0.9))
        says("0.1 × 0.70 | {}", loss((0.3, 0.95), 0.1))


def test_lesson_5():
    with Lesson("05") as lesson:
        cell, says = lesson.after("same_rule ="), lesson.says
        y, p, biased = cell.y, cell.p, distort(cell.p, bias=-1.5, confidence=1)

        def loss(t, score=p):
            return srm.confusion(y, score, t).average_loss(cell.costs)

        says("here are {} made-up claims", len(y))
        says("scored 0.15, exactly {} are fraud", y[p == 0.15].mean())
        says("the model loses {} a claim", loss(0.25))
        says("A timid score of 0.25 is a true probability of {}", 0.25**0.5)
        says("Set the bias to −1.5")
        says("rises to {}", loss(0.25, biased))
        says("All of it, at a threshold of 0.07")
        assert loss(0.07, biased) == loss(0.25) and srm.roc_auc(y, biased) == srm.roc_auc(y, p)
        says("you would report {} a claim", np.mean(cell.reported))
        says("do better than {}, and the ones you picked really cost {}", loss(0.25), np.mean(cell.real))
        says("3,000/4,000 = {}", 1 - cell.costs.threshold)
        says("That is {} a claim more", loss(0.75) - loss(0.25))
        says("A false-positive rate of {} is far", cell.rule.fpr)
        says("the loss is {} a claim worse", loss(cell.strict) - loss(0.25))
        says("gives this claim 0.40")
        says("at {} a claim extra", loss(0.5) - loss(0.25))
        says("a fraud rate of about {}", y.mean())


def test_lesson_6():
    with Lesson("06") as lesson:
        costs = srm.Costs(fp=300, fn=700)
        lesson.says("The Bayes classifier uses {}", srm.Costs(fp=1, fn=1).threshold)
        lesson.says("A false alarm costs 300 and a miss costs 700. A case has p = 0.30")
        lesson.says("300/1,000 = {}", costs.threshold)
        lesson.says("either action costs {}", costs.if_positive(0.3))


def test_lesson_7():
    with Lesson("07") as lesson:
        cell, says = lesson.after("copies ="), lesson.says
        y, a, b, costs, model = cell.y, cell.a, cell.b, cell.costs, cell.model
        says("has {} travel claims, of which {} are fraud", len(y), y.sum())
        says("One is {} accurate on these claims, and the other {}", model.accuracy, cell.nobody.accuracy)
        says("(80 + 9,405)/10,000 = {}", model.accuracy)
        says("accurate rule saves {}", cell.nobody.loss(costs) - model.loss(costs))
        for score, fraud in zip(cell.score, cell.fraud, strict=True):
            says(f"| {score} | {'Fraud' if fraud else 'Honest'} |")
        says("| Against honest " + "| {} " * 4 + "| Points", *cell.score[~cell.fraud])
        for score, gaps in zip(cell.score[cell.fraud], cell.gaps, strict=True):
            points, above = (np.sign(gaps) + 1) / 2, cell.fraud[cell.score >= score]
            marks = " | ".join({0: "0", 0.5: "½", 1: "1"}[point] for point in points)
            says(f"| Fraud {score} | {marks} | {{}} |", points.sum())
            says(f"| {score} | {{}} | {{}} | {{}} |", len(above), above.sum(), above.mean())
        says(r"1 - \pi = {}", cell.nobody.accuracy)
        says("baseline accuracy | 0.50 | {}", cell.nobody.accuracy)
        says(
            "anywhere from {} to under {}", 0.8 / 0.85, np.ceil(100 * 0.0008 / (0.0008 + 0.999 * 0.05)) / 100
        )
        says("as the precision | {} | {}", model.sensitivity, model.precision)
        says(r"\frac{{}}{12} = {}", 12 * cell.by_hand, cell.by_hand)
        says("10,000 claims is {}", srm.roc_auc(y, a))
        says(
            "flagged {} of {} honest claims, a false-positive rate of {}", model.fp, (y == 0).sum(), model.fpr
        )
        says("now means {} false alarms, and {} more loss", 10 * model.fp, 9 * model.fp * costs.fp)
        says("only 80/575 = {}", model.precision)
        says(r"\times 0.80 = {}", model.tp / len(y))
        says(r"(1 - 0.95) = {}", model.fp / len(y))
        says("their sum, {}, and the precision is 0.0080/0.0575 = {}", (a >= 0.5).mean(), model.precision)
        says("about {} are frauds, which saves {}", 100 * model.precision, 14 * costs.fn)
        says("{} are false alarms, which costs {}", 100 * (1 - model.precision), 86 * costs.fp)
        says("3/5}{3} = {}", srm.average_precision(cell.fraud, cell.score))
        says("have an AP of {}", srm.average_precision(y, a))
        curve = srm.sweep(y, a, thresholds=srm.grid(0, 1, 0.01))
        peak = curve.thresholds[curve.accuracy == curve.accuracy.max()]
        says("Accuracy peaks from {} to {}", peak.min(), peak.max())
        says(
            "doubled, from {} to {}", model.average_loss(costs), srm.confusion(y, a, 0.8).average_loss(costs)
        )
        rare = costs.population_loss(prevalence=0.001, sensitivity=0.8, specificity=0.95)
        says("It loses {} a claim, and flagging nobody loses {}", rare, 0.001 * costs.fn)
        says(r"\times 0.01} = {}", costs.fp * 0.99 / (costs.fn * 0.01))
        says("has an AUC of {}, against A's {}", srm.roc_auc(y, b), srm.roc_auc(y, a))
        says("loses {} more", srm.best_threshold(y, a, costs).loss - srm.best_threshold(y, b, costs).loss)
        rates = np.linspace(0, 0.5, 501)
        ahead_a, ahead_b = (
            np.interp(rates, c.fpr, c.sensitivity) for c in (srm.sweep(y, a), srm.sweep(y, b))
        )
        says("rates above about {}", pytest.approx(rates[ahead_a > ahead_b].min(), abs=0.01))
        says("0.80/0.85 | {}", model.precision)
        average = srm.average_precision(cell.fraud, cell.score)
        says("seven claims | {} | {}", average * 3 / 7, average)
