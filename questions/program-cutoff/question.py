from srmlib.core.costs import Costs
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric


def draw(dice: Dice) -> Parameters | None:
    place, loss = 50 * dice.between(3, 18), 1000 * dice.between(8, 25)
    prevented = dice.between(3, 9) / 20
    worthwhile = 0.05 <= place / (prevented * loss) <= 0.35
    return {"place": place, "prevented": prevented, "loss": loss} if worthwhile else None


def solve(place: int, prevented: float, loss: int) -> Solved:
    avoided = round(prevented * loss)
    costs = Costs(tp=place + loss - avoided, fp=place, fn=loss)
    true_positive = numeric(
        "money",
        "true_positive",
        "Cost of a true positive",
        "Calculate the expected total cost of an enrolled patient who would otherwise have been readmitted.",
        place + loss - avoided,
        decimals=0,
        mistakes={
            "place-left-out": loss - avoided,
            "always-works": place,
            "prevented-for-remaining": place + avoided,
        },
    )
    extra_miss = numeric(
        "money",
        "extra_miss",
        "Extra cost of a miss",
        "For a patient who is heading for readmission, calculate how much more it costs, on average, not to "
        "enroll them than to enroll them.",
        avoided - place,
        decimals=0,
        follows=f"{loss} - true_positive",
        mistakes={
            "place-left-out": avoided,
            "always-works": loss - place,
            "prevented-for-remaining": loss - avoided - place,
            "full-for-extra": loss,
        },
    )
    cutoff = numeric(
        "proportion",
        "cutoff",
        "Cutoff",
        "Calculate the cutoff that minimizes the hospital's expected cost.",
        costs.threshold,
        follows=f"{place} / ({place} + extra_miss)",
        mistakes={
            "place-left-out": place / (place + avoided),
            "always-works": place / loss,
            "prevented-for-remaining": place / (loss - avoided),
            "full-for-extra": place / (place + loss),
            "cost-ratio": place / (avoided - place),
        },
    )
    return [true_positive, extra_miss, cutoff], {}
