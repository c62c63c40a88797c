"""Read an answer as a person gives it. Text is matched against patterns and never run as code."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np

from srmlib.problems.model import NOTHING_SELECTED, Part, Value

MAX_ANSWER_LENGTH = 200

_NUMBER = re.compile(
    r"""(?P<sign>[+-]?)\ ?(?P<dollar>\$?)\ ?(?P<late_sign>-?)
    (?: (?P<grouped>[1-9]\d{0,2}(?:[,\ ]\d{3})+(?:\.\d*)?)
      | (?P<plain>(?:\d+[.,]\d+|\d+\.?|\.\d+)(?:e[+-]?\d{1,2})?) )
    \ ?(?P<unit>%|percent|\$|dollars?)?""",
    re.VERBOSE,
)
_SELECTION_FILLERS = {"and", "only", "both", "statement", "statements"}


class UnreadableError(ValueError):
    """The answer is in no form that its part takes. The message says what to type instead."""


@dataclass(frozen=True)
class Reading:
    """An answer's value, and the decimal places it was given to (None for a fraction or an option)."""

    value: Value
    places: int | None = None


def is_blank(given: Any) -> bool:
    """Whether nothing was answered."""
    return given is None or given is ... or (isinstance(given, str) and given.strip() in ("", "...", "…"))


def read(part: Part, given: Any) -> Reading:
    """The value of an answer to this part, or `UnreadableError`."""
    if isinstance(given, np.ndarray | np.bool_):
        given = given.tolist()
    if part.kind == "selection" and isinstance(given, list | tuple | set | frozenset):
        given = ", ".join(map(str, given)) or NOTHING_SELECTED
    if not isinstance(given, str | Real | Decimal):
        raise UnreadableError(f"Give a single answer, {part.instruction}.")
    if (isinstance(given, int) and abs(given) > 10**MAX_ANSWER_LENGTH) or len(str(given)) > MAX_ANSWER_LENGTH:
        raise UnreadableError(f"That is over {MAX_ANSWER_LENGTH} characters. Give the answer alone.")
    text = unicodedata.normalize("NFKC", str(given)).casefold().translate(str.maketrans("−–⁄÷", "--//"))
    text = " ".join(text.split()).strip("\"'“”‘’ ").removesuffix(".")
    if part.kind == "choice":
        return Reading(_read_choice(part, text))
    if part.kind == "selection":
        return Reading(_read_selection(part, text))
    return _read_number(part, text)


def selection_of(chosen: Any, options: Any) -> str:
    """The one spelling of a set of options.

    >>> selection_of({"C", "A"}, "ABC"), selection_of([], "ABC")
    ('A, C', 'none')
    """
    return ", ".join(option for option in options if option in chosen) or NOTHING_SELECTED


def _read_number(part: Part, text: str) -> Reading:
    text = text.lstrip("=≈ ")
    if part.kind == "money":
        text = re.sub(r"^\((.*)\)$", r"-\1", text)  # a loss as accountants write it
    if part.kind == "number":
        text = re.sub(r" ?(: ?1|to 1)$", "", text)  # a ratio, as in "3:1"
    top, slash, bottom = text.partition("/")
    numerator, unit = _read_decimal(top)
    if slash:
        denominator, bottom_unit = _read_decimal(bottom)
        if not denominator:
            raise UnreadableError("That fraction divides by zero. Check its denominator.")
        unit = "" if unit == bottom_unit else unit
        reading = Reading(float(Fraction(numerator) / Fraction(denominator)))
    else:
        reading = Reading(float(numerator), max(0, -int(numerator.as_tuple().exponent)))
    if unit == "%" and part.kind in ("money", "count"):
        raise UnreadableError(f"This part is not a percentage. Give it {_form(part)}.")
    if unit == "$" and part.kind in ("proportion", "count"):
        raise UnreadableError(f"This part is not an amount of money. Give it {_form(part)}.")
    if not math.isfinite(float(reading.value)):
        raise UnreadableError("That number is too large to be an answer.")
    return reading


def _read_decimal(text: str) -> tuple[Decimal, str]:
    match = _NUMBER.fullmatch(text.strip())
    if not match or (match["sign"] and match["late_sign"]):
        raise UnreadableError("Type one number, such as 0.4375, 7/16, 43.75% or $1,250, with no working.")
    digits = re.sub("[, ]", "", match["grouped"]) if match["grouped"] else match["plain"].replace(",", ".")
    value = Decimal(match["sign"] + match["late_sign"] + digits)
    if match["unit"] in ("%", "percent"):
        return value.scaleb(-2), "%"
    return value, "$" if match["dollar"] or match["unit"] else ""


def _form(part: Part) -> str:
    return f"as {part.instruction}" if part.kind == "count" else part.instruction


def _read_choice(part: Part, text: str) -> str:
    for option, other_words in part.options.items():
        if _squashed(text) in map(_squashed, [option, *other_words]):
            return option
    raise UnreadableError(f"Answer with {part.instruction}.")


def _squashed(words: str) -> str:
    """Without case, spaces or joining hyphens, so that "False-positive" is "false positive"."""
    return re.sub(r"\s|(?<=[a-z])[-_]", "", words.casefold())


def _read_selection(part: Part, text: str) -> str:
    words = [word for word in re.split(r"[\s,;&+()\[\]{}]+", text) if word and word not in _SELECTION_FILLERS]
    if words in ([NOTHING_SELECTED], ["none", "of", "them"], ["nobody"]):
        return NOTHING_SELECTED
    if words in (["all"], ["all", "of", "them"]):
        return selection_of(part.options, part.options)
    spellings = {word.casefold(): option for option, rest in part.options.items() for word in [option, *rest]}
    if len(words) == 1 and words[0] not in spellings and all(len(option) == 1 for option in part.options):
        words = list(words[0])  # "ACD"
    if not words or not all(word in spellings for word in words):
        raise UnreadableError(f"List {part.instruction}.")
    return selection_of({spellings[word] for word in words}, part.options)
