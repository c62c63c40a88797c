from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric

from .._shared.causes import with_causes

#: The firm, its customer, how one leaves, and the incentive. Seeds depend on the order.
STORIES = [
    ["A life insurer", "policyholder", "lapse", "premium credit"],
    ["A home insurer", "homeowner", "switch insurers", "renewal discount"],
    ["A credit card issuer", "cardholder", "close the account", "statement credit"],
    ["An internet provider", "subscriber", "cancel", "bill credit"],
    ["A chain of gyms", "member", "quit", "discount on dues"],
]


def draw(dice: Dice) -> Parameters | None:
    call, credit, value = 5 * dice.between(2, 8), 10 * dice.between(4, 15), 100 * dice.between(6, 20)
    success = dice.pick([0.2, 0.25, 0.3, 0.35, 0.4, 0.6])
    if call >= credit or not 0.12 < (call + credit) / (success * value) < 0.55:
        return None
    return {
        "story": dice.between(0, len(STORIES) - 1),
        "call": call,
        "credit": credit,
        "value": value,
        "success": success,
    }


def solve(story: int, call: int, credit: int, value: int, success: float) -> Solved:
    alarm, kept = call + credit, value - credit

    def cutoff(gain: float, alarm: float = alarm) -> float:
        """From the net gain on someone who would have left, and the loss on someone who would not."""
        return alarm / (alarm + gain)

    gain = success * kept - call
    part = numeric(
        "proportion",
        "cutoff",
        "Cutoff",
        "Calculate the probability above which making the call increases expected profit.",
        cutoff(gain),
        mistakes=[
            ("always-works", cutoff(kept - call)),
            ("prevented-for-remaining", cutoff((1 - success) * kept - call)),
            ("incentive-for-all", alarm / (success * value)),
            ("incentive-for-saved-only", cutoff(gain, call)),
            ("incentive-for-stayers-only", cutoff(success * value - call)),
            ("call-free-when-needed", cutoff(success * kept)),
            ("costs-swapped", 1 - cutoff(gain)),
        ],
    )
    others = [
        ("call-left-out", cutoff(success * kept, credit)),
        ("incentive-left-out", call / (success * value)),
        ("cost-ratio", alarm / gain),
        ("costs-ignored", 0.5),
        ("offer-free-when-needed", cutoff(success * value)),
        ("call-free-when-needed", cutoff(success * (kept - call))),
        ("full-for-extra", cutoff(value)),
        ("call-free-when-wasted", cutoff(gain, credit)),
        ("incentive-for-all", alarm / (success * kept)),
        ("prevented-for-remaining+incentive-for-all", alarm / ((1 - success) * value)),
        ("always-works+incentive-left-out", call / value),
    ]
    firm, person, leave, offer = STORIES[story]
    return [with_causes(part, others)], {
        "firm": firm,
        "person": person,
        "leave": leave,
        "offer": offer,
        "gain": gain,
    }
