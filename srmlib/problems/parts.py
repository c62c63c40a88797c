"""Build the parts of a problem.

`mistakes` pairs each mistake's name with the value that it gives, or with None where it cannot arise.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from srmlib.problems.mistakes import MISTAKES
from srmlib.problems.model import Kind, Mistake, Part, Value
from srmlib.problems.reading import selection_of

Slips = Mapping[str, Any] | Iterable[tuple[str, Any]]

#: Any proportion can be typed this way, so it is no use as a wrong choice and is not a family's own.
PERCENT_SLIP = "percent-as-proportion"

_DECIMALS: dict[Kind, int] = {"proportion": 4, "money": 2, "count": 0, "number": 2}
_TIE_WORDS = ["either", "both", "same", "equal", "tie"]


def numeric(
    kind: Kind,
    name: str,
    label: str,
    prompt: str,
    answer: float,
    *,
    mistakes: Slips = (),
    decimals: int | None = None,
    follows: str | None = None,
) -> Part:
    """A proportion, money, count or number, right to within half a unit in the last place asked for."""
    decimals = _DECIMALS[kind] if decimals is None else decimals
    slips = [(slip, float(value)) for slip, value in _pairs(mistakes)]
    if kind == "proportion" and 100 * answer > 1:
        slips.append((PERCENT_SLIP, 100 * float(answer)))
    return Part(
        name=name,
        label=label,
        prompt=prompt,
        kind=kind,
        answer=float(answer),
        decimals=decimals,
        tolerance=0 if kind == "count" else 5 / 10 ** (decimals + 1),
        mistakes=_named(slips),
        follows=follows,
    )


def choice(
    name: str,
    label: str,
    prompt: str,
    answer: str,
    options: Mapping[str, Iterable[str]],
    *,
    also_right: Iterable[str] = (),
    mistakes: Slips = (),
    follows: dict[str, str] | None = None,
) -> Part:
    """One of `options`, each listed with the other words accepted for it."""
    accepted = {option: list(words) for option, words in options.items()}
    if ties := tuple(also_right):
        accepted[answer] += _TIE_WORDS
    return Part(
        name=name,
        label=label,
        prompt=prompt,
        kind="choice",
        answer=answer,
        options=accepted,
        also_right=ties,
        mistakes=_named(_pairs(mistakes)),
        follows=follows,
    )


def selection(
    name: str,
    label: str,
    prompt: str,
    answer: Iterable[str],
    options: Iterable[str] | Mapping[str, Iterable[str]],
    *,
    mistakes: Slips = (),
    follows: dict[str, str] | None = None,
) -> Part:
    """Any number of `options`, such as the claims to flag or the true statements among I, II and III."""
    accepted = {key: list(options[key]) if isinstance(options, Mapping) else [] for key in options}
    return Part(
        name=name,
        label=label,
        prompt=prompt,
        kind="selection",
        answer=selection_of(set(answer), accepted),
        options=accepted,
        mistakes=_named((slip, selection_of(set(value), accepted)) for slip, value in _pairs(mistakes)),
        follows=follows,
    )


def _pairs(mistakes: Slips) -> list[tuple[str, Any]]:
    pairs = mistakes.items() if isinstance(mistakes, Mapping) else mistakes
    return [(name, value) for name, value in pairs if value is not None]


def _named(slips: Iterable[tuple[str, Value]]) -> tuple[Mistake, ...]:
    return tuple(Mistake(name, value, MISTAKES[name].explanation) for name, value in dict.fromkeys(slips))
