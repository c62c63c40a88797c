"""The one analysis behind lesson 10 and `srmlib analyze`."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.analysis import rules, uncertainty
from srmlib.analysis.calibration import check_calibration
from srmlib.analysis.cases import Cases, prepare
from srmlib.analysis.choice import choose
from srmlib.analysis.progress import Meter, silent_meter, terminal_meter
from srmlib.analysis.result import Analysis, Rule
from srmlib.core.confusion import confusion
from srmlib.core.costs import Costs
from srmlib.core.inputs import as_count
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.core.sweep import sweep

_ROWS_WORTH_A_METER = 50_000


def analyze(
    y: ArrayLike,
    score: ArrayLike,
    costs: Costs,
    *,
    positive: Any = None,
    capacity: int | None = None,
    prevalence: float | None = None,
    ranking_only: bool = False,
    currency: str = "",
    seed: int = 0,
    progress: Meter = terminal_meter,
) -> Analysis:
    """Price every sensible rule on these cases, and recommend one.

    `capacity` is the most cases that can be flagged out of as many as these. `prevalence` is the share
    of positives where the rule will be used, if it differs. Scores in [0, 1] are taken to be
    probabilities unless `ranking_only` is set. The order of the cases makes no difference.

    >>> result = analyze([1, 0, 1, 0], [0.8, 0.6, 0.4, 0.2], Costs(fp=1, fn=3))
    >>> result.cost_threshold, result.best_threshold, result.best_loss, result.choice.rule.key
    (0.25, 0.4, 1.0, 'cost')
    """
    cases = prepare(y, score, costs, positive, capacity, prevalence)
    meter = progress if len(cases) >= _ROWS_WORTH_A_METER else silent_meter
    generator = np.random.default_rng(as_count(seed, "seed"))
    probabilities = not ranking_only and cases.scores[-1] >= 0 and cases.scores[0] <= 1

    best = rules.best_cut(cases).threshold
    candidates = rules.fixed_rules(cases, probabilities) | {"best": rules.cut_at(cases, best)}
    with meter("Testing tuned thresholds", rules.splits(cases)) as step:
        candidates["tuned"] = rules.Candidate(best, rules.cross_fitted(cases, generator, step))

    resampler, priced = uncertainty.loss_resampler(cases, generator), {}
    with meter("Pricing the rules", len(candidates)) as step:
        for key, candidate in candidates.items():
            priced[key] = _priced(key, candidate, cases, resampler)
            step(1)
    check = check_calibration(cases, generator) if probabilities else None
    return Analysis(
        cases=cases,
        rules=priced,
        choice=choose(cases, priced, candidates, check),
        calibration=check,
        auc=uncertainty.auc_interval(cases, roc_auc(cases.events, cases.scores), generator),
        average_precision=_average_precision(cases),
        best_threshold_range=uncertainty.threshold_interval(cases, seed, meter),
        prevalence=prevalence,
        currency=currency,
    )


def _priced(key: str, candidate: rules.Candidate, cases: Cases, resampler: uncertainty.Resampler) -> Rule:
    flagged, held_out = candidate.flagged, key == "tuned"
    return Rule(
        key=key,
        threshold=candidate.threshold,
        loss=resampler.total(cases.losses(flagged)),
        flagged=float(np.sum(cases.weights * flagged)),
        sensitivity=float(flagged[cases.events].mean()),
        within_cap=held_out or cases.fit_under_cap(flagged),
        table=None if held_out else confusion(cases.events, flagged, threshold=1),
    )


def _average_precision(cases: Cases) -> float:
    """Precision depends on prevalence, so at a target prevalence it is worked from the weighted counts."""
    if not cases.reweighted:
        return average_precision(cases.events, cases.scores)
    curve = sweep(cases.events, cases.scores)
    caught, alarms = cases.positive_weight * curve.tp[1:], cases.negative_weight * curve.fp[1:]
    return float(np.sum(np.diff(curve.tp) * caught / (caught + alarms)) / curve.positives)
