"""A confusion matrix as software prints it, and the ways to misread one."""

from srmlib.core.confusion import Confusion
from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters

from .draws import all_different, draw_costs, worth_using
from .solving import SlipList, loss_slips


def draw_printout(dice: Dice) -> Parameters | None:
    """Costs and counts. One time in four the positive class is printed first, which is not the default."""
    cases = dice.pick([400, 500, 800, 1000, 2000])
    positives = 5 * dice.between(cases // 60, cases // 16)
    tp, tn = positives * dice.between(55, 88) // 100, (cases - positives) * dice.between(72, 94) // 100
    counts, costs = {"tp": tp, "fp": cases - positives - tn, "fn": positives - tp, "tn": tn}, draw_costs(dice)
    useful = worth_using(
        Confusion(**counts).loss(Costs(**costs)), Costs(**costs), positives, cases - positives
    )
    if not useful or not all_different(*counts.values()):
        return None
    return costs | {"counts": counts, "event_first": dice.between(1, 4) == 1}


def mispriced(table: Confusion, costs: Costs) -> SlipList:
    """Wrong total losses. Exchanging the two errors' counts is the same as exchanging their costs."""
    exchanged = costs.fp * table.fn + costs.fn * table.fp
    return [
        ("matrix-transposed", exchanged),
        ("classes-exchanged", exchanged),
        *loss_slips(table, costs),
        ("every-positive-charged", costs.fp * table.fp + costs.fn * (table.tp + table.fn)),
        ("caught-for-missed", costs.fp * table.fp + costs.fn * table.tp),
        ("diagonal-priced", costs.fp * table.tn + costs.fn * table.tp),
        ("diagonal-priced", costs.fp * table.tp + costs.fn * table.tn),
        ("rate-for-count", costs.fp * table.fpr + costs.fn * table.fnr),
    ]
