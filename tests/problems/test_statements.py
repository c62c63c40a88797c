"""The I, II, III statements about moving a threshold, held against every small data set."""

import re
from itertools import product
from types import SimpleNamespace

from tests.problems.variants import variants

QUANTITIES = {
    "sensitivity": lambda c: c.tp / (c.tp + c.fn),
    "specificity": lambda c: c.tn / (c.tn + c.fp),
    "false-positive rate": lambda c: c.fp / (c.tn + c.fp),
    "number of true positives": lambda c: c.tp,
    "number of false positives": lambda c: c.fp,
    "number of false negatives": lambda c: c.fn,
    "sum of the true positives and the false negatives": lambda c: c.tp + c.fn,
    "sum of the true positives and the false positives": lambda c: c.tp + c.fp,
}
VERBS = {
    "does not increase": lambda before, after: after <= before,
    "does not decrease": lambda before, after: after >= before,
    "stays the same": lambda before, after: after == before,
}


def moves(lowered):
    """The counts before and after, for each way to place a few cases between the two thresholds."""
    for positives, negatives in product(range(3), repeat=2):
        high = SimpleNamespace(tp=1, fp=1, fn=1 + positives, tn=1 + negatives)
        low = SimpleNamespace(tp=1 + positives, fp=1 + negatives, fn=1, tn=1)
        yield (high, low) if lowered else (low, high)


def test_a_statement_about_counts_is_keyed_true_exactly_when_it_always_holds():
    pattern = rf"\*\*(I+)\.\*\* The ({'|'.join(QUANTITIES)}) ({'|'.join(VERBS)})\."
    seen = set()
    for problem in variants("threshold-statements"):
        lowered = "is lowered" in problem.statement
        for numeral, quantity, verb in re.findall(pattern, problem.statement):
            always = all(VERBS[verb](*map(QUANTITIES[quantity], move)) for move in moves(lowered))
            assert always == (numeral in problem.answers["statements"].split(", ")), problem.id
            seen.add(quantity)
    assert seen == set(QUANTITIES)
