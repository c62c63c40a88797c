"""Still plots. Make one the last line of a cell to show it, or save its `.figure`."""

from srmlib.views.plots import expected_costs, loss, matrix, rates, reliability, roc

__all__ = ["expected_costs", "loss", "matrix", "rates", "reliability", "roc"]
