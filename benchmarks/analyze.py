"""`srmlib analyze`, intervals included, beside a pandas and scikit-learn script that gives none."""

import statistics
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from benchmarks.inputs import scored_cases
from benchmarks.measuring import COMPARISON, Row, at_most, command, megabytes, python

COLUMNS = COMPARISON
PEER = "pandas and scikit-learn"
SCRIPT = """
import sys
import pandas as pd
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

cases = pd.read_csv(sys.argv[1])
fpr, tpr, thresholds = roc_curve(cases.y, cases.p)
loss = fpr * (cases.y == 0).sum() + 4 * (1 - tpr) * cases.y.sum()
print(thresholds[loss.argmin()], roc_auc_score(cases.y, cases.p), average_precision_score(cases.y, cases.p))
"""
OPTIONS = ["--outcome", "y", "--score", "p", "--fp", 1, "--fn", 4]


def rows() -> Iterator[Row]:
    for count, power, rounds, target in ((10**6, 1, 5, 0.75), (10**6, 0.5, 5, 0.75), (10**7, 1, 1, 1)):
        with TemporaryDirectory() as scratch:
            y, p = scored_cases(count)
            pd.DataFrame({"y": y, "p": p**power}).to_csv(path := Path(scratch) / "scores.csv", index=False)
            runs = [(*command("analyze", path, *OPTIONS), *python("-c", SCRIPT, path)) for _ in range(rounds)]
        time, memory, its_time, its_memory = map(statistics.median, zip(*runs, strict=True))
        given = f"{count:,} rows, {'calibrated' if power == 1 else 'distorted'}"
        yield at_most("`srmlib analyze`", given, time, PEER, its_time, target)
        if count == 10**7:
            yield at_most("Its peak memory", given, memory, PEER, its_memory, 1, megabytes)
