"""Made-up worlds whose true probabilities are known, so that any advice can be priced exactly."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit, logit, ndtr, ndtri

import srmlib as srm
from srmlib.core.inputs import Flags, Floats

#: Each prevalence, with two break-even probabilities.
STAKES = [(0.3, 0.2), (0.3, 0.5), (0.05, 0.04), (0.05, 0.125), (0.01, 0.01), (0.01, 0.04)]

#: Scores from the true log-odds z, the same as a standard normal u, and the prevalence.
SCORES: dict[str, dict[str, Callable[[Floats, Floats, float], Floats]]] = {
    "calibrated": {"true": lambda z, u, rate: expit(z)},
    "linear in the logit": {
        "class-weighted": lambda z, u, rate: expit(z - logit(rate)),
        "too low": lambda z, u, rate: expit(z - 1),
        "overconfident": lambda z, u, rate: expit(2 * z - logit(rate)),
        "timid": lambda z, u, rate: expit((z + logit(rate)) / 2),
    },
    "not linear": {
        "square root": lambda z, u, rate: np.sqrt(expit(z)),
        "squeezed": lambda z, u, rate: 0.25 + 0.5 * expit(z),
        "kinked": lambda z, u, rate: expit(z + 1.5 * np.maximum(u, 0)),
        "percentile": lambda z, u, rate: ndtr(u),
    },
    "not probabilities": {
        "points": lambda z, u, rate: 600 + 40 * z,
        "skewed": lambda z, u, rate: 10 * np.exp(z),
        "0 to 11": lambda z, u, rate: (5.5 + 2 * u).round().clip(0, 11),
    },
    "noise": {"noise": lambda z, u, rate: expit(z + 0.7 * u)},  # in a world with no spread
}
_POPULATION = 20_000


@dataclass(frozen=True)
class World:
    """Log-odds with this `spread`, normal unless `lumpy`. A review's fee is 1, whatever it finds."""

    kind: str
    name: str
    prevalence: float
    break_even: float
    per_case: bool = False
    spread: float = 1.5
    #: Most cases are alike and a few are far riskier, so the log-odds are not normal.
    lumpy: bool = False

    def sample(self, rows: int, number: int) -> tuple[Flags, Floats, srm.Costs]:
        """Outcomes, scores and costs, with both outcomes present. The same every time."""
        generator = np.random.default_rng([number, rows, crc32(repr(self).encode())])
        while True:
            p, score, costs = self._cases(*generator.normal(size=(2, rows)))
            y = generator.random(rows) < p
            if 0 < y.sum() < rows:
                return y, score, costs

    @cached_property
    def population(self) -> tuple[Floats, Floats, srm.Costs]:
        """True probabilities, scores and costs, spread evenly over the world."""
        steps = np.arange(_POPULATION) + 0.5
        return self._cases(ndtri(steps / _POPULATION), ndtri(steps * (5**0.5 - 1) / 2 % 1))

    def loss(self, flagged: Flags) -> float:
        """The true loss per case of flagging these members of the population."""
        p, _, costs = self.population
        return float(np.where(flagged, 1, p * costs.fn).mean())

    def excess(self, flagged: Flags) -> float:
        """The percentage of loss above the best that these scores allow."""
        return 100 * (self.loss(flagged) / self._least - 1)

    @cached_property
    def _least(self) -> float:
        p, score, costs = self.population
        group = np.unique(score, return_inverse=True)[1]
        return self.loss(costs.decide((np.bincount(group, p) / np.bincount(group))[group]))

    @cached_property
    def _centre(self) -> float:
        z = self._risk(ndtri((np.arange(2000) + 0.5) / 2000))
        return float(brentq(lambda centre: expit(centre + z).mean() - self.prevalence, -20, 20))

    def _risk(self, u: Floats) -> Floats:
        return self.spread * (u / 3 + 2 * expit(5 * (u - 1.2)) if self.lumpy else u)

    def _cases(self, u: Floats, size: Floats) -> tuple[Floats, Floats, srm.Costs]:
        z = self._centre + self._risk(u)
        miss = (np.exp(size - 0.5) if self.per_case else 1) / self.break_even
        return expit(z), SCORES[self.kind][self.name](z, u, self.prevalence), srm.Costs(fp=1, tp=1, fn=miss)


def worlds(kind: str, **settings: object) -> list[World]:
    """Every world with scores of this kind."""
    return [World(kind, name, *stakes, **settings) for name in SCORES[kind] for stakes in STAKES]
