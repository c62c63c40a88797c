"""Lesson 5: which of I, II and III are true. The statements are in statements.toml."""

import tomllib
from importlib.resources import files
from itertools import compress, product

from srmlib.core.formatting import probability
from srmlib.problems.dice import Dice
from srmlib.problems.family import Family, Parameters, Solved
from srmlib.problems.parts import selection
from srmlib.problems.settings import Setting

_TOPICS = tomllib.loads((files("srmlib.problems") / "statements.toml").read_text("utf-8"))
_NUMERALS = {"I": ["1"], "II": ["2"], "III": ["3"]}


def _draw_statements(dice: Dice, topic: str) -> Parameters | None:
    """Three statements on different points, each in its true or its false form."""
    names = dice.sample(_TOPICS[topic], len(_NUMERALS))
    if len({_TOPICS[topic][name]["mistake"] for name in names}) < len(names):
        return None
    return {"statements": [[name, bool(dice.between(0, 1))] for name in names]}


def _solve_statements(topic: str, statements: list[list], prompt: str, **words: object) -> Solved:
    listed = [
        {
            "numeral": numeral,
            "true": true,
            "text": _TOPICS[topic][name]["true" if true else "false"].format(**words),
            "why": _TOPICS[topic][name]["why"].format(**words),
            "rebuttal": "" if true else _TOPICS[topic][name].get("rebuttal", "").format(**words),
            "mistake": _TOPICS[topic][name]["mistake"],
        }
        for numeral, (name, true) in zip(_NUMERALS, statements, strict=True)
    ]
    # A wrong answer gets one note, since the number of notes would give the answer away. The order
    # is shuffled so that a note on III does not vouch for I and II.
    shuffled = Dice(str(statements)).sample(listed, len(listed))
    slips = []
    for beliefs in product([True, False], repeat=len(listed)):
        believed = list(compress(_NUMERALS, beliefs))
        if misjudged := [item for item in shuffled if (item["numeral"] in believed) != item["true"]]:
            slips.append((misjudged[0]["mistake"], believed))
    answer = [item["numeral"] for item in listed if item["true"]]
    return [selection("statements", "True statements", prompt, answer, _NUMERALS, mistakes=slips)], {
        "listed": listed
    }


def _draw_move(dice: Dice) -> Parameters | None:
    old, new = (value / 100 for value in dice.sample(range(10, 75, 5), 2))
    statements = _draw_statements(dice, "threshold")
    return statements and statements | {"old": old, "new": new}


def _solve_move(s: Setting, statements: list[list], old: float, new: float) -> Solved:
    lowered = new < old
    return _solve_statements(
        "threshold",
        statements,
        "Determine which of the statements must be true.",
        s=s,
        old=probability(old),
        new=probability(new),
        up="increase" if lowered else "decrease",
        down="decrease" if lowered else "increase",
        gains="positive" if lowered else "negative",
        loses="negative" if lowered else "positive",
    )


def _solve_validation(s: Setting, statements: list[list]) -> Solved:
    return _solve_statements("validation", statements, "Determine which of the statements are true.", s=s)


FAMILIES = [
    Family(
        id="threshold-statements",
        title="What moves with the threshold",
        lesson=5,
        section="What moves with the threshold",
        draw=_draw_move,
        solve=_solve_move,
        asked=("statements",),
    ),
    Family(
        id="validation-statements",
        title="Calibration, test data and the population",
        lesson=5,
        section="Validation data and the test set",
        draw=lambda dice: _draw_statements(dice, "validation"),
        solve=_solve_validation,
        asked=("statements",),
    ),
]
