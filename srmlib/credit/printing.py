"""League tables as the lessons print them."""

from collections.abc import Mapping
from functools import partial

import pandas as pd

from srmlib.core.formatting import fixed

_HEADINGS = {
    "accuracy": "Accuracy",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "profit": "Profit",
    "auc": "ROC-AUC",
    "threshold": "Threshold",
    "average_precision": "AP",
}


def printed(table: pd.DataFrame) -> pd.DataFrame:
    """A league table as text, with headings, and with profit to one decimal place and the rest to three."""
    columns = {
        _HEADINGS.get(name, name): table[name].map(partial(fixed, decimals=1 if name == "profit" else 3))
        for name in table.columns
    }
    return pd.DataFrame(columns)


def side_by_side(recorded: pd.DataFrame, live: pd.DataFrame, counterparts: Mapping[str, str]) -> pd.DataFrame:
    """Two league tables, each R model beside the live model that `counterparts` names for it."""
    shown = ["profit", "threshold", "auc", "average_precision"]
    halves = {
        "Recorded in R": recorded,
        "Trained live": live.loc[[counterparts[name] for name in recorded.index]],
    }
    joined = pd.concat(
        {source: printed(half[shown]).reset_index(names="Model") for source, half in halves.items()}, axis=1
    )
    return joined.set_axis(range(1, len(joined) + 1))
