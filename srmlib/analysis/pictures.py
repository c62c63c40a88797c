"""The plots and the explorer for an analysis. None of them grows with the number of cases."""

import math
from functools import partial

import numpy as np
from matplotlib.ticker import MaxNLocator

from srmlib.analysis import charts as own_charts
from srmlib.analysis.result import Analysis
from srmlib.analysis.wording import Wording, rough, score_text, short_cut
from srmlib.core.formatting import fixed, money, number
from srmlib.core.inputs import Floats, InputError
from srmlib.core.optimum import loss_curve
from srmlib.core.sweep import Sweep
from srmlib.views import charts
from srmlib.views.explorer import Cursor, Explorer, Scene
from srmlib.views.picture import Picture
from srmlib.views.stage import Panel, Scale
from srmlib.views.style import PANEL_SIZE

_EVEN_STOPS, _QUANTILE_STOPS = 100, 100
_VERDICTS = {
    "consistent": "The scores pass the calibration check",
    "close": "The scores are close to calibrated",
    "miscalibrated": "The scores are not calibrated",
    "too_few": "Too few cases to judge calibration",
}


def explorer(result: Analysis) -> Explorer:
    """The loss, the matrix, the rates and the ROC curve, under a threshold that can be dragged."""
    stops = _stops(result)
    start = result.choice.rule.threshold
    start = result.best_threshold if start is None else start
    start = float(np.clip(start, stops[0], stops[-1]))
    alt = "The loss, confusion matrix, rates and ROC curve of these cases at one threshold."
    cursor = Cursor(start=short_cut(start, result.cases.scores), stops=stops)
    return Explorer(alt, partial(_scene, result), cursor)


def loss(result: Analysis) -> Picture:
    """The loss per case against the threshold."""
    stops = _stops(result)
    panel = _loss_panel(result, stops, _losses(result, stops), cursor=False)
    return Picture([panel], f"Loss per case against the threshold. {_loss_title(result)}.")


def calibration(result: Analysis) -> Picture:
    """The reliability diagram, and the check in words."""
    if result.calibration is None:
        raise InputError("These scores are not probabilities, so there is no calibration to check.")
    (finding,) = Wording(result).paragraphs("calibration")
    return Picture(_calibration_panels(result), f"Reliability diagram. {finding}", caption=finding)


def quality(result: Analysis) -> Picture:
    """The ROC curve and, for probabilities, the reliability diagram."""
    counts = _counts(result, _stops(result))
    panels = [charts.roc_curve(_roc_title(result), counts), *_calibration_panels(result)]
    verdict = f" {_VERDICTS[result.calibration.verdict]}." if result.calibration else ""
    return Picture(panels, f"{_roc_title(result)}.{verdict}", size=PANEL_SIZE)


def matrices(result: Analysis) -> Picture:
    """The confusion matrices of 0.5, t* and the best observed threshold."""
    words, panels, told = Wording(result), [], []
    for rule in result.rules.values():
        if (table := rule.table) and rule.key not in ("nobody", "everyone"):
            panels.append(charts.single_matrix(table, f"{words.name(rule)}: {table.fn:,} missed"))
            told.append(
                f"{words.name(rule)}: TP {table.tp:,}, FP {table.fp:,}, FN {table.fn:,}, TN {table.tn:,}."
            )
    return Picture(panels, " ".join(["Confusion matrices.", *told]), size=PANEL_SIZE)


def uncertainty(result: Analysis) -> Picture:
    """What each rule costs beyond the recommended one, and the best threshold in each resample."""
    words, chosen, spread = Wording(result), result.choice.rule, result.best_threshold_range
    others = [r for r in result.rules.values() if r is not chosen and r.within_cap and r.key != "best"]
    gaps = {words.name(rule): rule.loss - chosen.loss for rule in others}
    ends = {name: np.array([gap.low, gap.value, gap.high]) / result.rows for name, gap in gaps.items()}
    clear = sum(gap.low > 0 for gap in gaps.values())
    verdict = f"{clear} of {len(gaps)} other rules clearly cost{'s' if clear == 1 else ''} more"
    top = "nobody" if math.isinf(spread.high) else rough(spread.high)
    wander = (
        "The best is to flag nobody"
        if math.isinf(spread.low)
        else f"95% of best cuts: {rough(spread.low)} to {top}"
    )
    panels = [
        own_charts.extra_losses(verdict, ends, partial(_money_tick, result.currency)),
        own_charts.resampled_thresholds(
            wander,
            spread.samples,
            _axis(result, "Best threshold in a resample"),
            _references(result),
        ),
    ]
    alt = f"Against the recommended rule, {verdict}. The best threshold in resamples: {wander}."
    return Picture(panels, alt)


