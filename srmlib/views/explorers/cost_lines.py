"""Lesson 2: the two expected costs, and where they cross."""

import numpy as np

from srmlib.core.costs import Costs
from srmlib.core.formatting import money
from srmlib.core.inputs import Floats
from srmlib.views.charts import crossing_lines
from srmlib.views.explorer import Cursor, Explorer, Scene, cost_sliders, slider, stop_text
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import ORANGE, PURPLE


def cost_lines() -> Explorer:
    """Set the costs and one claim's probability, and see whether a threshold picks the cheaper action."""
    alt = "The expected cost of flagging falls with p and that of passing rises; the lines cross at t*."
    p = slider("This claim's probability p", 0.32, 0, 1, 0.01)
    return Explorer(alt, _scene, Cursor("Your threshold"), **cost_sliders(1000, 3000), p=p)


def _scene(stops: Floats, fp: int, fn: int, p: float) -> Scene:
    costs, p = Costs(fp=fp, fn=fn), round(p, 10)
    flag, pass_ = costs.if_positive(p), costs.if_negative(p)
    prices = f"Flagging costs {money(flag)} on average and passing {money(pass_)}"
    endings = {}
    for flagged, overpaid in ((True, flag - pass_), (False, pass_ - flag)):
        judgement = f"you overpay by {money(overpaid)}" if overpaid > 0 else "that is the cheaper action"
        judgement = "either action will do" if overpaid == 0 else judgement
        endings[flagged] = (
            f"{'flags' if flagged else 'passes'} the claim with p = {stop_text(p)}. {prices}: {judgement}."
        )
    readout = [f"A threshold of {stop_text(t)} {endings[p >= t]}" for t in stops.tolist()]
    return Scene([crossing_lines(costs, p, cursor=True), _two_prices(costs, p)], readout)


@chart
def _two_prices(stage: Stage, costs: Costs, p: float) -> None:
    flag, pass_ = costs.if_positive(p), costs.if_negative(p)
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
