"""The one analysis behind lesson 10, the form and `srmlib analyze`."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.analysis.bands import Bands
from srmlib.analysis.cases import order_of, prepare
from srmlib.analysis.findings import Findings
from srmlib.analysis.result import Analysis
from srmlib.analysis.rules import examine, priced
from srmlib.analysis.uncertainty import LEVEL
from srmlib.core.costs import Costs
from srmlib.core.inputs import Counts, InputError, as_count, as_numbers, as_outcomes
from srmlib.progress_bar import progress_bar

_INFLUENCES = {"roc_auc": Bands.auc_influence, "average_precision": Bands.precision_influence}


def analyze(
    y: ArrayLike,
    score: ArrayLike | Mapping[str, ArrayLike],
    costs: Costs,
    *,
    positive: Any = None,
    threshold: float | None = None,
    capacity: int | None = None,
    prevalence: float | None = None,
    ranking_only: bool = False,
    low_is_positive: bool = False,
    currency: str = "",
    seed: int = 0,
) -> Analysis:
    """Recalibrate the scores as far as these cases warrant, apply t*, and price that against other rules.

    `score` is a column, or a dict of columns by name to compare several models. The first is advised on
    unless another is clearly cheaper, and `threshold` is the cut on it that is in use today. `capacity` is
    the most cases that can be flagged out of as many as these. `prevalence` is the share of positives where
    the rule will be used, if it differs. Scores in [0, 1] are taken to be probabilities unless
    `ranking_only` is set. The order of the cases makes no difference.

    >>> result = analyze([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], Costs(fp=1, fn=3))
    >>> result.cost_threshold, result.best_threshold, result.best_loss
    (0.25, 0.4, 1.0)
    """
    scores: dict[str, Any] = dict(score) if isinstance(score, Mapping) else {"": score}
    if not scores:
        raise InputError("There is no score to analyze. Give at least one.")
    settings: dict[str, Any] = {"positive": positive, "capacity": capacity, "prevalence": prevalence}
    settings |= {"ranking_only": ranking_only, "low_is_positive": low_is_positive}
    found = [
        examine(prepare(y, column, costs, **settings), as_count(seed, "seed"), name)
        for name, column in progress_bar(scores.items(), label="Pricing the rules")
    ]
    first = chosen = found[0]
    today = None if threshold is None else first.cases.scores >= _cut_in_use(first, threshold)
    if len(found) > 1:
        places = _places(found, as_outcomes(y, positive), scores, costs)
        models = _compared(found, places)
        cheapest = int(np.argmin([model.advice.loss.estimate for model in models]))
        pick = cheapest if models[0].gaps["loss"].low > 0 else 0
        chosen = replace(found[pick], models=models)
        today = None if today is None else today[np.argsort(places[pick])]
    rules = chosen.rules
    if today is not None:
        rules = {"current": priced("current", threshold, today, chosen.resampler)} | rules
    return Analysis(**vars(replace(chosen, rules=rules, currency=currency)))


def _cut_in_use(found: Findings, threshold: Any) -> float:
    if as_numbers(threshold, "threshold").ndim:
        raise InputError("threshold must be one number: the cut on the score that is in use today.")
    if found.cases.probabilities and not 0 <= threshold <= 1:
        raise InputError(f"threshold is {threshold:g}, but the scores run from 0 to 1. Write 50% as 0.5.")
    return float(found.cases.turned(float(threshold)))


def _places(found: list[Findings], events: Any, scores: dict[str, Any], costs: Costs) -> list[Counts]:
    """For each model, where in its own order it holds each case of the first model's."""
    turned = [one.cases.turned(np.asarray(scores[one.score_name], dtype=float)) for one in found]
    orders = [order_of(events, column, costs, *turned) for column in turned]
    return [np.argsort(order)[orders[0]] for order in orders]


def _compared(found: list[Findings], places: list[Counts]) -> tuple[Findings, ...]:
    """Each model against the cheapest, on the same resamples.

    The cheapest of many is cheapest partly by luck, so the intervals widen with their number (Bonferroni).
    """
    level = 1 - (1 - LEVEL) / (len(found) - 1)
    base, base_place = min(zip(found, places, strict=True), key=lambda pair: pair[0].advice.loss.estimate)
    resampler, models = found[0].resampler, []
    for one, place in zip(found, places, strict=True):
        gaps = {"loss": resampler.saving(base.advice.judged[base_place], one.advice.judged[place], level)}
        for name, influence in _INFLUENCES.items():
            moves = influence(one.bands)[place] - influence(base.bands)[base_place]
            gaps[name] = resampler.around(
                one.figures[name] - base.figures[name], moves, np.zeros((2, 1)), level
            )
        models.append(replace(one, gaps=gaps))
    return tuple(models)
