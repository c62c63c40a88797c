"""The German Credit loans and nine R models' scores on them. CREDITS.md has the source and licence."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd

LOANS_FILE = Path(__file__).with_name("german_credit.csv")
R_SCORES_FILE = Path(__file__).with_name("german_credit_r_scores.csv")
R_MODELS = ("glm", "rf", "gam", "svmRadial", "knn", "xgbTree", "C5.0", "nnet", "ranger")


def load_german_credit() -> "pd.DataFrame":
    """1,000 loans by loan number: 20 predictors, `outcome` (Good or Bad) and `split` (train or test).

    >>> load_german_credit().groupby(["split", "outcome"]).size().to_dict()
    {('test', 'Bad'): 60, ('test', 'Good'): 140, ('train', 'Bad'): 240, ('train', 'Good'): 560}
    """
    return _read(LOANS_FILE)


def load_r_scores() -> "pd.DataFrame":
    """The 200 test loans by loan number: `outcome`, `amount`, and each model's recorded P(Bad).

    >>> list(load_r_scores())
    ['outcome', 'amount', 'glm', 'rf', 'gam', 'svmRadial', 'knn', 'xgbTree', 'C5.0', 'nnet', 'ranger']
    """
    # Older pandas parses floats only roughly, which could move a score off the threshold that it sits on.
    return _read(R_SCORES_FILE, converters=dict.fromkeys(R_MODELS, float))


def _read(path: Path, **options: Any) -> "pd.DataFrame":
    import pandas as pd  # late, because the rest of this package is used by commands that never need it

    return pd.read_csv(path, index_col="loan", encoding="utf-8", **options)
