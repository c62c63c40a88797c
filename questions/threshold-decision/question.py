from srmlib.core.costs import Costs
from srmlib.problems.family import Solved
from srmlib.problems.settings import Setting

from .._shared.draws import draw_costs_and_case
from .._shared.solving import decision_part, threshold_part, unless_right

draw = draw_costs_and_case


def solve(s: Setting, fp: int, fn: int, p: float) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    from_this_case = Costs(fp=costs.if_positive(p), fn=costs.if_negative(p)).threshold
    more = {
        "probability-for-threshold": unless_right(p, costs.threshold),
        "expected-costs-in-threshold": unless_right(from_this_case, 0.5),
    }
    return [threshold_part(costs, more.items()), decision_part(s, costs, p)], {}
