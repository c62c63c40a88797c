"""Still plots. Make one the last line of a cell to show it, or save its `.figure`."""

from srmlib.views.credit_plots import four_panels, rankings
from srmlib.views.luck_plots import resamples, split_profits
from srmlib.views.plots import expected_costs, loss, matrix, rates, reliability, roc
from srmlib.views.ranking_plots import compare_roc, precision_recall

__all__ = [
    "compare_roc",
    "expected_costs",
    "four_panels",
    "loss",
    "matrix",
    "precision_recall",
    "rankings",
    "rates",
    "reliability",
    "resamples",
    "roc",
    "split_profits",
]
