"""The cases under analysis, weighted to stand for the population that the rule will meet."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.costs import CELLS, Costs
from srmlib.core.inputs import Flags, Floats, InputError, as_count, as_probabilities
from srmlib.core.optimum import priced_cases

MAX_COST = 1e18
_ROUNDING = 1e-9


@dataclass(frozen=True, eq=False)
class Cases:
    """Outcomes, scores and costs, from the highest score to the lowest.

    With a target prevalence each positive counts `positive_weight` times and each negative
    `negative_weight` times, so totals are for as many cases as these, drawn from the target population.
    `capacity` is in the same terms.
    """

    events: Flags
    scores: Floats
    costs: Costs
    capacity: int | None = None
    positive_weight: float = 1.0
    negative_weight: float = 1.0

    def __len__(self) -> int:
        return len(self.scores)

    @property
    def reweighted(self) -> bool:
        """Whether the target prevalence differs from that of the cases."""
        return self.positive_weight != self.negative_weight

    @property
    def prevalence(self) -> float:
        """The share of positives in the target population."""
        return float(self.events.mean()) * self.positive_weight

    @cached_property
    def weights(self) -> Floats:
        """How many cases of the target population each case stands for."""
        return np.where(self.events, self.positive_weight, self.negative_weight)

    @cached_property
    def weighted_costs(self) -> Costs:
        """The costs with the weights built in. Their t* is the cut to use on the scores as they stand."""
        if not self.reweighted:
            return self.costs
        costs, up, down = self.costs, self.positive_weight, self.negative_weight
        return Costs(tp=costs.tp * up, fn=costs.fn * up, fp=costs.fp * down, tn=costs.tn * down)

    def losses(self, flagged: ArrayLike) -> Floats:
        """Each case's loss. `flagged` may be the share of several trials in which it was flagged."""
        passing = self.weighted_costs.observed(self.events, False)
        flagging = self.weighted_costs.observed(self.events, True)
        share = np.asarray(flagged, dtype=float)
        return share * flagging + (1 - share) * passing

    def places(self, queue: Any = slice(None)) -> int | None:
        """How many cases fit under the cap, taken in the order of `queue` (by default, of score)."""
        if self.capacity is None:
            return None
        return int(np.searchsorted(np.cumsum(self.weights[queue]), self.capacity * (1 + _ROUNDING), "right"))

    def fit_under_cap(self, flagged: Flags) -> bool:
        """Whether the cap leaves room for all of these."""
        return self.capacity is None or self.places(flagged) == int(np.count_nonzero(flagged))

    def take(self, rows: Any) -> Self:
        """Some of the cases, with their share of the cap."""
        costs = {cell: getattr(self.costs, cell) for cell in CELLS}
        share = self.weights[rows].sum() / self.weights.sum()
        return replace(
            self,
            events=self.events[rows],
            scores=self.scores[rows],
            costs=Costs(**{cell: np.asarray(v)[rows] if np.ndim(v) else v for cell, v in costs.items()}),
            capacity=None if self.capacity is None else round(self.capacity * share),
        )


def prepare(
    y: ArrayLike,
    score: ArrayLike,
    costs: Costs,
    positive: Any,
    capacity: int | None,
    prevalence: float | None,
) -> Cases:
    """Check the inputs and put them in an order that does not depend on the order they came in."""
    events, scores = priced_cases(y, score, costs, positive)
    if events.all() or not events.any():
        absent = "negative" if events.any() else "positive"
        raise InputError(f"There are no {absent} cases. Choosing a threshold needs both outcomes.")
    _check_costs(costs)
    capacity = None if capacity is None else min(as_count(capacity, "capacity"), len(scores))
    cases = Cases(events, scores, costs, capacity)
    if prevalence is not None:
        if as_probabilities(prevalence, "prevalence").ndim or not _ROUNDING <= prevalence <= 1 - _ROUNDING:
            raise InputError(f"prevalence must be one number strictly between 0 and 1, but is {prevalence}.")
        here = float(events.mean())
        cases = replace(
            cases, positive_weight=prevalence / here, negative_weight=(1 - prevalence) / (1 - here)
        )
    tie_breakers = [np.asarray(cost) for cost in costs.columns.values() if np.ndim(cost)]
    return cases.take(np.lexsort([*tie_breakers, events, -scores]))


def _check_costs(costs: Costs) -> None:
    for name, cost in costs.columns.items():
        if np.abs(np.asarray(cost, dtype=float)).max() > MAX_COST:
            raise InputError(f"{name.capitalize()} is over {MAX_COST:g}. Give the costs in a larger unit.")
    for error, right, extra in (("fp", "tn", costs.extra_fp), ("fn", "tp", costs.extra_fn)):
        if np.all(extra <= 0):
            raise InputError(
                f"In no case does the error {error} cost more than the right decision {right}, so there is "
                "nothing to trade off. Check the signs: a gain is a negative cost."
            )
    _ = costs.threshold  # refuses a case with backward costs while its position is still the caller's
