"""What a loan earns. Bad is the positive class, so to flag a loan is to refuse it."""

from typing import Any

from numpy.typing import ArrayLike

from srmlib.core.confusion import confusion
from srmlib.core.costs import Costs
from srmlib.core.inputs import as_numbers, index_of
from srmlib.core.sweep import grid

INTEREST = 0.3
LOSS_GIVEN_DEFAULT = 1.0

#: The thresholds that the study tried.
GRID = grid(0.1, 0.8, 0.025)


def loan_costs(
    amount: Any = 1, *, interest: float = INTEREST, loss_given_default: float = LOSS_GIVEN_DEFAULT
) -> Costs:
    """Approving a good loan earns interest, and approving a bad one loses money. A refusal earns 0.

    >>> loan_costs(1000)
    Costs(fp=0, fn=1000.0, tp=0, tn=-300.0)
    >>> round(loan_costs().threshold, 4)
    0.2308
    """
    numbers = as_numbers(amount, "amount")
    if numbers.ndim and index_of(amount) is None:  # a Series keeps its index, to be checked against others
        amount = numbers
    return Costs(fp=0, fn=loss_given_default * amount, tn=-interest * amount)


def profit(bad: ArrayLike, p: ArrayLike, threshold: float, costs: Costs) -> float:
    """What the approved loans earn when those with p >= threshold are refused.

    >>> profit([False, True, True], [0.1, 0.2, 0.6], 0.5, loan_costs(1000))
    -700.0
    """
    return 0 - confusion(bad, p, threshold).loss(costs)  # not unary minus, which would print a zero as -0.0
