"""scikit-learn counterparts of the study's nine R models, trained on the same 800 loans."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import ColumnTransformer, make_column_selector
from sklearn.ensemble import (
    AdaBoostClassifier,
    ExtraTreesClassifier,
    GradientBoostingClassifier,
    RandomForestClassifier,
)
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, SplineTransformer
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from srmlib.core.inputs import InputError
from srmlib.credit.league import FACTS
from srmlib.data.german_credit import load_german_credit
from srmlib.progress_bar import progress_bar

FOLDS = StratifiedKFold(n_splits=5, shuffle=True, random_state=0)

# scikit-learn 1.10 replaces C by alpha = 1/C, but Python 3.11 can have no later release than 1.9.
NO_PENALTY, _PENALTY = (
    ({"alpha": 0}, {"alpha": 10})
    if "alpha" in LogisticRegression().get_params()
    else ({"C": np.inf}, {"C": 0.1})
)


@dataclass(frozen=True)
class Model:
    """A classifier, and the R model that it stands in for."""

    counterpart: str
    classifier: Any
    splines: bool = False


# Each keeps the setting that `train` chose from two, since choosing takes ten times as long as fitting.
MODELS = {
    "Logistic regression": Model("glm", LogisticRegression(**NO_PENALTY, tol=1e-8, max_iter=10_000)),
    "Random forest": Model("rf", RandomForestClassifier(max_features=8, random_state=0)),
    "Spline logistic": Model("gam", LogisticRegression(**_PENALTY, max_iter=10_000), splines=True),
    "Support vector machine": Model("svmRadial", CalibratedClassifierCV(SVC(C=1), cv=3, ensemble=False)),
    "Nearest neighbours": Model("knn", KNeighborsClassifier(n_neighbors=25)),
    "Gradient boosting": Model(
        "xgbTree", GradientBoostingClassifier(n_estimators=50, learning_rate=0.3, max_depth=1, random_state=0)
    ),
    "AdaBoost": Model(
        "C5.0", AdaBoostClassifier(DecisionTreeClassifier(max_depth=6), n_estimators=20, random_state=0)
    ),
    "Neural network": Model(
        "nnet", MLPClassifier((1,), "logistic", solver="lbfgs", alpha=1, max_iter=10_000, random_state=0)
    ),
    "Extra trees": Model("ranger", ExtraTreesClassifier(min_samples_leaf=3, random_state=0)),
}
COUNTERPARTS = {model.counterpart: name for name, model in MODELS.items()}


def predictors(loans: pd.DataFrame) -> pd.DataFrame:
    """The 20 columns that a lender knows before deciding."""
    return loans.drop(columns=["outcome", "split"])


def pipeline(classifier: Any, *, splines: bool = False) -> Pipeline:
    """One-hot categories and min-max scaled numbers (or their splines), and then the classifier.

    Preparation is part of the model, so it too learns only from the rows that the model is fitted on.
    """
    categories = OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    numbers = make_pipeline(MinMaxScaler(), SplineTransformer()) if splines else MinMaxScaler()
    prepare = ColumnTransformer(
        [("categories", categories, make_column_selector(dtype_exclude="number"))], remainder=numbers
    )
    return Pipeline([("prepare", prepare), ("classify", clone(classifier))])


def train(classifier: Any, *, splines: bool = False, **choices: Sequence[Any]) -> pd.Series:
    """Fit on the 800 training loans, and return P(Bad) for the 200 test loans.

    Each keyword lists values for one of the classifier's settings, as in `max_depth=[2, 3, 4]`.
    Five-fold cross-validation within the training loans keeps those with the least log-loss.
    """
    if isinstance(classifier, type) or not hasattr(classifier, "predict_proba"):
        raise InputError(
            f"{classifier!r} gives no probabilities. Pass a scikit-learn classifier that has predict_proba, "
            "with its brackets, such as DecisionTreeClassifier()."
        )
    loans = load_german_credit()
    training, test = loans[loans["split"] == "train"], loans[loans["split"] == "test"]
    model = pipeline(classifier, splines=splines)
    if choices:
        grid = {f"classify__{setting}": values for setting, values in choices.items()}
        model = GridSearchCV(model, grid, scoring="neg_log_loss", cv=FOLDS, error_score="raise")
    with threadpool_limits(1):  # on so few rows, threads spend longer waiting for each other than working
        model.fit(predictors(training), training["outcome"] == "Bad")
        return pd.Series(model.predict_proba(predictors(test))[:, 1], index=test.index)


def train_all() -> pd.DataFrame:
    """The test loans' outcome and amount, and a column of P(Bad) for each of the nine models."""
    scores = load_german_credit().query("split == 'test'")[list(FACTS)].copy()
    for name, model in progress_bar(MODELS.items(), label="Training models"):
        scores[name] = train(model.classifier, splines=model.splines)
    return scores
