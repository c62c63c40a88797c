"""Wrong choices for when the named mistakes run out. They must look as likely as the answer does."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from srmlib.core.formatting import fixed
from srmlib.problems.dice import Dice
from srmlib.problems.marking import mark_part
from srmlib.problems.model import NOTHING_SELECTED, Part, Value
from srmlib.problems.reading import selection_of

_TRIES = 6
_SIMPLE_DENOMINATOR = 20


def size(value: Value) -> float:
    """A number, or how many items a selection has."""
    if isinstance(value, str):
        return 0 if value == NOTHING_SELECTED else value.count(",") + 1
    return value


def roundness(part: Part, value: Value) -> int:
    """How many zeros end a value as it is shown."""
    digits = part.show(value).replace(",", "").replace(".", "")
    return len(digits) - len(digits.rstrip("0"))


def plausible(part: Part, value: Value) -> bool:
    """Whether a value could be taken for the answer: a proportion in range, or a number of the right sign."""
    if part.kind == "number":
        return float(value) * float(part.answer) > 0
    return part.kind != "proportion" or 0 < round(float(value), part.decimals) <= 1


def fillers(part: Part, named: list[Value], dice: Dice) -> list[Value]:
    """Values on both sides of the answer, best first, that are wrong and are no named mistake."""
    candidates = _selections(part, named, dice) if part.options else _numbers(part, named, dice)
    marks = (mark_part(part, text) for text in dict.fromkeys(map(part.show, candidates)))
    return [m.value for m in marks if m.status == "wrong" and not m.mistakes and m.value is not None]


def _selections(part: Part, named: list[Value], dice: Dice) -> Iterator[Value]:
    """Variations on every choice alike, so that the answer is not the one that the rest resemble."""
    for _ in range(4 * _TRIES):
        chosen = set(str(dice.pick([part.answer, *named])).split(", "))
        changed = dice.sample(part.options, dice.between(1, 3))
        yield selection_of(chosen.symmetric_difference(changed), part.options)


def _numbers(part: Part, named: list[Value], dice: Dice) -> Iterator[Value]:
    """Numbers near the answer and as round as it is, and then finer ones in case those are too few."""
    # Whole units of the last decimal place keep the draws the same on every machine.
    scale = 10**part.decimals
    answer, *others = (_units(part, value) for value in [part.answer, *named])
    reach = abs(answer) * 3 // 4
    if part.kind == "proportion":
        reach = min(reach, scale // 3)
    elif min(answer, *others) <= 0:  # a profit may be near zero, or on either side of it
        reach = max(reach, min(abs(other - answer) for other in others))
    low, high = (
        answer - reach,
        min(answer + reach, scale - 1) if part.kind == "proportion" else answer + reach,
    )
    steps = [digit * 10**power for power in range(len(str(reach))) for digit in (1, 5)]
    steps = [step for step in reversed(steps) if answer % step == 0]
    sides: list[Sequence[int]] = []
    if part.kind == "proportion" and answer % 5 and _is_simple_fraction(float(part.answer)):
        like = {
            round(scale * top / bottom) for bottom in range(3, _SIMPLE_DENOMINATOR) for top in range(bottom)
        }
        unround = sorted(units for units in like if units % 5 and low <= units <= high)
        sides += [
            [units for units in unround if units < answer],
            [units for units in unround if units > answer],
        ]
    for step in steps:
        sides += [range(answer - step, low - 1, -step), range(answer + step, high + 1, step)]
    for side in filter(None, sides):
        for _ in range(_TRIES):
            yield dice.pick(side) / scale


def _units(part: Part, value: Value) -> int:
    return int(fixed(float(value), part.decimals).translate(str.maketrans("−", "-", ",.")))


def _is_simple_fraction(value: float) -> bool:
    return abs(Fraction(value).limit_denominator(_SIMPLE_DENOMINATOR) - value) < 1e-12
