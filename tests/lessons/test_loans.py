"""The figures in the prose of lessons 8 and 9. Those from live fits may move with scikit-learn."""

import numpy as np
import pytest
from pytest import approx

import srmlib as srm
from srmlib import credit, explore
from srmlib.credit import models
from tests.lessons.prose import Lesson, figures_in

pytestmark = pytest.mark.filterwarnings("error::sklearn.exceptions.ConvergenceWarning")


def test_lesson_8():
    with Lesson("08") as lesson:
        says, five = lesson.says, lesson.after("The rule:")
        cell = lesson.after("live_table =")
        bad, glm, costs, table = cell.bad, cell.glm, cell.costs, cell.r_table
        says("holds {} real loans", len(cell.loans))
        says(
            "learn from {} loans and are tested on the other {}, of which {}",
            len(cell.train),
            len(bad),
            bad.sum(),
        )
        says("They are {} here, but were about 5%", (cell.loans["outcome"] == "Bad").mean())
        says("CC BY 4.0")
        says("{0.3 + 1} = {}", credit.loan_costs().threshold)
        says(r"1,500 \times 0.8 - 5,000 \times 0.2 = {}", -credit.loan_costs(5000).if_negative(0.2))
        says(r"recovers 60% of a bad one, then \ell = {}", 1 - 0.6)
        says("0.10/0.50 = {}", credit.loan_costs(interest=0.1, loss_given_default=0.4).threshold)
        for row in zip(five.amount, five.p, five.if_approved, five.bad, range(1, 6), strict=True):
            says(f"| {row[4]} | {{}} | {{}} | {'Bad' if row[3] else 'Good'} | {{}} |", *row[:3])
        earned = five.if_approved[five.p < 0.25].sum()
        says("- 1,000 = {}, which is {} better", earned, earned - five.if_approved.sum())
        says("Approving everyone loses {}", -cell.if_approved.sum())
        says("good loans would earn {}", perfect := cell.if_approved[~bad].sum())
        at_star = credit.profit(bad, glm, cell.t_star, costs)
        says("more than {} times as much at", at_star // credit.profit(bad, glm, 0.5, costs))
        says("foresight: {} - {} = {}", perfect, perfect - at_star, at_star)
        says("from {} to {}, in steps of {}", credit.GRID.min(), credit.GRID.max(), np.ptp(credit.GRID[:2]))
        peaks = credit.curves(cell.recorded, "glm").idxmax()
        says("accuracy peaks at {} and profit at {}", peaks["accuracy"], peaks["profit"])
        says("run from {} to {}", cell.earned[0.2].min(), cell.earned[0.2].max())
        says("at 0.50, which earns {}", cell.earned[0.5].max())
        xgb = table.loc["xgbTree"]
        says("earns most, {}", table["profit"].max())
        says("It refuses {} of the 60", xgb["sensitivity"] * 60)
        says("seventh in profit, {} behind", xgb["profit"] - table.loc["gam", "profit"])
        says("a loan of 500 and a loan of 15,000")
        accurate = cell.xgb.loc[cell.xgb["accuracy"].idxmax()]
        says("of {} it is {} accurate, and earns {}", accurate.name, accurate["accuracy"], accurate["profit"])
        says("throws away {} of the profit", 1 - accurate["profit"] / xgb["profit"])

        def ranking(t):
            return sorted(cell.nine, key=lambda name: -credit.profit(bad, cell.recorded[name], t, costs))

        assert (ranking(0.15)[0], ranking(0.35)[0]) == ("xgbTree", "C5.0")
        assert [ranking(t).index("gam") + 1 for t in srm.grid(0.15, 0.35, 0.025)] == [4, 4] + [9] * 7
        secured = credit.loan_costs(cell.amount, loss_given_default=0.3)
        says("To {}, because the two errors", credit.loan_costs(loss_given_default=0.3).threshold)
        says("turns a profit of {}", credit.profit(bad, glm, np.inf, secured))
        says("logistic regression's {}", cell.live_table.loc["Logistic regression", "profit"])
        says("| {} | Took", 0.1 / 0.4)
        says("| {} | Used the share", credit.loan_costs(interest=0.1, loss_given_default=0.6).threshold)
        says("| {} | Credited", srm.Costs(fp=0.1, tn=-0.1, fn=0.4).threshold)

    live = cell.live_table
    assert (live["threshold"] < 0.5).all()
    assert not live["auc"].is_monotonic_decreasing and not live["average_precision"].is_monotonic_decreasing
    assert live.loc["Logistic regression"].tolist() == table.loc["glm"].tolist()
    assert 0.65 < live.loc["Tree", "auc"] < 0.8
    for (recorded, name), (_, shown) in zip(
        [(name, models.COUNTERPARTS[name]) for name in table.index], cell.pairs.iterrows(), strict=True
    ):
        assert live.loc[name, "auc"] == approx(table.loc[recorded, "auc"], abs=0.04), name
        assert live.loc[name, "profit"] == approx(table.loc[recorded, "profit"], abs=15_000), name
        assert (shown["Recorded in R", "Model"], shown["Trained live", "Model"]) == (recorded, name)
        assert shown["Trained live", "Profit"] == f"{live.loc[name, 'profit']:,.1f}"
    assert live.drop("Tree").index.get_loc("AdaBoost") >= 7  # lesson 9 says that it came last


def test_lesson_9():
    with Lesson("09") as lesson:
        says, split, cell = lesson.says, lesson.after("lending ="), lesson.after("corrected =")
        bad, glm, costs = cell.bad, cell.glm, cell.costs
        everyone, half, theory, tuned, picked = (cell.profits[rule] for rule in cell.profits)
        says("earned {} on {} test loans", credit.profit(bad, glm, 0.2, costs), len(bad))
        says("we tried {} thresholds", len(credit.GRID))
        says("lesson 8's {} training loans", len(split.training))
        says("That was {} fits", len(cell.profits) * (models.FOLDS.n_splits + 1))
        says("add roughly {}", approx((picked - theory).mean(), abs=3000))
        says("beat 0.5 by about {}", approx((theory - half).mean(), abs=3000))
        assert (picked - theory).mean() / picked.mean() == approx(1 / 3, abs=0.08)
        assert everyone.mean() < -90_000 and abs(half.mean()) < 10_000 and (picked >= tuned).all()
        assert abs((tuned - theory).mean()) < 2 * (tuned - theory).sem()

        says("But {} is the lowest threshold", split.tuned)
        out_of_fold = {t: credit.profit(split.y, split.p, t, split.lending) for t in srm.grid(0, 0.3, 0.025)}
        assert max(out_of_fold, key=out_of_fold.get) == split.tuned == credit.GRID.min()
        gap = max(1 - out_of_fold[t] / out_of_fold[0.1] for t in (0.15, 0.2, 0.25))
        says("0.15, 0.20 and 0.25 all come within {}", np.ceil(100 * gap) / 100)

        explorer = explore.sample_size()
        for size, phrase, figures in [
            (10, "reports {} a claim and really loses {}", lambda low, high, told, real, best: (told, real)),
            (3000, "at 3,000 the band still reaches {}", lambda low, high, told, real, best: (high,)),
            (
                200,
                "About {} a claim, or {}",
                lambda low, high, told, real, best: (real - best, real / best - 1),
            ),
            (200, "which is {} too low", lambda low, high, told, real, best: (real - told,)),
        ]:
            explorer.board.value = size
            _, _, low, high, told, real, _, best = figures_in(explorer.readout)
            says(phrase, *figures(low, high, told, real, best))
        says("we draw 500 samples")
        says("Going from 100 claims")

        says("beat `glm` by {}", cell.lead.sum())
        assert cell.lead.max() > cell.lead.sum() and cell.lead.sum() < cell.leads.loc["glm"].iloc[1] / 2
        errors = cell.leads["Behind xgbTree by"] / cell.leads["Standard error"]
        assert errors["gam"] < 1 and errors.max() < 2

        table = srm.reliability(bad, glm, bins=5)
        worst = np.abs(table.observed - table.predicted).argmax()
        seen, stated, cases = table.observed[worst], table.predicted[worst], table.cases[worst]
        says("{} observed against {} stated, rests on only {} loans", seen, stated, cases)
        says("a standard error of {}", np.sqrt(stated * (1 - stated) / cases))
        says("adds up {} trees", cell.boosted.n_estimators)
        deeper = models.train(models.MODELS["AdaBoost"].classifier)
        says("an AUC of about {}", approx(srm.roc_auc(bad, cell.raw), abs=0.01))
        says("its AUC down to about {}", approx(srm.roc_auc(bad, deeper), abs=0.02))
        assert srm.roc_auc(bad, cell.repaired) == approx(srm.roc_auc(bad, cell.raw), abs=1e-3)
        assert srm.brier_score(bad, cell.repaired) < srm.brier_score(bad, cell.raw) - 0.02
        assert credit.profit(bad, cell.raw, cell.t_star, costs) < 10_000
        assert credit.profit(bad, cell.repaired, cell.t_star, costs) > 25_000

        factor, corrected = (5 / 95) / (30 / 70), srm.correct_base_rate(0.6, sample_rate=0.3, true_rate=0.05)
        says("0.60/0.40 = {}", 0.6 / 0.4)
        says("(0.30/0.70) = {}", factor)
        says(r"1.5 \times 0.1228 = {}", 1.5 * factor)
        says("0.1842/1.1842 = {}", corrected)
        says("odds ratio | {} | {} |", 0.6 * 5 / 30, corrected)
        right, wrong = (credit.profit(bad, p, cell.t_star, cell.bank) for p in (cell.corrected, glm))
        says("gives up about {}", approx(right - wrong, abs=500))

        five = lesson.after("review =")
        savings = five.review.saving(five.p)
        for number, size, p in zip(five.claim, five.size, five.p, strict=True):
            says(f"| {number} | {{}} | {{}} |", size, p)
        says("10,000 − 200 = {}", savings[3])
        says("200/150 = {}", 200 / five.size[0])
        says("save {} + {} + {} = {}", *savings[1:4], savings[savings > 0].sum())
        says("the best saves {}", max(savings[five.p >= t].sum() for t in five.p))
        says("Claims 2 and 4 save {}", savings[[1, 3]].sum())
        says("would save only {}", savings[:2].sum())

        cap, fixed = lesson.after("levels ="), srm.Costs(fp=200, fn=1000)
        assert [cap.y[cap.score == level].mean() for level in cap.levels] == approx(cap.levels)
        says("Here are {} calibrated claims with {} frauds", len(cap.y), cap.y.sum())
        says("so t^* = {}. At most", fixed.threshold)
        for t in cap.levels[:-1]:
            row = srm.confusion(cap.y, cap.score, t)
            flagged, note = row.tp + row.fp, ": too many" * (row.tp + row.fp > 75)
            says(
                f"| {t} | {{}} | {{}} | {{}}{note} | {{}} | {{}} |",
                row.tp,
                row.fp,
                flagged,
                row.fn,
                row.loss(fixed),
            )
        capped = srm.best_threshold(cap.y, cap.score, fixed, capacity=75)
        says("The answer is {}. It loses {}, against {}", capped.threshold, capped.loss, 60 * fixed.fn)
        says("at most another {}", capped.loss - cap.best.loss)
        says("you would stop at {}", cap.best.threshold)
        says("| Threshold 0.2 | {} |", capped.threshold)
