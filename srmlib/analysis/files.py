"""Analyze the scores in a user's file."""

import re
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from srmlib.analysis.analyze import analyze
from srmlib.analysis.progress import Meter, silent_meter, terminal_meter
from srmlib.analysis.result import Analysis, Source
from srmlib.core.costs import Costs
from srmlib.core.inputs import InputError
from srmlib.core.numerals import DecimalMark, read_numeral
from srmlib.tables.naming import folded
from srmlib.tables.table import Table, read_table

_BYTES_WORTH_A_METER = 2_000_000


@dataclass(frozen=True)
class _ColumnCost:
    name: str
    factor: float = 1.0


def analyze_file(
    source: str | PathLike[str] | bytes,
    *,
    outcome: str,
    score: str,
    fp: float | str,
    fn: float | str,
    tp: float | str = 0,
    tn: float | str = 0,
    positive: object = None,
    sheet: str | None = None,
    decimal: DecimalMark | None = None,
    name: str | None = None,
    progress: Meter = terminal_meter,
    **options: Any,
) -> Analysis:
    """Read a CSV, TSV or Excel file and analyze it. `options` are those of `srmlib.analyze`.

    `outcome` and `score` name columns. Each cost is a number, a column's name, or a multiple of a
    column such as "-0.3*amount".
    """
    if folded(outcome) == folded(score):
        raise InputError(f"The outcome and the score are both the column {score!r}. Name two columns.")
    given = {"fp": fp, "fn": fn, "tp": tp, "tn": tn}
    path = None if isinstance(source, bytes) else Path(source).expanduser().absolute()
    size = path.stat().st_size if path else len(source)  # type: ignore[arg-type]
    meter = progress if size >= _BYTES_WORTH_A_METER else silent_meter
    costs = {cell: _read_cost(cell, cost) for cell, cost in given.items()}
    columns = {cell: cost for cell, cost in costs.items() if isinstance(cost, _ColumnCost)}
    numeric = list(dict.fromkeys([score, *(cost.name for cost in columns.values())]))
    with meter("Reading", None):
        table = read_table(
            path or source, [outcome], numeric=numeric, decimal=decimal, name=name, sheet=sheet
        )
    events, label = table.outcomes(outcome, None if positive is None else str(positive))
    values = {heading: table.numbers(heading) for heading in numeric}
    amounts: dict[str, Any] = costs | {cell: c.factor * values[c.name] for cell, c in columns.items()}
    priced = Costs(**amounts)
    _refuse_backward_costs(priced, table)
    described = Source(
        name=table.source,
        outcome=str(table.column(outcome).name),
        score=str(table.column(score).name),
        positive=label,
        cost_columns={cell: str(given[cell]).strip() for cell in columns},
        path=path,
    )
    del table  # its text is most of the memory in use
    return replace(analyze(events, values[score], priced, progress=progress, **options), source=described)


def read_number(text: str) -> float | None:
    """One typed number, or None if the text is not one."""
    try:
        return float(read_numeral(text).value)
    except InputError:
        return None


def _read_cost(cell: str, cost: float | str) -> float | _ColumnCost:
    if not isinstance(cost, str):
        return cost
    if not cost.strip():
        raise InputError(f"The cost {cell} is empty. Give a number or the name of a column.")
    if (amount := read_number(cost)) is not None:
        return amount
    if product := re.fullmatch(r"(.+?)[*×](.+)", cost):
        for multiple, heading in (product.groups(), product.groups()[::-1]):
            if (factor := read_number(multiple)) is not None:
                return _ColumnCost(heading.strip(), factor)
    heading = cost.strip()
    return _ColumnCost(heading[1:].strip(), -1.0) if heading[0] in "-−" else _ColumnCost(heading)


def _refuse_backward_costs(costs: Costs, table: Table) -> None:
    backward = np.asarray((costs.extra_fp < 0) & (costs.extra_fn <= 0))
    if backward.any():
        raise InputError(
            f"{table.source}, row {table.rows[backward.argmax()]}: neither error costs more than the right "
            "decision, so no threshold suits this case. Check the signs: a gain is a negative cost."
        )
