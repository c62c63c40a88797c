"""Every problem family, and the fixed questions that are families at set parameters."""

from srmlib.core.inputs import InputError, as_count
from srmlib.problems.bank import (
    adjustments,
    decisions,
    loans,
    matrix,
    metrics,
    models,
    population,
    statements,
    threshold,
)
from srmlib.problems.family import Parameters
from srmlib.problems.model import Problem

_TOPICS = (decisions, threshold, models, matrix, population, statements, metrics, loans, adjustments)

FAMILIES = {family.id: family for topic in _TOPICS for family in topic.FAMILIES}

#: Each fixed question's family and parameters. All are about claims.
FIXED: dict[str, tuple[str, Parameters]] = {
    "cyu-1": ("threshold-decision", {"fp": 400, "fn": 1600, "p": 0.19}),
    "cyu-2": (
        "rates-from-counts",
        {"counts": {"tp": 30, "fp": 12, "fn": 10, "tn": 48}, "given": ["tp", "fp"]},
    ),
    "cyu-3": ("conditional-costs", {"fp": 500, "fn": 2000, "p": 0.3}),
    "cyu-4": ("rates-and-loss", {"fp": 300, "fn": 900, "counts": {"tp": 24, "fp": 10, "fn": 6, "tn": 60}}),
    "cyu-5": (
        "population-loss",
        {"fp": 200, "fn": 1000, "prevalence": 0.1, "sensitivity": 0.8, "specificity": 0.9},
    ),
}


def get(name: str, seed: int | None = None) -> Problem:
    """A fixed question by its id, or a family's variant for a seed (by default 0)."""
    if name in FIXED:
        family, parameters = FIXED[name]
        if seed is not None:
            raise InputError(f"{name} has fixed numbers. For fresh ones, give the seed to {family!r}.")
        return FAMILIES[family].at(name, "claims", parameters)
    if name not in FAMILIES:
        raise InputError(f"There is no problem {name!r}. The ids are: {', '.join([*FIXED, *FAMILIES])}.")
    return FAMILIES[name].variant(0 if seed is None else as_count(seed, "seed"))
