"""Put an analysis into words. The sentences are in templates/; this supplies their figures."""

import math
import re
import textwrap
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_FLOOR, ROUND_HALF_UP, Context, Decimal
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import jinja2
import numpy as np

from srmlib.analysis.calibration import FEW_CASES
from srmlib.analysis.result import Analysis, Rule
from srmlib.analysis.rules import common_threshold
from srmlib.analysis.uncertainty import Estimate
from srmlib.core import formatting
from srmlib.core.costs import CELLS
from srmlib.core.inputs import Floats
from srmlib.tables.naming import quoted
from srmlib.templating import templates_in

_NAMES = {
    "nobody": "Flag nobody",
    "everyone": "Flag everyone",
    "half": "Threshold 0.5",
    "cost": "t*",
    "capped": "t*, capped",
    "best": "Best observed",
    "tuned": "Tuned, held out",
}
_PER_CASE_NAMES = {"cost": "Each case's own t*", "capped": "By saving, capped"}


@dataclass(frozen=True, repr=False)
class Passage:
    """Text that a notebook shows as HTML and a terminal as plain text."""

    text: str
    html: str

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html


@dataclass(frozen=True)
class Wording:
    """The figures of one analysis as text. Templates know it as `say`."""

    result: Analysis
    headings = ("Rule", "Threshold", "Flagged", "Total loss", "Per case", "95% interval")
    count_headings = ("Rows of the file", "TP", "FP", "FN", "TN", "Sensitivity", "Specificity")

    def render(self, template: str, **more: Any) -> str:
        """Fill in a template. HTML templates escape whatever they are given."""
        result = self.result
        known = vars(result) | {"result": result, "say": self, "rule": result.choice.rule}
        return _templates().get_template(template).render(known | more)

    def paragraphs(self, topic: str) -> list[str]:
        """The paragraphs of a text template, each on one line."""
        blocks = re.split(r"\n\s*\n", self.render(f"{topic}.txt"))
        return [" ".join(block.split()) for block in blocks if block.strip()]

    def name(self, rule: Rule) -> str:
        """What the tables call a rule."""
        return (_PER_CASE_NAMES if rule.threshold is None else _NAMES)[rule.key]

    def amount(self, total: float) -> str:
        """A total loss."""
        return formatting.money(total, self.result.currency, _places(self._typical_loss))

    def per_case(self, total: float) -> str:
        """A total shared out over the cases."""
        rows = self.result.rows
        places = _places(self._typical_loss / rows)
        return formatting.money(total / rows, self.result.currency, places)

    def interval(self, estimate: Estimate, sign: int = 1) -> str:
        """The ends of a total's interval, per case."""
        return " to ".join(map(self.per_case, sorted([sign * estimate.low, sign * estimate.high])))

    def share(self, flagged: float) -> str:
        """A number of cases as a percentage of them all."""
        share = flagged / self.result.rows
        return formatting.percent(share, 3 if share < 0.001 else 1)

    def cost(self, cell: str) -> str:
        """One of the four costs, as it was given."""
        cost, source = getattr(self.result.cases.costs, cell), self.result.source
        if np.ndim(cost):
            return quoted(source.cost_columns[cell]) if source else "an amount for each case"
        return formatting.money(cost, self.result.currency, 2 if round(cost, 2) == cost else 6)

    def cut(self, threshold: float | None) -> str:
        """A threshold, with enough places that typing it in flags the same cases."""
        if threshold is None or math.isinf(threshold):
            return "varies" if threshold is None else "none"
        return score_text(short_cut(threshold, self.result.cases.scores))

    def rows(self) -> list[tuple[Rule, list[str]]]:
        """Each rule, with its cells under `headings`."""
        return [(rule, self._cells(rule)) for rule in self.result.rules.values()]

    def counts(self) -> list[tuple[Rule, list[str]]]:
        """Each rule that has a confusion matrix worth showing, with its cells under `count_headings`."""
        return [
            (
                rule,
                [
                    self.name(rule),
                    *(f"{getattr(rule.table, cell):,}" for cell in CELLS),
                    *(formatting.fixed(rate, 3) for rate in (rule.table.sensitivity, rule.table.specificity)),
                ],
            )
            for rule in self.result.rules.values()
            if rule.table and rule.key not in ("nobody", "everyone")
        ]

    def aligned(self, headings: Sequence[str], rows: list[tuple[Rule, list[str]]]) -> str:
        """A table as plain text, with the recommended rule marked."""
        lines = [
            (" ", headings),
            *((">" if rule is self.result.choice.rule else " ", row) for rule, row in rows),
        ]
        widths = [max(map(len, column)) for column in zip(*(cells for _, cells in lines), strict=True)]
        return "\n".join(
            "  ".join([f"{mark} {name:{widths[0]}}", *map(str.rjust, rest, widths[1:])])
            for mark, (name, *rest) in lines
        )

    @cached_property
    def _typical_loss(self) -> float:
        return float(np.median([abs(rule.loss.value) for rule in self.result.rules.values()]))

    def _cells(self, rule: Rule) -> list[str]:
        remark = "optimistic" if rule.key == "best" else self.interval(rule.loss)
        return [
            self.name(rule),
            self.cut(rule.threshold),
            self.share(rule.flagged),
            self.amount(rule.loss.value),
            self.per_case(rule.loss.value),
            remark if rule.within_cap else "over the cap",
        ]