def _scene(result: Analysis, stops: Floats) -> Scene:
    words, cases = Wording(result), result.cases
    counts, totals = _counts(result, stops), _losses(result, stops)
    flagged = cases.positive_weight * counts.tp + cases.negative_weight * counts.fp
    places = cases.places()
    target = " at the target prevalence" if cases.reweighted else ""
    readout = [
        f"At t = {score_text(t)}, {words.share(load)} of cases are flagged{target}"
        f"{', which is over the cap' if places is not None and rows > places else ''}. "
        f"The loss is {words.amount(total)}, or {words.per_case(total)} a case."
        for t, load, rows, total in zip(stops.tolist(), flagged, counts.flagged, totals, strict=True)
    ]
    axis = _axis(result)
    panels = [
        _loss_panel(result, stops, totals, cursor=True),
        charts.confusion_matrix(counts, title="Every row lands in one of four cells"),
        charts.rates_against_threshold(stops, counts.sensitivity, counts.specificity, x=axis, cursor=True),
        charts.roc_curve(_roc_title(result), counts, counts),
    ]
    return Scene(panels, readout)


def _axis(result: Analysis, label: str = "Threshold t") -> Scale:
    """Round ends that take in every score and t*."""
    low, high = float(result.cases.scores[-1]), float(result.cases.scores[0])
    if result.calibration:
        low, high = 0, max(high, min(result.cost_threshold or 0, 1))
    if low == high:
        high = low + max(1, abs(low))
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(low, high)
    return Scale(
        label, min(low, float(f"{ticks[0]:.12g}")), max(high, float(f"{ticks[-1]:.12g}")), _score_tick
    )


def _stops(result: Analysis) -> Floats:
    """Evenly spaced thresholds, more where the positives are, and each rule's own."""
    axis, cases = _axis(result), result.cases
    even = [float(f"{t:.12g}") for t in np.linspace(axis.low, axis.high, _EVEN_STOPS + 1)]
    positives = cases.scores[cases.events]
    sampled = positives[np.linspace(0, len(positives) - 1, _QUANTILE_STOPS).astype(int)]
    own = [r.threshold for r in result.rules.values() if r.threshold and axis.low <= r.threshold <= axis.high]
    return np.unique([*even, *(short_cut(t, cases.scores) for t in [*set(sampled.tolist()), *own])])


def _counts(result: Analysis, stops: Floats) -> Sweep:
    return charts.sweep_at(result.cases.events, result.cases.scores, stops)


def _losses(result: Analysis, stops: Floats) -> Floats:
    cases = result.cases
    return loss_curve(cases.events, cases.scores, cases.weighted_costs, thresholds=stops).loss[::-1]


def _references(result: Analysis) -> dict[str, float]:
    star = result.cost_threshold
    name, threshold = ("best", result.best_threshold) if star is None else ("t*", star)
    return {f"{name} = {Wording(result).cut(threshold)}": threshold} if math.isfinite(threshold) else {}


def _loss_title(result: Analysis) -> str:
    best = result.best_threshold
    where = "flagging nobody" if math.isinf(best) else f"at t = {Wording(result).cut(best)}"
    return f"{'Least loss' if result.cases.capacity is None else 'Best under the cap'} here: {where}"


def _loss_panel(result: Analysis, stops: Floats, totals: Floats, *, cursor: bool) -> Panel:
    return charts.loss_against_threshold(
        _loss_title(result),
        stops,
        totals / result.rows,
        label="Loss per case",
        show=partial(_money_tick, result.currency),
        references=_references(result),
        x=_axis(result),
        cursor=cursor,
    )


def _calibration_panels(result: Analysis) -> list[Panel]:
    check = result.calibration
    return [own_charts.calibration_groups(_VERDICTS[check.verdict], check.groups)] if check else []


def _roc_title(result: Analysis) -> str:
    return f"The area under the ROC curve is {fixed(result.roc_auc, 3)}"


def _money_tick(currency: str, value: float) -> str:
    return money(value, currency, 4 if abs(value) < 0.1 else 2)


def _score_tick(value: float) -> str:
    return number(value, 8)
