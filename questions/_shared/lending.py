"""The terms of a loan."""

from srmlib.core.costs import Costs


def lending(interest: float, loss: float) -> Costs:
    """The costs on each dollar lent. A refusal is the positive decision, and costs nothing."""
    return Costs(fp=0, fn=loss, tn=-interest)


def miscounted_income(
    interest: float, loss: float, *, repaid: float, defaulted: float
) -> list[tuple[str, float]]:
    """The profits that come of treating the lender's own money as a gain, on these amounts lent."""
    earned, lost, recovered = interest * repaid, loss * defaulted, (1 - loss) * defaulted
    return [
        ("recovery-as-income", earned + recovered),
        ("recovery-as-income", earned + recovered - lost),
        ("principal-as-profit", repaid + earned - lost),
        ("principal-as-profit+recovery-as-income", repaid + earned + recovered),
    ]