def passage(result: Analysis, part: str) -> Passage:
    """The "summary", or its "losses" or its "recommendation" alone."""
    words = Wording(result)
    return Passage(summary_text(result, part=part), words.render("passage.html", part=part))


def summary_text(result: Analysis, width: int = 88, part: str = "summary") -> str:
    """The summary, or one part of it, for a terminal."""
    words = Wording(result)

    def wrapped(topic: str, bullet: str = "") -> list[str]:
        indent = " " * len(bullet)
        return [
            textwrap.fill(
                text, width, initial_indent=bullet, subsequent_indent=indent, break_on_hyphens=False
            )
            for text in words.paragraphs(topic)
        ]

    losses = [words.aligned(words.headings, words.rows()), *wrapped("table_note")]
    advice = [*wrapped("recommendation"), "\n".join(wrapped("cautions", "- "))]
    counts = words.aligned(words.count_headings, words.counts())
    whole = [*wrapped("inputs"), *losses, counts, *wrapped("quality"), "RECOMMENDATION", *advice]
    return "\n\n".join({"summary": whole, "losses": losses, "recommendation": advice}[part])


def short_cut(threshold: float, descending: Floats) -> float:
    """The threshold to as few places, four or more, as flag exactly the same scores.

    >>> short_cut(0.213276, np.array([0.5, 0.213276, 0.1])), short_cut(0.3 / 1.3, np.array([0.5, 0.1]))
    (0.2132, 0.2308)
    """
    rising, typed = descending[::-1], Decimal(repr(float(threshold)))
    passed = bisect_left(rising, threshold)
    for places in range(max(4, 2 - typed.adjusted()), 18 - typed.adjusted()):
        for rounding in (ROUND_HALF_UP, ROUND_FLOOR):
            short = float(Context(prec=40, rounding=rounding).quantize(typed, Decimal(1).scaleb(-places)))
            if bisect_left(rising, short) == passed:
                return short
    return threshold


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
    """A score to three or so figures, for the ends of a range.

    >>> rough(0.213276), rough(1234.5678)
    ('0.213', '1234.6')
    """
    return score_text(float(f"{value:.3g}") if abs(value) < 1 else round(value, 1 if abs(value) >= 10 else 2))


def _places(typical: float) -> int:
    """Decimal places for a set of amounts: none for thousands, cents, or more for small change."""
    return 0 if typical >= 1000 else max(2, 2 - math.floor(math.log10(typical or 1)))


@cache
def _templates() -> jinja2.Environment:
    filters = {"count": lambda value: formatting.fixed(value, 0), "quoted": quoted, "rough": rough}
    names = {"inf": math.inf, "FEW_CASES": FEW_CASES, "common_threshold": common_threshold}
    return templates_in(Path(__file__).with_name("templates"), filters, names)
