from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric
from srmlib.problems.settings import Setting

from .._shared.causes import with_causes
from .._shared.draws import all_different, draw_costs


def draw(dice: Dice) -> Parameters | None:
    shares = dice.pick(
        [
            [50, 25, 15, 10],
            [60, 20, 15, 5],
            [40, 30, 20, 10],
            [50, 30, 15, 5],
            [55, 20, 15, 10],
            [45, 30, 20, 5],
        ]
    )
    chances = [dice.between(1, 2), dice.between(3, 5), dice.between(6, 9), dice.between(11, 17)]
    groups = [[share / 100, chance / 20] for share, chance in zip(shares, chances, strict=True)]
    costs = draw_costs(dice, misses_dearer=True)
    threshold = Costs(**costs).threshold
    if not groups[0][1] < threshold < groups[2][1] or not all_different(threshold, *(p for _, p in groups)):
        return None
    prevalence = round(sum(share * p for share, p in groups), 4)
    return costs | {"groups": dice.sample(groups, 4), "prevalence": prevalence}


def solve(s: Setting, fp: int, fn: int, groups: list[list[float]], prevalence: float) -> Solved:
    def cost(cutoff: float, alarm: float = fp, miss: float = fn, *, weighted: bool = True) -> float:
        return sum(
            (share if weighted else 1) * (alarm * (1 - p) if p >= cutoff else miss * p) for share, p in groups
        )

    threshold = Costs(fp=fp, fn=fn).threshold
    errors, extra = cost(0.5, 1, 1), cost(0.5) - cost(threshold)
    unweighted_errors, unweighted_extra = (
        cost(0.5, 1, 1, weighted=False),
        cost(0.5, weighted=False) - cost(threshold, weighted=False),
    )
    error_rate = numeric(
        "proportion",
        "error_rate",
        "Bayes error rate",
        f"Calculate the Bayes error rate: the share of all {s.cases} that the Bayes classifier gets wrong.",
        errors,
        mistakes={
            "accuracy-for-error-rate": 1 - errors,
            "bayes-with-costs": cost(threshold, 1, 1),
            "prevalence-for-error-rate": prevalence,
        },
    )
    error_slips = [
        ("groups-unweighted", unweighted_errors / 4),
        ("groups-unweighted", unweighted_errors),
        ("one-error-in-error-rate", cost(0.5, 1, 0)),
        ("one-error-in-error-rate", cost(0.5, 0, 1)),
        ("prevalence-for-error-rate", 1 - prevalence),
        ("bayes-at-random", sum(2 * share * p * (1 - p) for share, p in groups)),
    ]
    extra_cost = numeric(
        "money",
        "extra_cost",
        "Extra cost",
        f"Calculate how much higher the expected cost per {s.case} is with the Bayes classifier than with"
        " the classifier that minimizes expected cost.",
        extra,
        mistakes=[
            ("total-for-saving", cost(0.5)),
            ("total-for-saving", cost(threshold)),
            ("saving-sign", -extra),
        ],
    )
    swapped = cost(0.5, fn, fp) - cost(1 - threshold, fn, fp)
    extra_slips = [
        ("groups-unweighted", unweighted_extra),
        ("groups-unweighted", unweighted_extra / 4),
        ("one-side-of-saving", cost(0.5, 0, fn) - cost(threshold, 0, fn)),
        ("one-side-of-saving", cost(threshold, fp, 0) - cost(0.5, fp, 0)),
        ("costs-swapped", swapped),
        ("costs-swapped", cost(0.5, fn, fp) - cost(threshold, fn, fp)),
        ("costs-swapped", cost(threshold, fn, fp) - cost(0.5, fn, fp)),
        ("costs-swapped", cost(0.5) - cost(1 - threshold)),
        ("cost-ratio", cost(0.5) - cost(fp / fn)),
        ("bayes-with-costs", 0),
        *(("group-misplaced", cost(0.5) - cost(p)) for _, p in groups if p < 0.5),
    ]
    working = {
        "threshold": threshold,
        "bayes_cost": cost(0.5),
        "least_cost": cost(threshold),
        "more_errors": cost(threshold, 1, 1),
    }
    return [with_causes(error_rate, error_slips), with_causes(extra_cost, extra_slips)], working
