"""Lesson 2: the two expected costs, and where they cross."""

import numpy as np

from srmlib.core.costs import Costs
from srmlib.core.formatting import money
from srmlib.core.inputs import Floats
from srmlib.views.charts import crossing_lines
from srmlib.views.controls import Slider, cost_sliders
from srmlib.views.explorer import Cursor, Explorer, Scene, stop_text
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import ORANGE, PURPLE


def cost_lines() -> Explorer:
    """Set the costs and one claim's probability, and see whether a threshold picks the cheaper action."""
    alt = "The expected cost of flagging falls with p and that of passing rises; the lines cross at t*."
    costs = cost_sliders(1000, 3000, site_fp=[500, 2000, 3000], site_fn=[1000, 2000, 4000])
    p = Slider("This claim's probability p", 0.32, 0, 1, 0.01, site=[0.05, 0.15, 0.25, 0.5, 0.8])
    return Explorer(alt, _scene, Cursor("Your threshold"), **costs, p=p)


def _scene(stops: Floats, fp: float, fn: float, p: float) -> Scene:
    costs = Costs(fp=fp, fn=fn)
    flag, pass_ = round(costs.if_positive(p), 2), round(costs.if_negative(p), 2)
    claim = f"the claim with p = {stop_text(p)}"
    flagged = f"flags {claim}, {_judge('flagging', flag, 'Passing', pass_)}"
    passed = f"passes {claim}, {_judge('passing', pass_, 'Flagging', flag)}"
    readout = [f"A threshold of {stop_text(t)} {flagged if p >= t else passed}" for t in stops.tolist()]
    return Scene([crossing_lines(costs, p, cursor=True), _two_prices(costs, p, flag, pass_)], readout)


def _judge(action: str, cost: float, other: str, other_cost: float) -> str:
    verdict = f"{action} is cheaper" if cost < other_cost else f"you overpay by {money(cost - other_cost)}"
    verdict = "either action will do" if cost == other_cost else verdict
    return f"which costs {money(cost)} on average. {other} it would cost {money(other_cost)}, so {verdict}."


@chart
def _two_prices(stage: Stage, costs: Costs, p: float, flag: float, pass_: float) -> None:
    finding = (
        "both cost the same" if flag == pass_ else f"{'flagging' if flag < pass_ else 'passing'} is cheaper"
    )
    scale = Scale.covering("Expected cost", [costs.fp, costs.fn], money)
    stage.frame(
        f"At p = {stop_text(p)}, {finding}", Scale("", 0, 2, named=((0.5, "Pass"), (1.5, "Flag"))), scale
    )
    for x, cost, colour, chosen in (
        (0.5, pass_, PURPLE, p < stage.stops),
        (1.5, flag, ORANGE, p >= stage.stops),
    ):
        stage.ax.plot([x, x], [0, cost], color=colour, linewidth=50, solid_capstyle="butt")
        labels = np.where(chosen, f"Your rule: {money(cost)}", money(cost)).tolist()
        stage.text(x, cost + 0.025 * scale.high, labels, ha="center", weight="bold")
