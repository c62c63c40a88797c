"""Which rule to recommend."""

from collections.abc import Mapping

import numpy as np

from srmlib.analysis.calibration import CalibrationCheck
from srmlib.analysis.cases import Cases
from srmlib.analysis.result import Choice, Rule
from srmlib.analysis.rules import Candidate

_STANDARD_ERRORS = 1.96


def choose(
    cases: Cases,
    rules: Mapping[str, Rule],
    candidates: Mapping[str, Candidate],
    check: CalibrationCheck | None,
) -> Choice:
    """Keep t* unless the file speaks against it; otherwise take the lowest honestly estimated loss.

    t* was not fitted to the outcomes, so it carries no sampling noise, and for calibrated scores no
    rule is better. A tuned cut has to earn its place.
    """
    plain = [rules[key] for key in ("nobody", "everyone") if rules[key].within_cap]
    baseline = min(plain, key=lambda rule: rule.loss.value)
    rival = baseline
    is_a_real_cut = 0 < candidates["best"].flagged.sum() < len(cases)
    if is_a_real_cut and rules["tuned"].loss.value < baseline.loss.value:
        rival = rules["tuned"]
    if check is None:
        return Choice(rival, baseline, "not_probabilities")
    theory = rules.get("capped", rules["cost"])
    if check.verdict == "miscalibrated":
        if theory.loss.value < rival.loss.value:
            return Choice(theory, baseline, "cheapest_despite_calibration")
        return Choice(rival, baseline, "miscalibrated")
    if check.verdict == "too_few":
        return Choice(theory, baseline, "too_few_to_tune")
    gain = theory.loss - rival.loss
    luck = _luck(cases, candidates[theory.key], candidates[rival.key])
    if gain.low > 0 and gain.value > _STANDARD_ERRORS * luck:
        return Choice(rival, baseline, "clearly_cheaper")
    return Choice(theory, baseline, "calibrated")


def _luck(cases: Cases, first: Candidate, second: Candidate) -> float:
    """The standard deviation of the gap between two rules' losses, if the scores are calibrated.

    The bootstrap cannot see a costly miss that did not happen. Where two rules differ on a few cases,
    all negative, it is sure that passing them is cheaper; the scores know better.
    """
    difference = first.flagged.astype(float) - second.flagged
    swing = difference * (cases.weighted_costs.extra_fp + cases.weighted_costs.extra_fn)
    return float(np.sqrt(np.sum(swing**2 * cases.scores * (1 - cases.scores))))
