"""How much `analyze`'s advice loses above the best possible, in percent, beside other ways to choose."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy.optimize import isotonic_regression

import srmlib as srm
from benchmarks.measuring import Row
from benchmarks.worlds import SCORES, World, worlds
from srmlib.analysis.bands import Bands
from srmlib.analysis.cases import prepare
from srmlib.analysis.policy import policy_for
from srmlib.core.inputs import Flags, Floats

SIZES = (100, 300, 1000, 10_000)
KINDS = [kind for kind in SCORES if kind != "noise"]
#: Each setting's worlds, the kinds of score tried in it, and the samples behind each figure.
SETTINGS = {
    "One cost for all": ({}, KINDS, 480),
    "Per-case costs": ({"per_case": True}, KINDS, 144),
    "A weak model": ({"spread": 0.8}, KINDS, 144),
    "A few high risks": ({"lumpy": True}, KINDS, 144),
    "A useless model": ({"spread": 0}, ["noise"], 144),
}
COLUMNS = ["Setting", "Scores", "Way to choose", *(f"{size:,} rows" for size in SIZES)]

#: From a sample's outcomes, scores and costs, the decisions for a population's scores and costs.
Way = Callable[[Flags, Floats, srm.Costs, Floats, srm.Costs], Flags]


def advice(y: Flags, score: Floats, costs: srm.Costs, new: Floats, new_costs: srm.Costs) -> Flags:
    """The rule that `analyze` fits, without its intervals."""
    cases = prepare(y, score, costs)
    return new >= policy_for(cases, Bands(cases, np.zeros(len(y), dtype=int)).curve()).cuts(new_costs)


def always_t_star(y: Flags, score: Floats, costs: srm.Costs, new: Floats, new_costs: srm.Costs) -> Flags:
    return new >= new_costs.threshold


def best_observed(y: Flags, score: Floats, costs: srm.Costs, new: Floats, new_costs: srm.Costs) -> Flags:
    return new >= srm.best_threshold(y, score, costs).threshold


def isotonic(y: Flags, score: Floats, costs: srm.Costs, new: Floats, new_costs: srm.Costs) -> Flags:
    distinct, group, size = np.unique(score, return_inverse=True, return_counts=True)
    fitted = isotonic_regression(np.bincount(group, y) / size, weights=size).x
    return np.interp(new, distinct, fitted) >= new_costs.threshold


WAYS: dict[str, Way] = {
    "`analyze`": advice,
    "Always t\\*": always_t_star,
    "Best observed": best_observed,
    "Isotonic, then t\\*": isotonic,
}


def excess(way: Way, some: list[World], size: int, samples: int) -> float:
    """The mean over these worlds, which share the samples equally."""
    draws = [(world, number) for world in some for number in range(samples // len(some))]
    return float(np.mean([w.excess(way(*w.sample(size, n), *w.population[1:])) for w, n in draws]))


def rows() -> Iterator[Row]:
    for setting, (traits, kinds, samples) in SETTINGS.items():
        for kind in kinds:
            some = worlds(kind, **traits)
            for name, way in WAYS.items():
                if way is not always_t_star or kind != "not probabilities":
                    yield [
                        setting,
                        kind,
                        name,
                        *(f"{excess(way, some, size, samples):.1f}" for size in SIZES),
                    ]
