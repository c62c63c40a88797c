from srmlib.core.calibration import correct_base_rate
from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

from .._shared.draws import all_different, draw_costs, hundredths
from .._shared.solving import decision_of, decision_part, threshold_part


def draw(dice: Dice) -> Parameters | None:
    costs, score = draw_costs(dice, misses_dearer=True), hundredths(dice, 40, 90, 5)
    rates = {
        "sample_rate": dice.pick([0.2, 0.25, 0.3, 0.35, 0.4]),
        "true_rate": dice.pick([0.02, 0.04, 0.05, 0.08, 0.1]),
    }
    clear = abs(correct_base_rate(score, **rates) - Costs(**costs).threshold) > 0.005
    # Even odds, or odds that cancel, would let a step be skipped unnoticed.
    every_step_counts = all_different(score, rates["sample_rate"], 0.5)
    return costs | rates | {"score": score} if clear and every_step_counts else None


def solve(s: Setting, fp: int, fn: int, sample_rate: float, true_rate: float, score: float) -> Solved:
    costs = Costs(fp=fp, fn=fn)
    p = correct_base_rate(score, sample_rate=sample_rate, true_rate=true_rate)
    odds, model_odds = p / (1 - p), score / (1 - score)
    rate_ratio = true_rate / sample_rate
    misled = costs.decide(score) != costs.decide(p)
    slips = {"oversampling-ignored": decision_of(costs.decide(score))} if misled else {}
    return [
        numeric(
            "proportion",
            "probability",
            "Corrected probability",
            f"Calculate this {s.case}'s probability of {s.event}, corrected to the population.",
            p,
            mistakes={
                "oversampling-ignored": score,
                "correction-inverted": correct_base_rate(score, sample_rate=true_rate, true_rate=sample_rate),
                "sample-odds-left-out": correct_base_rate(score, sample_rate=0.5, true_rate=true_rate),
                "odds-as-probability": odds,
                "rates-for-odds": model_odds * rate_ratio / (1 + model_odds * rate_ratio),
                "probability-scaled": score * rate_ratio,
                "odds-factor-on-probability": score * odds / model_odds,
            },
        ),
        threshold_part(costs),
        decision_part(s, costs, p, p_from="probability", slips=slips),
    ], {"odds": odds}


def suits(s: Setting, fp: int, fn: int, true_rate: float) -> bool:
    return s.allows(fp, fn, true_rate)
