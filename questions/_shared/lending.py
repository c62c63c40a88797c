"""The terms of a loan."""

from srmlib.core.costs import Costs


def lending(interest: float, loss: float) -> Costs:
    """The costs on each dollar lent. A refusal is the positive decision, and costs nothing."""
    return Costs(fp=0, fn=loss, tn=-interest)
