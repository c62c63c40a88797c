"""Turn scores into probabilities, changing them only as far as the outcomes warrant.

There are three accounts of the scores: they are right as stated; the log-odds are a nearly straight line in
the score; or in its rank. Each line is a logistic regression with cautious priors. The accounts are
averaged, each weighted by its probability once the outcomes are seen. benchmarks/advice.py measures this.
"""

from dataclasses import dataclass
from statistics import NormalDist
from typing import Any

import numpy as np

from srmlib.core.inputs import Floats

_PRIOR = {"as stated": 0.5, "by score": 0.38, "by rank": 0.12}
#: Scores that are at least this likely to be right are left exactly as they are.
_LEAVE_ALONE = 0.7
# Prior standard deviations, in log-odds: of a line's level, of its slope, and of each bend in it.
_LEVEL, _SLOPE, _BEND = 2.0, 0.55, 0.15
#: Where a line may bend, in standard deviations of rank from the middle case.
_KNOTS = np.arange(-2, 3.1, 0.5)
#: A middling model's log-odds rise this much for a standard deviation of its score.
_USUAL_SLOPE = 1.1
_NEVER_CERTAIN = 1e-6


@dataclass(frozen=True, eq=False)
class Curve:
    """The probability that each of some rising scores stands for, with straight lines between them."""

    scores: Floats
    chances: Floats

    def probability(self, score: Any) -> Any:
        """What a score stands for."""
        return np.interp(score, self.scores, self.chances)

    def cut(self, probability: Any) -> Any:
        """The score that stands for a probability: −inf if every score is above it, and inf if none is."""
        return np.interp(probability, self.chances, self.scores, left=-np.inf, right=np.inf)


AS_STATED = Curve(np.array([0.0, 1.0]), np.array([0.0, 1.0]))


def recalibrate(scores: Floats, cases: Floats, positives: Floats, *, probabilities: bool) -> Curve:
    """The curve for rising scores, from how many cases and positives have each.

    >>> scores, cases = np.array([0.2, 0.6]), np.array([500, 500])
    >>> recalibrate(scores, cases, np.array([104, 290]), probabilities=True) is AS_STATED
    True
    >>> recalibrate(scores, cases, np.array([25, 150]), probabilities=True).chances.round(2)
    array([0.05, 0.3 ])
    """
    scores, positives, cases = (column[cases > 0] for column in (scores, positives, cases))
    rank = np.vectorize(NormalDist().inv_cdf)((cases.cumsum() - cases / 2) / cases.sum())
    bends = _BEND * (np.abs(rank[:, None] - _KNOTS) - np.abs(0.5 - _KNOTS))
    middle = _logit((positives.sum() + 0.5) / (cases.sum() + 1)) - 0.5

    def line(guess: Floats, x: Floats) -> tuple[float, Floats]:
        terms = np.column_stack([np.full(len(x), _LEVEL), _SLOPE * x, bends])
        return _regression(guess, terms, cases, positives)

    fits = {"by rank": line(middle + _USUAL_SLOPE * rank, rank)}
    if probabilities:
        stated = _logit(scores.clip(_NEVER_CERTAIN, 1 - _NEVER_CERTAIN))
        fits["by score"] = line(stated, stated - np.average(stated, weights=cases))
        fits["as stated"] = _log_likelihood(stated, cases, positives), stated
    else:
        x = scores / (np.abs(scores).max() or 1)
        x -= np.average(x, weights=cases)
        x /= np.sqrt(np.average(x**2, weights=cases)) or 1
        fits["by score"] = line(middle + _USUAL_SLOPE * x, x)
    support = np.array([evidence + np.log(_PRIOR[account]) for account, (evidence, _) in fits.items()])
    weights = np.exp(support - np.logaddexp.reduce(support))
    if probabilities and weights[-1] >= _LEAVE_ALONE:
        return AS_STATED
    log_odds = weights @ np.array([fitted for _, fitted in fits.values()])
    return Curve(scores, _never_falling(_logistic(log_odds), cases))


def _regression(guess: Floats, terms: Floats, cases: Floats, positives: Floats) -> tuple[float, Floats]:
    """Fit log-odds = guess + terms @ b, with b standard normal beforehand, by Newton's method.

    Gives the log of the evidence for this form (Laplace's approximation), and the fitted log-odds.
    """

    def height(b: Floats) -> float:
        return _log_likelihood(guess + terms @ b, cases, positives) - float(b @ b) / 2

    b = np.zeros(terms.shape[1])
    reached = height(b)
    for _ in range(100):
        p = _logistic(guess + terms @ b)
        slope = terms.T @ (positives - cases * p) - b
        curvature = (terms.T * (cases * p * (1 - p))) @ terms + np.eye(len(b))
        step = np.linalg.solve(curvature, slope)
        if slope @ step < 1e-4:
            break
        while (higher := height(b + step)) < reached:
            step /= 2
        b, reached = b + step, higher
    return reached - np.linalg.slogdet(curvature)[1] / 2, guess + terms @ b


def _never_falling(values: Floats, weights: Floats) -> Floats:
    """Pool neighbours that are out of order, so that a higher score never stands for a lower probability."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in zip(values.tolist(), weights.tolist(), strict=True):
        size = 1
        while pools and pools[-1][0] > value:
            other, its_weight, its_size = pools.pop()
            value = (value * weight + other * its_weight) / (weight + its_weight)
            weight, size = weight + its_weight, size + its_size
        pools.append((value, weight, size))
    return np.repeat([value for value, _, _ in pools], [size for _, _, size in pools])


def _log_likelihood(log_odds: Floats, cases: Floats, positives: Floats) -> float:
    return float(positives @ log_odds - cases @ np.logaddexp(0, log_odds))


def _logit(p: Any) -> Any:
    return np.log(p / (1 - p))


def _logistic(log_odds: Floats) -> Floats:
    return (1 + np.tanh(log_odds / 2)) / 2
