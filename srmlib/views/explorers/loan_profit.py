"""Lesson 8: nine models' profit and ranking, on the lender's own terms."""

from functools import partial

import numpy as np

from srmlib.core.formatting import fixed, probability
from srmlib.core.inputs import Flags, Floats
from srmlib.core.metrics import roc_auc
from srmlib.core.optimum import loss_curve
from srmlib.core.sweep import grid
from srmlib.credit.league import bad_loans
from srmlib.credit.lending import INTEREST, LOSS_GIVEN_DEFAULT, loan_costs
from srmlib.data.german_credit import R_MODELS, load_r_scores
from srmlib.views.charts import THRESHOLD_SCALE, reference_line
from srmlib.views.controls import Slider, dropdown
from srmlib.views.credit_plots import BACKGROUND_LINE
from srmlib.views.explorer import Cursor, Explorer, Scene, stop_text
from srmlib.views.stage import Scale, Stage, chart
from srmlib.views.style import BLUE, MUTED


def loan_profit() -> Explorer:
    """Choose a model, a threshold and the terms of the loans, and watch the profit and the ranking."""
    recorded = load_r_scores()
    bad, scores = bad_loans(recorded), recorded[list(R_MODELS)].to_numpy().T
    labels = [f"{name}  (AUC {fixed(roc_auc(bad, p), 3)})" for name, p in zip(R_MODELS, scores, strict=True)]
    return Explorer(
        "Nine recorded R models' profit against the threshold, and their ranking at one threshold.",
        partial(_scene, bad, recorded["amount"].to_numpy(), scores, labels),
        Cursor(start=0.2, stops=grid(0, 1, 0.025)),
        model=dropdown("Model", R_MODELS),
        interest=Slider("Interest on a good loan", INTEREST, 0.05, 1, 0.05, site=[0.1, 0.5]),
        loss=Slider("Loss given default", LOSS_GIVEN_DEFAULT, 0.1, 1, 0.05, site=[0.3, 0.6]),
    )


def _scene(
    bad: Flags,
    amount: Floats,
    scores: Floats,
    labels: list[str],
    stops: Floats,
    model: str,
    interest: float,
    loss: float,
) -> Scene:
    costs = loan_costs(amount, interest=interest, loss_given_default=loss)
    losses = [loss_curve(bad, p, costs, thresholds=stops) for p in scores]
    # Rounded so that models that make the same decisions tie exactly.
    profits = np.array([-curve.loss[::-1] for curve in losses]).round(6)
    ranks = 1 + (profits[None] > profits[:, None]).sum(axis=1)
    chosen = R_MODELS.index(model)
    ties = ((ranks == ranks[chosen]).sum(axis=0) > 1).tolist()
    baseline = f"Approving everyone earns {fixed(-costs.observed(bad, False).sum(), 0)}."
    readout = [
        f"At t = {stop_text(t)}, {model} refuses {refused} of {len(bad)} loans and earns {fixed(earned, 0)}, "
        f"which ranks {'joint ' * tied}{rank} of {len(scores)}. {baseline}"
        for t, refused, earned, rank, tied in zip(
            stops, losses[chosen].flagged[::-1], profits[chosen], ranks[chosen], ties, strict=True
        )
    ]
    break_even = loan_costs(interest=interest, loss_given_default=loss).threshold
    return Scene(
        [_profit_curves(profits, chosen, break_even), _ranking(profits, ranks, labels, chosen)], readout
    )


@chart
def _profit_curves(stage: Stage, profits: Floats, chosen: int, break_even: float) -> None:
    title = f"{R_MODELS[chosen]} earns most at t = {stop_text(stage.stops[profits[chosen].argmax()])}"
    stage.frame(title, THRESHOLD_SCALE, Scale.covering("Profit, in units of amount", profits))
    stage.ax.plot([0, 1], [0, 0], color=MUTED, linewidth=0.8, linestyle=":")
    stage.ax.plot(stage.stops, np.delete(profits, chosen, axis=0).T, **BACKGROUND_LINE)
    stage.ax.plot(stage.stops, profits[chosen], color=BLUE)
    reference_line(stage, break_even, f"t* = {probability(break_even)}")
    stage.cursor()
    stage.marker(stage.stops, profits[chosen], color=BLUE)


@chart
def _ranking(stage: Stage, profits: Floats, ranks: Floats, labels: list[str], chosen: int) -> None:
    stage.frame("The nine models' profits at your threshold")
    order = np.argsort(-profits, axis=0, kind="stable")
    heights = np.linspace(0.92, -0.08, len(order))
    for height, models in zip(heights, order, strict=True):
        names = [f"{ranks[model, stop]}. {labels[model]}" for stop, model in enumerate(models)]
        amounts = [fixed(profits[model, stop], 0) for stop, model in enumerate(models)]
        stage.text(0.05, height, names)
        stage.text(0.95, height, amounts, ha="right")
    stage.marker(0, heights[(order == chosen).argmax(axis=0)] + 0.02, marker=">", color=BLUE)
