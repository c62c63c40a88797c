"""An analysis as standard JSON: no NaN and no infinity, and a reason beside every missing threshold."""

import math
from dataclasses import asdict
from typing import Any

from srmlib.analysis.findings import Findings, Rule
from srmlib.analysis.policy import common_threshold
from srmlib.analysis.uncertainty import LEVEL
from srmlib.analysis.wording import Wording
from srmlib.core.bootstrap import Interval
from srmlib.core.costs import CELLS

_NOT_A_NUMBER = {None: "varies by case", math.inf: "flag nobody", -math.inf: "flag everyone"}


def as_dict(result: Findings) -> dict[str, Any]:
    """The object that `srmlib analyze --json` prints."""
    cases, check, spread = result.cases, result.calibration, result.best_threshold_range
    cost_threshold, calibration = _threshold("cost_threshold", result.cost_threshold), None
    if check is None:
        cost_threshold["cost_threshold_reason"] = "the scores are not probabilities"
        reason = "not_probabilities"
    else:
        groups = {name: values.tolist() for name, values in asdict(check.groups).items()}
        rows = [dict(zip(groups, row, strict=True)) for row in zip(*groups.values(), strict=True)]
        calibration = asdict(check) | {"groups": rows}
        reason = (
            "miscalibrated" if result.recalibrated else "too_few_to_tune" if cases.too_few else "calibrated"
        )
    words, savings, uncapped = Wording(result), result.savings, result.uncapped
    cap_cost = result.resampler.saving(uncapped.judged, result.advice.judged) if uncapped else None
    return {
        "rows": result.rows,
        "positives": result.positives,
        "target_prevalence": cases.prevalence,
        "capacity": cases.capacity,
        "low_is_positive": cases.mirror is not None,
        "scores_are_probabilities": check is not None,
        "costs_known_afterwards": cases.averages,
        "notes": result.source.notes if result.source else [],
        "break_even_probability": common_threshold(cases.known_costs),
        **cost_threshold,
        **_threshold("best_threshold", result.best_threshold),
        "best_threshold_range": _threshold("low", spread.low) | _threshold("high", spread.high),
        "best_loss": result.best_loss,
        "cross_fitted_loss": result.rules["tuned"].loss.estimate,
        **_estimate("roc_auc", result.auc),
        "average_precision": result.average_precision,
        "interval_level": LEVEL,
        "calibration": calibration,
        "rules": {key: _rule(rule, words.name(rule)) for key, rule in result.rules.items()},
        "models": [_model(model, result.score_name) for model in result.models],
        "recommendation": {
            "rule": result.advice.key,
            **_threshold("threshold", result.advice.threshold),
            "least_saving": result.policy.least_saving,
            "reason": reason,
            "baseline": result.baseline.key,
            **_estimate("saving", savings[result.baseline.key]),
            **_estimate("saving_over_current", savings.get("current")),
            **_estimate("cap_cost", cap_cost),
            "text": "\n\n".join(words.paragraphs("action") + words.paragraphs("grounds")),
            "cautions": words.paragraphs("cautions"),
        },
    }


def _threshold(name: str, value: float | None) -> dict[str, Any]:
    return {name: None if value in _NOT_A_NUMBER else value, f"{name}_reason": _NOT_A_NUMBER.get(value)}


def _estimate(name: str, interval: Interval | None) -> dict[str, Any]:
    ends = [interval.low, interval.high] if interval and not math.isnan(interval.low) else None
    return {name: interval and interval.estimate, f"{name}_interval": ends}


def _rule(rule: Rule, name: str) -> dict[str, Any]:
    return {
        "name": name,
        **_threshold("threshold", rule.threshold),
        **_estimate("loss", rule.loss),
        **({"loss_interval": None} if rule.key == "best" else {}),
        "optimistic": rule.key == "best",
        "flagged": rule.flagged,
        "sensitivity": rule.table.sensitivity,
        "within_capacity": rule.within_cap,
        "confusion": {cell: getattr(rule.table, cell) for cell in CELLS},
    }


def _model(model: Findings, chosen: str) -> dict[str, Any]:
    fields = {"score": model.score_name, "recommended": model.score_name == chosen, **model.figures}
    for name, gap in model.gaps.items():
        fields |= _estimate(f"{name}_difference", gap)
    return fields | _threshold("threshold", model.advice.threshold)
