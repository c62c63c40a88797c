"""Five ways to set a threshold, each judged on many train and test splits of German Credit."""

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedShuffleSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

from srmlib.core.inputs import Counts, InputError, as_count
from srmlib.core.optimum import best_threshold
from srmlib.credit.league import bad_loans
from srmlib.credit.lending import GRID, loan_costs, profit
from srmlib.credit.models import FOLDS, NO_PENALTY, predictors
from srmlib.data.german_credit import load_german_credit
from srmlib.progress_bar import progress_bar

MAX_SPLITS = 1000


def repeat_splits(splits: int = 50, *, seed: int = 0) -> pd.DataFrame:
    """Logistic regression's profit on the 200 test loans: a row for each split, a column for each rule."""
    if as_count(splits, "splits", least=1) > MAX_SPLITS:
        raise InputError(f"splits is {splits:,}, and each fits six models. Use at most {MAX_SPLITS:,}.")
    loans = load_german_credit()
    # Dummy columns estimate nothing, so they are made once. Scaling does, so it is in the pipeline.
    x = pd.get_dummies(predictors(loans), drop_first=True).to_numpy(dtype=float)
    bad, amount = bad_loans(loans), loans["amount"].to_numpy()
    model = make_pipeline(StandardScaler(), LogisticRegression(**NO_PENALTY, max_iter=10_000))
    splitter = StratifiedShuffleSplit(int(splits), test_size=0.2, random_state=seed)

    def profits(train: Counts, test: Counts) -> dict[str, float]:
        out_of_fold = cross_val_predict(model, x[train], bad[train], cv=FOLDS, method="predict_proba")[:, 1]
        tuned = best_threshold(bad[train], out_of_fold, loan_costs(amount[train]), thresholds=GRID)
        p, costs = model.fit(x[train], bad[train]).predict_proba(x[test])[:, 1], loan_costs(amount[test])
        rules = {
            "Approve all": np.inf,
            "t = 0.5": 0.5,
            "t* = 0.2308": loan_costs().threshold,
            "Tuned out of fold": tuned.threshold,
            "Picked on the test set": best_threshold(bad[test], p, costs, thresholds=GRID).threshold,
        }
        return {rule: profit(bad[test], p, threshold, costs) for rule, threshold in rules.items()}

    with threadpool_limits(1):  # threads only slow down fits this small
        rows = [profits(*split) for split in progress_bar(list(splitter.split(x, bad)), label="Refitting")]
    return pd.DataFrame(rows).rename_axis("split")
