"""The cases under analysis, weighted to stand for the population that the rule will meet."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib.core.costs import CELLS, Costs
from srmlib.core.inputs import Counts, Flags, Floats, InputError, as_count, as_numbers
from srmlib.core.optimum import flagging_cost, priced_cases
from srmlib.core.ranking import sort_cases

COST_NAMES = {"fp": "a false alarm", "fn": "a miss", "tp": "flagging a positive", "tn": "passing a negative"}
MAX_COST = 1e18
#: With fewer cases than this of either outcome, no interval holds and no calibration check means much.
FEW_CASES = 20

_ROUNDING = 1e-9
_NEARLY_ALL = 0.8


@dataclass(frozen=True, eq=False)
class Cases:
    """Outcomes, scores and costs, from the likeliest positive down.

    With a target prevalence each negative and each positive counts `class_weights` times, so totals are for
    as many cases as these, drawn from the target population. `capacity` is in the same terms.
    """

    events: Flags
    scores: Floats
    costs: Costs
    probabilities: bool
    #: If a low score means a positive, `scores` holds this minus the user's: 1 on a scale of 0 to 1, else 0.
    mirror: int | None = None
    capacity: int | None = None
    prevalence: float | None = None

    def __len__(self) -> int:
        return len(self.scores)

    def __getitem__(self, rows: Any) -> "Cases":
        costs = {cell: np.asarray(c)[rows] if np.ndim(c) else c for cell, c in by_cell(self.costs).items()}
        return replace(self, events=self.events[rows], scores=self.scores[rows], costs=Costs(**costs))

    @cached_property
    def positives(self) -> int:
        """The number of positive rows."""
        return int(np.count_nonzero(self.events))

    @property
    def too_few(self) -> bool:
        """Whether either outcome has under `FEW_CASES` rows."""
        return min(self.positives, len(self) - self.positives) < FEW_CASES

    @property
    def base_rate(self) -> float:
        """The share of the rows that are positive."""
        return self.positives / len(self)

    @property
    def class_weights(self) -> tuple[float, float]:
        """How many times a negative row counts, and a positive one."""
        target = self.prevalence or self.base_rate
        return (1 - target) / (1 - self.base_rate), target / self.base_rate

    @cached_property
    def weighted_costs(self) -> Costs:
        """The costs that price decisions, with the weights built in."""
        costs, (down, up) = self.costs, self.class_weights
        if up == down:
            return costs
        return Costs(tp=costs.tp * up, fn=costs.fn * up, fp=costs.fp * down, tn=costs.tn * down)

    @cached_property
    def added(self) -> Floats:
        """What flagging each case adds to the loss."""
        return flagging_cost(self.events, self.weighted_costs)

    @cached_property
    def averages(self) -> dict[str, float]:
        """Each cost that is known only afterwards, averaged over the outcome that incurs it."""
        return {
            cell: float(np.mean(cost[self.events == (cell in ("tp", "fn"))]))
            for cell, cost in by_cell(self.costs).items()
            if np.ndim(cost) and telltale_rows(np.asarray(cost), self.events).any()
        }

    @cached_property
    def known_costs(self) -> Costs:
        """The costs as far as they are known when a case is decided. No decision may use any others."""
        try:
            check_costs(known := by_cell(self.costs) | self.averages)
        except InputError as error:
            raise InputError(f"A cost that is known only afterwards counts at its average. {error}") from None
        return Costs(**known) if self.averages else self.costs

    def turned(self, score: Any) -> Any:
        """The user's score as it is held here, or the other way about. Infinity stays as it is."""
        return _mirrored(score, self.mirror)

    def load(self, flagged: Flags) -> float:
        """How many cases of the target population these stand for."""
        caught = np.count_nonzero(flagged & self.events)
        return float(np.dot(self.class_weights, [np.count_nonzero(flagged) - caught, caught]))

    @property
    def room(self) -> float:
        """The greatest load that the cap allows."""
        return np.inf if self.capacity is None else self.capacity * (1 + _ROUNDING)

    def places(self, queue: Any = slice(None)) -> int | None:
        """How many cases fit under the cap, taken in the order of `queue` (by default, of score)."""
        if self.capacity is None:
            return None
        down, up = self.class_weights
        return int(np.searchsorted(np.where(self.events[queue], up, down).cumsum(), self.room, "right"))


