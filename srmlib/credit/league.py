"""The study's figure and table, for any table of scores.

A table of scores has one row for each loan: `outcome` (Good or Bad), `amount`, and a column of P(Bad)
for each model.
"""

import pandas as pd

from srmlib.core.confusion import confusion
from srmlib.core.inputs import Flags, InputError, as_outcomes
from srmlib.core.metrics import average_precision, roc_auc
from srmlib.core.optimum import best_threshold, loss_curve
from srmlib.core.sweep import sweep
from srmlib.credit.lending import GRID, loan_costs

FACTS = ("outcome", "amount")
RATES = ("accuracy", "sensitivity", "specificity")


def model_names(scores: pd.DataFrame) -> list[str]:
    """The columns that hold a model's scores."""
    names = [column for column in scores.columns if column not in FACTS]
    if not names or not set(FACTS) <= set(scores.columns):
        raise InputError(
            f"scores has the columns {list(scores.columns)}. "
            "It needs outcome, amount, and a column of P(Bad) for at least one model."
        )
    return names


def bad_loans(loans: pd.DataFrame) -> Flags:
    """True for each loan that went bad."""
    return as_outcomes(loans["outcome"], positive="Bad")


def curves(scores: pd.DataFrame, model: str) -> pd.DataFrame:
    """One model's accuracy, sensitivity, specificity and profit at each threshold of the grid."""
    if model not in (names := model_names(scores)):
        raise InputError(f"There is no model called {model!r}. Choose from {', '.join(names)}.")
    bad, costs = bad_loans(scores), loan_costs(scores["amount"])
    counts = sweep(bad, scores[model], thresholds=GRID)
    columns = {rate: getattr(counts, rate) for rate in RATES}
    columns["profit"] = -loss_curve(bad, scores[model], costs, thresholds=GRID).loss
    return pd.DataFrame(columns, index=pd.Index(counts.thresholds, name="threshold")).sort_index()


def league_table(scores: pd.DataFrame) -> pd.DataFrame:
    """Each model at its most profitable grid point (the lowest, if several tie), best model first."""
    names = model_names(scores)
    bad, costs = bad_loans(scores), loan_costs(scores["amount"])
    rows = {}
    for name in names:
        p = scores[name]
        best = best_threshold(bad, p, costs, thresholds=GRID)
        counts = confusion(bad, p, best.threshold)
        rows[name] = {rate: getattr(counts, rate) for rate in RATES} | {
            "profit": -best.loss,
            "auc": roc_auc(bad, p),
            "threshold": best.threshold,
            "average_precision": average_precision(bad, p),
        }
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.sort_values("profit", ascending=False, kind="stable")
