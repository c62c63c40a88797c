"""Hospital readmissions, and a model's scores on them. CREDITS.md has the source and licence."""

from pathlib import Path

import numpy as np

from srmlib.core.inputs import Counts, Floats

READMISSIONS_FILE = Path(__file__).with_name("readmissions.csv.gz")
SCORES_FILE = Path(__file__).with_name("readmission_scores.csv")


def readmission_scores() -> tuple[Counts, Floats]:
    """Outcomes (1 is readmitted) and probabilities for the test patients of lessons 11 and 12.

    The probabilities are those of lesson 12's model, rounded down to three decimal places, which
    changes no decision at a threshold of three decimal places.

    >>> y, p = readmission_scores()
    >>> len(y), int(y.sum())
    (20992, 1883)
    """
    score, patients, readmitted = np.loadtxt(SCORES_FILE, delimiter=",", skiprows=1, unpack=True)
    counts = np.concatenate([readmitted, patients - readmitted]).astype(np.int64)
    return np.repeat([1, 0], len(score)).repeat(counts), np.tile(score, 2).repeat(counts)
