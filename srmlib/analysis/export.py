"""An analysis as standard JSON: no NaN and no infinity, and a reason beside every missing threshold."""

import math
from dataclasses import asdict
from typing import Any

from srmlib.analysis.calibration import CalibrationCheck
from srmlib.analysis.result import Analysis, Rule
from srmlib.analysis.rules import common_threshold
from srmlib.analysis.uncertainty import LEVEL, Estimate
from srmlib.analysis.wording import Wording
from srmlib.core.costs import CELLS

_NOT_A_NUMBER = {
    None: "varies by case",
    math.inf: "flag nobody",
    -math.inf: "flag everyone",
}


def as_dict(result: Analysis) -> dict[str, Any]:
    """The object that `srmlib analyze --json` prints."""
    choice, check, spread = result.choice, result.calibration, result.best_threshold_range
    words = Wording(result)
    cost_threshold = _threshold("cost_threshold", result.cost_threshold)
    if check is None:
        cost_threshold["cost_threshold_reason"] = "the scores are not probabilities"
    return {
        "rows": result.rows,
        "positives": result.positives,
        "target_prevalence": result.prevalence,
        "capacity": result.cases.capacity,
        "scores_are_probabilities": check is not None,
        "break_even_probability": _finite(common_threshold(result.cases.costs)),
        **cost_threshold,
        **_threshold("best_threshold", result.best_threshold),
        "best_threshold_range": _threshold("low", spread.low) | _threshold("high", spread.high),
        "best_loss": result.best_loss,
        "cross_fitted_loss": result.rules["tuned"].loss.value,
        "roc_auc": result.roc_auc,
        "roc_auc_interval": _interval(result.auc),
        "average_precision": result.average_precision,
        "interval_level": LEVEL,
        "calibration": check and _calibration(check),
        "rules": {key: _rule(rule, words.name(rule)) for key, rule in result.rules.items()},
        "recommendation": {
            "rule": choice.rule.key,
            **_threshold("threshold", choice.rule.threshold),
            "reason": choice.reason,
            "baseline": choice.baseline.key,
            "saving": (choice.baseline.loss - choice.rule.loss).value,
            "saving_interval": _interval(choice.baseline.loss - choice.rule.loss),
            "text": "\n\n".join(words.paragraphs("recommendation")),
            "cautions": words.paragraphs("cautions"),
        },
    }


def _finite(value: float | None) -> float | None:
    return value if value is not None and math.isfinite(value) else None


def _threshold(name: str, value: float | None) -> dict[str, Any]:
    return {name: _finite(value), f"{name}_reason": _NOT_A_NUMBER.get(value)}


def _interval(estimate: Estimate) -> list[float]:
    return [estimate.low, estimate.high]


def _calibration(check: CalibrationCheck) -> dict[str, Any]:
    columns = {name: values.tolist() for name, values in asdict(check.groups).items()}
    groups = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
    return asdict(check) | {"groups": groups}


def _rule(rule: Rule, name: str) -> dict[str, Any]:
    return {
        "name": name,
        **_threshold("threshold", rule.threshold),
        "loss": rule.loss.value,
        "loss_interval": None if rule.key == "best" else _interval(rule.loss),
        "optimistic": rule.key == "best",
        "flagged": rule.flagged,
        "sensitivity": rule.sensitivity,
        "within_capacity": rule.within_cap,
        "confusion": rule.table and {cell: getattr(rule.table, cell) for cell in CELLS},
    }
