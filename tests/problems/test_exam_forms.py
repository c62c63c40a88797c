"""The questions that are read from a picture or a printout, and those that give no steps."""

import re
from xml.etree import ElementTree

import pytest
from sklearn.metrics import confusion_matrix

from srmlib.problems.bank import BANK
from srmlib.problems.dealing import spread
from srmlib.problems.dice import Dice
from srmlib.problems.figures import replace_figures
from srmlib.problems.marking import mark
from srmlib.problems.syllabus import LAST_EXAM_LESSON
from tests.problems.variants import dealt

PRINTOUT = {"fp": 400, "fn": 2200, "counts": {"tp": 30, "fp": 51, "fn": 15, "tn": 404}}


def drawn(problem):
    """The figure's dots in the units of its axis labels, and whether each is where two gridlines cross."""
    figures = []
    replace_figures(problem.statement, lambda figure: figures.append(figure) or "")
    root = ElementTree.fromstring(figures[0].svg)
    labels = [text for text in root.findall("{*}text") if re.fullmatch(r"\$?[\d.]+%?", text.text)]

    def scale(axis, anchor):
        (start, _), *_, (end, most) = [
            (float(label.get(axis)), float(label.text.strip("$%")))
            for label in labels
            if label.get("text-anchor") == anchor
        ]
        return lambda place: most * (float(place) - start) / (end - start)

    x, y, grid = (
        scale("x", "middle"),
        scale("y", "end"),
        " ".join(p.get("d") for p in root.findall("{*}path")),
    )
    dots = [(dot.get("cx"), dot.get("cy")) for dot in root.findall("{*}circle")]
    return [(x(a), y(b)) for a, b in dots], all(f"M{a} " in grid and f" {b}h" in grid for a, b in dots)


@pytest.mark.parametrize(
    ("family", "points"),
    [
        ("roc-plot", lambda v: v["points"]),
        ("reliability-diagram", lambda v: v["points"]),
        ("loss-curve", lambda v: [(n / 10, loss) for n, loss in enumerate(v["losses"])]),
        ("gain-chart", lambda v: [(10 * n, 100 * gain) for n, gain in enumerate(v["gains"])][1:]),
        ("lift-chart", lambda v: [(10 * n, lift) for n, lift in enumerate(v["lifts"], start=1)]),
    ],
)
def test_a_chart_shows_the_numbers_behind_the_key(family, points):
    for problem in dealt(family)[:20]:
        dots, on_gridlines = drawn(problem)
        assert dots == [pytest.approx(tuple(point), rel=0.005) for point in points(problem.parameters)]
        assert on_gridlines or family == "lift-chart"  # whose dots are labeled


@pytest.mark.parametrize("event_first", [False, True])
def test_the_printout_is_what_scikit_learn_prints(event_first):
    truth, predicted = zip(*[(1, 1)] * 30, *[(0, 1)] * 51, *[(1, 0)] * 15, *[(0, 0)] * 404, strict=True)
    real = confusion_matrix(truth, predicted, labels=[1, 0] if event_first else None)
    problem = BANK.family("sklearn-output").at("by-hand", "claims", event_first=event_first, **PRINTOUT)
    assert repr(real) in problem.statement


def test_caret_has_predictions_in_rows_and_takes_the_first_level_as_positive():
    numbers = PRINTOUT | {"event_first": False, "levels": ["No", "Yes"]}
    statement = BANK.family("caret-output").at("by-hand", "claims", **numbers).statement
    assert "          Reference\nPrediction  No Yes\n       No  404  15\n       Yes  51  30\n" in statement
    assert f"Sensitivity : {404 / 455:.4f}" in statement
    assert "'Positive' Class : No" in statement


@pytest.mark.parametrize(
    ("family", "seed", "part", "given", "likely"),
    [
        ("roc-plot", 5, "best", "Q", {"corner-chosen", "dearer-chosen"}),
        ("roc-plot", 5, "expected_loss", 400 * 0.7 * 0.7 + 2200 * 0.3 * 0.15, {"axis-read-as-specificity"}),
        ("tree-diagram", 3, "expected_cost", 5400 * 0.45, {"majority-vote", "dearer-chosen"}),
        ("nearest-neighbors", 2, "p", 3 / 8, {"all-cases-vote"}),
        ("bayes-classifier", 1, "error_rate", (0.05 + 0.25 + 0.45 + 0.35) / 4, {"groups-unweighted"}),
        ("reliability-diagram", 2, "groups", "2, 3, 4, 5", {"scores-trusted"}),
        ("loss-curve", 2, "miss_cost", 260 / 0.2, {"wrong-end-of-curve"}),
        ("gain-chart", 5, "false_positives", 0.3 * 5100, {"gain-chart-as-roc"}),
        ("lift-chart", 5, "change", 1000 * 0.04 * 2 * 5500 - 450_000, {"cumulative-lift-for-band"}),
        ("caret-output", 5, "sensitivity", 0.8879, {"printed-rate-trusted"}),
        ("sklearn-output", 5, "precision", 30 / 40, {"matrix-transposed", "sensitivity-for-precision"}),
        ("costs-in-a-story", 5, "cutoff", 520 / (520 + 3000), {"review-free-when-right"}),
        ("partial-success", 5, "cutoff", 110 / (0.25 * 2000), {"incentive-for-all"}),
        ("cost-range", 2, "limit", 150 * 0.95 * 0.15 / (0.05 * 0.45), {"other-end-of-range"}),
        ("missing-count", 5, "count", 200 - 303_000 / 3000, {"false-alarms-left-out"}),
        ("optimistic-figure", 5, "statements", "I", {"training-loss-misjudged"}),
        ("paired-interval", 7, "verdict", "undecided", {"overlap-decides"}),
        ("reliability-diagram", 9015, "saving", 1500 * 500 - 150 * 4000, {"every-flag-charged"}),
        ("missing-count", 9091, "count", 18, {"model-ignored"}),
        ("cost-known-afterwards", 1, "total_cost", 2 * 550 + 800, {"hindsight-cost"}),
    ],
)
def test_a_slip_worked_by_hand_is_named(family, seed, part, given, likely):
    assert likely <= set(mark(BANK.problem(family, seed), {part: given}).mistakes)


def test_a_test_on_the_exam_route_has_questions_with_one_answer_and_no_steps():
    route = [family for family in BANK.families.values() if family.lesson <= LAST_EXAM_LESSON]
    hard = [family for family in spread(route, 10, Dice("mixed")) if family.hard]
    assert [len(family.parts(0)) for family in hard] == [1, 1]
