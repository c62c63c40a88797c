"""Every problem family, and the fixed questions that are families at set parameters."""

from srmlib.core.inputs import InputError, as_count
from srmlib.problems.bank import threshold
from srmlib.problems.model import Problem

FAMILIES = {family.id: family for topic in (threshold,) for family in topic.FAMILIES}

FIXED = {
    "cyu-1": ("threshold-decision", {"fp": 400, "fn": 1600, "p": 0.19}),
}


def get(name: str, seed: int | None = None) -> Problem:
    """A fixed question by its id, or a family's variant for a seed (by default 0)."""
    if name in FIXED:
        family, parameters = FIXED[name]
        if seed is not None:
            raise InputError(f"{name} has fixed numbers. For fresh ones, give the seed to {family!r}.")
        return FAMILIES[family].at(name, parameters)
    if name not in FAMILIES:
        raise InputError(f"There is no problem {name!r}. The ids are: {', '.join([*FIXED, *FAMILIES])}.")
    return FAMILIES[name].variant(as_count(seed or 0, "seed"))
