import tomllib
from pathlib import Path

from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric

from .._shared.causes import with_causes

STORIES = tomllib.loads(Path(__file__).with_name("stories.toml").read_text("utf-8"))["story"]


def draw(dice: Dice) -> Parameters | None:
    numbers = {
        "story": dice.between(0, len(STORIES) - 1),
        "hours": dice.between(2, 6),
        "wage": 10 * dice.between(5, 9),
        "fee": 20 * dice.between(2, 7),
        "apology": 25 * dice.between(2, 6),
        "amount": 200 * dice.between(8, 25),
        "recovered": dice.pick([0.1, 0.15, 0.2, 0.25, 0.3, 0.4]),
        "volume": 1000 * dice.between(8, 40),
        "license_fee": 5000 * dice.between(8, 30),
        "prevalence": dice.between(3, 9) / 100,
        "auc": dice.between(76, 89) / 100,
    }
    review = numbers["hours"] * numbers["wage"] + numbers["fee"]
    return numbers if 0.12 < review / (numbers["amount"] * (1 - numbers["recovered"])) < 0.35 else None


def solve(
    story: int,
    hours: int,
    wage: int,
    fee: int,
    apology: int,
    amount: int,
    recovered: float,
    volume: int,
    license_fee: int,
    prevalence: float,
) -> Solved:
    review, lost = hours * wage + fee, amount * (1 - recovered)

    def extras(review: float = review, apology: float = apology, lost: float = lost) -> tuple[float, float]:
        return review + apology, lost - review

    def cutoff(alarm: float, miss: float) -> float:
        return alarm / (alarm + miss)

    alarm, miss = extras()
    misread = [
        ("apology-left-out", extras(apology=0)),
        ("recovery-ignored", extras(lost=amount)),
        ("recovery-for-loss", extras(lost=amount * recovered)),
        ("review-cost-incomplete", extras(review=hours * wage)),
        ("review-cost-incomplete", extras(review=wage + fee)),
        ("fixed-cost-counted", extras(review=review + license_fee / volume)),
    ]
    part = numeric(
        "proportion",
        "cutoff",
        "Cutoff",
        "Calculate the cutoff that minimizes the expected total cost.",
        cutoff(alarm, miss),
        mistakes=[
            ("review-free-when-right", cutoff(alarm, lost)),
            ("apology-for-all", alarm / lost),
            ("costs-swapped", cutoff(miss, alarm)),
            ("cost-ratio", alarm / miss),
            ("costs-ignored", 0.5),
            *((name, cutoff(*pair)) for name, pair in misread),
        ],
    )
    others = [
        ("prevalence-in-cutoff", cutoff(alarm * (1 - prevalence), miss * prevalence)),
        ("prevalence-in-cutoff", prevalence),
        ("review-left-out", cutoff(apology, lost)),
        ("review-left-out", cutoff(apology, miss)),
        ("review-free-when-right+recovery-ignored", cutoff(alarm, amount)),
        ("review-free-when-right+apology-left-out", cutoff(review, lost)),
        ("review-free-when-right+recovery-for-loss", cutoff(alarm, amount * recovered)),
        ("review-free-when-right+fixed-cost-counted", cutoff(alarm + license_fee / volume, lost)),
        ("review-free-when-right+costs-swapped", cutoff(lost, alarm)),
        ("apology-left-out+recovery-ignored", review / amount),
        ("apology-for-all+recovery-ignored", alarm / amount),
    ]
    return [with_causes(part, others)], {"w": STORIES[story], "review": review, "lost": lost}