def telltale_rows(cost: Floats, events: Flags) -> Flags:
    """The rows of an outcome that this cost gives away, by being zero (or a flat fee) on nearly all of them.

    >>> telltale_rows(np.array([0, 900, 0, 40]), np.array([False, True, False, True]))
    array([ True, False,  True, False])
    """
    for rows in (~events, events):
        usual = np.median(cost[rows]) if np.count_nonzero(rows) >= FEW_CASES else 0
        unusual_here, unusual_there = np.mean(cost[rows] != usual), np.mean(cost[~rows] != usual)
        if unusual_here <= 1 - _NEARLY_ALL + _ROUNDING and unusual_there > 2 * unusual_here:
            return rows
    return np.zeros_like(events)


def prepare(
    y: ArrayLike,
    score: ArrayLike,
    costs: Costs,
    *,
    positive: Any = None,
    capacity: int | None = None,
    prevalence: float | None = None,
    ranking_only: bool = False,
    low_is_positive: bool = False,
) -> Cases:
    """Check the inputs and put them in an order that does not depend on the order they came in."""
    events, scores = priced_cases(y, score, costs, positive)
    if events.all() or not events.any():
        absent = "negative" if events.any() else "positive"
        raise InputError(f"There are no {absent} cases. Choosing a threshold needs both outcomes.")
    capacity = None if capacity is None else min(as_count(capacity, "capacity"), len(scores))
    if prevalence is not None and (
        as_numbers(prevalence, "prevalence").ndim or not _ROUNDING <= prevalence <= 1 - _ROUNDING
    ):
        raise InputError(
            f"prevalence must be strictly between 0 and 1, such as 0.05 or 5%, not {prevalence}."
        )
    zero_to_one = bool(scores.min() >= 0 and scores.max() <= 1)
    mirror = int(zero_to_one) if low_is_positive else None
    scores = _mirrored(scores, mirror)
    check_costs(by_cell(costs))
    given = Cases(events, scores, costs, zero_to_one and not ranking_only, mirror, capacity, prevalence)
    if not costs.per_case:
        events, scores = sort_cases(events, scores)
        return replace(given, events=events, scores=scores)
    _ = given.known_costs.threshold  # refuses backward costs while a case's position is still the caller's
    return given[order_of(events, scores, costs)]


def order_of(events: Flags, scores: Floats, costs: Costs, *last_resorts: Floats) -> Counts:
    """The order of `sort_cases`, with remaining ties settled by cost."""
    varying = [np.asarray(cost) for cost in costs.columns.values() if np.ndim(cost)]
    return np.lexsort([*last_resorts, *varying, ~events, -scores])


def check_costs(costs: Mapping[str, Any]) -> None:
    """Refuse costs that leave nothing to decide, in words that suit a command or a form too."""
    for cell, cost in costs.items():
        if np.abs(np.asarray(cost, dtype=float)).max() > MAX_COST:
            raise InputError(f"{cell} is over {MAX_COST:g}. Give the costs in a larger unit.")
    for error, right in (("fp", "tn"), ("fn", "tp")):
        if np.all(costs[error] <= costs[right]):
            raise InputError(
                f"{COST_NAMES[error].capitalize()} never costs more than {COST_NAMES[right]}, so there is "
                "nothing to trade off. Check the signs: a gain is a negative cost."
            )


def by_cell(costs: Costs) -> dict[str, Any]:
    """The four costs by name."""
    return {cell: getattr(costs, cell) for cell in CELLS}


def _mirrored(score: Any, mirror: int | None) -> Any:
    if mirror is None:
        return score
    turned = np.round(1 - score, 15) if mirror else 0 - score  # 1 − 0.8 must be 0.2, or ties would move
    return np.where(np.isinf(score), score, turned)[()]
