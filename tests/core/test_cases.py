"""Small inputs that other threshold libraries have got wrong."""

import json
from fractions import Fraction
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import srmlib as srm

CASES = json.loads((Path(__file__).parent / "cases.json").read_text("utf-8"))
REFUSALS = {
    "string-positive-unnamed": r"'Bad', 'Good'.*positive=",
    "one-class-auc": "no positive cases",
    "nan-score": r"score is missing \(NaN",
    "inf-score": "score is infinite",
    "two-column-proba": r"\(3, 2\).*\[:, 1\]",
    "index-misaligned": "index of score differs from the index of y",
}


def columns(inputs):
    y, score = np.array(inputs["y"]), np.array(inputs["score"]).astype(inputs.get("score_dtype", float))
    if "repeat" in inputs:
        return np.repeat(y, inputs["repeat"]), np.repeat(score, inputs["repeat"])
    if "y_index" in inputs:
        return pd.Series(y, inputs["y_index"]), pd.Series(score, inputs["score_index"])
    return y, score


def counts(table):
    return {cell: getattr(table, cell) for cell in ("tp", "fp", "fn", "tn")}


def check(kind, inputs, expected):
    y, score = columns(inputs)
    if kind in ("auc", "average_precision"):
        metric = srm.roc_auc if kind == "auc" else srm.average_precision
        assert metric(y, score, positive=inputs.get("positive")) == float(Fraction(expected))
    elif kind == "counts":
        assert counts(srm.confusion(y, score, threshold=inputs["threshold"])) == expected
        curve = srm.sweep(y, score)
        assert counts(curve[curve.thresholds.tolist().index(inputs["threshold"])]) == expected
    elif kind == "grid_counts":
        curve = srm.sweep(y, score, thresholds=srm.grid(*inputs["grid"].values()))
        assert curve.to_frame()[list(expected[0])][::-1].to_dict("records") == expected
    else:
        fp, fn = inputs["cost_fp"], inputs["cost_fn"]
        for costs in (srm.Costs(fp=fp, fn=fn), srm.Costs(fp=[fp] * len(y), fn=fn)):
            best = srm.best_threshold(y, score, costs, capacity=inputs.get("capacity"))
            assert list(best.ties) == [float(t) for t in expected["optimal_thresholds"]]
            assert best.threshold == min(best.ties)
            assert best.loss == pytest.approx(
                Fraction(expected["min_cost"]), rel=1e-15 * costs.per_case, abs=0
            )


@pytest.mark.parametrize("case", CASES, ids=[case["id"] for case in CASES])
def test_case(case):
    if case["id"] in REFUSALS:
        with pytest.raises(srm.InputError, match=REFUSALS[case["id"]]):
            check(case["kind"], case["inputs"], None)
    else:
        check(case["kind"], case["inputs"], case["expected"])
