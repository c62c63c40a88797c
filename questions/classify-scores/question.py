from srmlib.core.confusion import confusion
from srmlib.problems.dice import Dice
from srmlib.problems.family import Parameters, Solved
from srmlib.problems.parts import numeric, selection
from srmlib.problems.settings import Setting

from .._shared.believing import ranks_well
from .._shared.draws import draw_outcomes, draw_threshold, hundredths
from .._shared.solving import numbered, where


def draw(dice: Dice) -> Parameters | None:
    t = draw_threshold(dice)
    p = dice.sample([t, *(hundredths(dice, 3, 96) for _ in range(7))], 8)
    y = draw_outcomes(dice, p)
    varied = len(set(p)) == len(p) and 2 <= len(where(q >= t for q in p)) <= 6 and 2 <= sum(y) <= 6
    half_differs = any(min(t, 0.5) < q < max(t, 0.5) for q in p)
    return {"t": t, "p": p, "y": y} if varied and half_differs else None


def _or_miscounted(count: int, slips: dict[str, int]) -> list[tuple[str, int]]:
    """A count that is off by one may be no more than that, whichever mistake also gives it."""
    return [*slips.items(), *(("miscounted", near) for near in (count - 1, count + 1) if near >= 0)]


def solve(s: Setting, t: float, p: list[float], y: list[int]) -> Solved:
    labels, table = numbered(p), confusion(y, p, t)
    strict, half = confusion(y, p, t + 0.001), confusion(y, p, 0.5)
    positives, negatives = where(y), where(not event for event in y)
    return [
        selection(
            "flagged",
            "Classified positive",
            f"Determine which {s.cases} are classified as positive.",
            where(q >= t for q in p),
            labels,
            mistakes=[
                ("strict-inequality", where(q > t for q in p)),
                ("threshold-ignored", where(q >= 0.5 for q in p)),
                ("rule-reversed", where(q < t for q in p)),
                ("rule-reversed", where(q <= t for q in p)),
                ("outcome-for-decision", positives),
                ("true-positives-only", where(q >= t and event for q, event in zip(p, y, strict=True))),
            ],
        ),
        numeric(
            "count",
            "false_positives",
            "False positives",
            "Count the false positives.",
            table.fp,
            mistakes=_or_miscounted(
                table.fp,
                {
                    "errors-swapped": table.fn,
                    "strict-inequality": strict.fp,
                    "threshold-ignored": half.fp,
                    "correct-decisions-counted": table.flagged,
                    "both-errors-counted": table.fp + table.fn,
                },
            ),
            follows=" + ".join(f"('{label}' in flagged)" for label in negatives),
        ),
        numeric(
            "count",
            "false_negatives",
            "False negatives",
            "Count the false negatives.",
            table.fn,
            mistakes=_or_miscounted(
                table.fn,
                {
                    "errors-swapped": table.fp,
                    "strict-inequality": strict.fn,
                    "threshold-ignored": half.fn,
                    "correct-decisions-counted": table.fn + table.tn,
                    "both-errors-counted": table.fp + table.fn,
                },
            ),
            follows=" + ".join(f"('{label}' not in flagged)" for label in positives),
        ),
    ], {"labels": labels}


worth_dealing = ranks_well
