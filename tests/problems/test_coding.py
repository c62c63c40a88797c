import re

import numpy as np
import pytest

import srmlib as srm
from srmlib.problems.bank import BANK
from srmlib.problems.coding.checking import check_function

SLIPS = [
    ("classify", ">=", ">"),
    ("cost_threshold", "cost_fp / (cost_fp + cost_fn)", "cost_fp / cost_fn"),
    ("confusion_counts", ">=", ">"),
    ("confusion_counts", "return tp, fp, fn, tn", "return tp, fn, fp, tn"),
    ("population_loss", "(1 - prevalence)", "prevalence"),
    ("least_loss", "[np.inf, *p]", "p"),
    ("auc_by_pairs", "0.5", "0"),
    ("auc_by_pairs", "0.5", "1"),
    ("loan_profit", "p < threshold", "p <= threshold"),
    ("corrected_probability", "odds / (1 + odds)", "odds"),
]


def defined(name, source):
    exec(source, namespace := {})
    return namespace[name]


def check(name, function):
    return check_function(BANK.coding[name], function)


@pytest.mark.parametrize("name", BANK.coding)
def test_the_solution_is_right_and_the_stub_is_not_attempted(name):
    assert check(name, defined(name, BANK.coding[name].solution)).correct
    assert check(name, defined(name, BANK.coding[name].stub)).status == "not attempted"
    assert len(BANK.coding[name].trials()) >= 80


@pytest.mark.parametrize(("name", "right", "wrong"), SLIPS)
def test_a_usual_slip_is_shown_on_a_tiny_input_that_can_be_run(name, right, wrong):
    solution = BANK.coding[name].solution
    mistaken = defined(name, solution.replace(right, wrong))
    verdict = check(name, mistaken)
    assert verdict.status == "wrong"
    calls = []
    exec(verdict.example, {name: lambda **arguments: calls.append(arguments)})
    (arguments,) = calls
    assert max(map(np.size, arguments.values())) <= 2
    assert not np.allclose(mistaken(**arguments), defined(name, solution)(**arguments))


def test_splitting_equal_scores_is_caught():
    def least_loss(y, p, cost_fp, cost_fn):
        ranked = y[np.argsort(-p, kind="stable")]
        return min(cost_fp * (1 - ranked[:k]).sum() + cost_fn * ranked[k:].sum() for k in range(len(y) + 1))

    assert check("least_loss", least_loss).status == "wrong"


def test_plain_python_is_as_good_as_numpy_and_may_change_its_input(capsys):
    def classify(p, threshold):
        print("debugging")
        flags = [bool(value >= threshold) for value in p]
        p[:] = 0
        return flags

    assert check("classify", classify).correct
    assert capsys.readouterr().out == ""


def test_an_exception_becomes_feedback():
    verdict = check("cost_threshold", lambda cost_fp, cost_fn: cost_fp / 0)
    assert verdict.status == "wrong"
    assert "ZeroDivisionError" in verdict.example and "cost_threshold(cost_fp=" in verdict.example
    assert "TypeError" in check("cost_threshold", lambda one: one).example


@pytest.mark.parametrize("result", ["0.5", [0.5, [1]], {}, float("nan"), object(), 10**400, 1j], ids=type)
def test_a_result_of_the_wrong_kind_is_wrong(result):
    assert check("cost_threshold", lambda cost_fp, cost_fn: result).status == "wrong"


def test_the_exercise_in_a_notebook():
    task = srm.coding("cost_threshold")
    assert "cost_threshold(cost_fp, cost_fn)" in task._repr_mimebundle_()[0]["text/markdown"]
    assert [task.hint()[:13] for _ in range(3)] == ["**Hint 1 of 2", "**Hint 2 of 2", "**Hint 2 of 2"]
    assert "def cost_threshold" in task.solution()
    assert task.check(lambda a, b: b / (a + b))._repr_markdown_().startswith("**Wrong.**")
    assert re.search("formula.*: wrong", repr(srm.summary()))
    assert task.check(lambda a, b: a / (a + b)).correct
    assert re.search("formula.*: right", repr(srm.summary()))


def test_bad_requests_name_their_cause():
    with pytest.raises(srm.InputError, match="auc_by_pairs"):
        srm.coding("auc")
    with pytest.raises(srm.InputError, match="no brackets"):
        srm.coding("cost_threshold").check(0.25)
