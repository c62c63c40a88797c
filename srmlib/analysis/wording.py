"""Put an analysis into words. The sentences are in templates/; this supplies their figures."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from srmlib.analysis.cases import COST_NAMES, FEW_CASES
from srmlib.analysis.findings import Findings, Rule
from srmlib.analysis.policy import common_threshold, short_cut
from srmlib.core import formatting
from srmlib.core.bootstrap import Interval
from srmlib.core.inputs import InputError
from srmlib.tables.errors import UnsettledError
from srmlib.tables.naming import quoted
from srmlib.templating import render


@dataclass(frozen=True)
class Wording:
    """The figures of one analysis as text. Templates know it as `say`."""

    result: Findings

    def render(self, template: str, **more: Any) -> str:
        """Fill in a template. HTML templates escape whatever they are given."""
        return render(f"analysis/{template}", **self._names, **more)

    def paragraphs(self, topic: str) -> list[str]:
        """The paragraphs of a text template, each on one line."""
        blocks = re.split(r"\n\s*\n", self.render(f"{topic}.txt"))
        return [" ".join(block.split()) for block in blocks if block.strip()]

    def phrase(self, name: str, **figures: Any) -> str:
        """One of the names, titles and captions in phrases.txt."""
        return " ".join(self.render("phrases.txt", name=name, **figures).split())

    def name(self, rule: Rule) -> str:
        """What the tables call a rule."""
        return self.phrase("rule", rule=rule)

    def money(self, amount: float) -> str:
        """A cost, in full."""
        return formatting.money(amount, self.result.currency, 2 if abs(amount) >= 1 else 6)

    def total(self, total: float) -> str:
        """A total loss."""
        return formatting.money(total, self.result.currency, _places(self._typical_loss))

    def per_case(self, total: float) -> str:
        """A total shared out over the cases."""
        rows = self.result.rows
        return formatting.money(total / rows, self.result.currency, _places(self._typical_loss / rows))

    def interval(self, total: Interval, sign: int = 1) -> str:
        """The ends of a total's interval, per case."""
        ends = sorted([sign * total.low, sign * total.high])
        return "too few cases" if self.result.cases.too_few else " to ".join(map(self.per_case, ends))

    def share(self, flagged: float) -> str:
        """A number of cases as a percentage of them all."""
        share = flagged / self.result.rows
        return formatting.percent(share, 3 if share < 0.001 else 1)

    def cost(self, cell: str) -> str:
        """One of the four costs, as it was given."""
        cost, source = getattr(self.result.cases.costs, cell), self.result.source
        if not np.ndim(cost) or not source:
            return f"its own cost {cell}" if np.ndim(cost) else self.money(cost)
        column, times = source.cost_columns[cell]
        return quoted(column) if times == 1 else f"{formatting.number(times, 8)} × {quoted(column)}"

    def cut(self, threshold: float | None, on: Findings | None = None) -> str:
        """A threshold, with enough places that typing it in flags the same cases."""
        if threshold is None or math.isinf(threshold):
            return "varies" if threshold is None else "none"
        return score_text(self.short(threshold, on))

    def short(self, threshold: float, on: Findings | None = None) -> float:
        """The same as a number. `on` is another model, if the threshold is on its scores."""
        cases = (on or self.result).cases
        return float(cases.turned(short_cut(cases.turned(threshold), cases.scores)))

    def rules_shown(self) -> list[Rule]:
        """The rules, without 0.5 twice over."""
        rules = self.result.rules
        twice = "current" in rules and rules["current"].threshold == 0.5
        return [rule for key, rule in rules.items() if not (key == "half" and twice)]

    def table(self, name: str) -> list[list[str]]:
        """One of the tables in tables.txt, whose cells are parted by tabs."""
        return [line.split("\t") for line in self.render("tables.txt", name=name).split("\n") if "\t" in line]

    def aligned(self, name: str) -> str:
        """The same as plain text."""
        rows = self.table(name)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join(
            "  ".join(
                [f"{mark.replace('·', ' ')} {first:{widths[1]}}", *map(str.rjust, rest, widths[2:])]
            ).rstrip()
            for mark, first, *rest in rows
        )

    @cached_property
    def _names(self) -> dict[str, Any]:
        result, t_star = self.result, common_threshold(self.result.cases.known_costs)
        figures = {"result": result, "cases": result.cases, "advice": result.advice, "t_star": t_star}
        tools = {"say": self, "quoted": quoted, "rough": rough, "score_text": score_text}
        return figures | tools | {"COST_NAMES": COST_NAMES, "FEW_CASES": FEW_CASES, "inf": math.inf}

    @cached_property
    def _typical_loss(self) -> float:
        return float(np.median([abs(rule.loss.estimate) for rule in self.result.rules.values()]))


@dataclass(frozen=True, repr=False)
class Passage:
    """The "summary" or one part of it, which a notebook shows as HTML and a terminal as plain text."""

    result: Findings
    part: str
    width: int = 88

    def __repr__(self) -> str:
        return Wording(self.result).render("passage.txt", part=self.part, width=self.width)

    def _repr_html_(self) -> str:
        return Wording(self.result).render("passage.html", part=self.part)


def reworded(error: InputError, settings: Mapping[str, str]) -> InputError:
    """A refusal with a command's or a form's own name for the setting at fault."""
    message = str(error)
    if isinstance(error, UnsettledError):
        message = f"{error.cause} Say which with {settings[error.setting]}."
    return InputError(re.sub(r"^\w+(?= is | must )", lambda word: settings.get(word[0], word[0]), message))


def score_text(value: float) -> str:
    """A score in full, with at least two places if it could be a probability.

    >>> score_text(0.2), score_text(640.0), score_text(-0.00001)
    ('0.20', '640', '−0.00001')
    """
    text = (
        f"{value:.2f}" if abs(value) <= 1 and round(value, 2) == value else np.format_float_positional(value)
    )
    return text.removesuffix(".").replace("-", "−")


def rough(value: float) -> str:
    """A score to three or so figures, where no decision hangs on the last one.

    >>> rough(0.213276), rough(1234.5678), rough(math.inf)
    ('0.213', '1234.6', 'nobody')
    """
    if math.isinf(value):
        return "nobody" if value > 0 else "everyone"
    return score_text(float(f"{value:.3g}") if abs(value) < 1 else round(value, 1 if abs(value) >= 10 else 2))


def _places(typical: float) -> int:
    """Decimal places for a set of amounts: none for thousands, cents, or more for small change."""
    return 0 if typical >= 1000 else max(2, 2 - math.floor(math.log10(typical or 1)))
