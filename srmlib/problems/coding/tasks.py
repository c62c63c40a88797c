"""Each coding task's trial inputs, and the right result for any of them. Their text is in tasks.toml."""

import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import numpy as np

from srmlib.core.calibration import correct_base_rate
from srmlib.core.confusion import confusion
from srmlib.core.costs import Costs
from srmlib.core.inputs import InputError
from srmlib.core.metrics import roc_auc
from srmlib.core.optimum import best_threshold
from srmlib.problems.dice import Dice

Arguments = dict[str, Any]

#: The numbers of cases tried, smallest first, so that the first failure is the easiest to follow by hand.
_SIZES = (1, 2, 3, 4, 6, 10, 30)
_TRIALS_OF_EACH_SIZE = 20


@dataclass(frozen=True, kw_only=True)
class Task:
    """A function to write. `name` is the function's name, and the long texts are Markdown."""

    name: str
    title: str
    prompt: str
    hints: list[str]
    #: Python source for one right answer.
    solution: str
    #: The function's parameters, in order. Each is drawn by the entry of that name in `_DRAWS`.
    parameters: list[str]
    #: The right result, or `InputError` for arguments that have none.
    reference: Callable[..., Any]

    @property
    def stub(self) -> str:
        """The source that the learner starts from."""
        return f"def {self.name}({', '.join(self.parameters)}):\n    return ..."

    def trials(self) -> list[tuple[Arguments, Any]]:
        """Arguments with their right results, smallest first, and the same every time."""
        dice, trials = Dice(self.name), []
        for size in sorted(_SIZES * _TRIALS_OF_EACH_SIZE):
            arguments = {name: _DRAWS[name](dice, size) for name in self.parameters}
            try:
                trials.append((arguments, self.reference(**arguments)))
            except InputError:  # such as the AUC of one class
                continue
        return trials


def _share(dice: Dice, size: int) -> float:
    # So few values that scores often tie with each other and with the threshold.
    steps = 5 if size < 6 else 20
    return dice.between(1, steps - 1) / steps


def _cost(dice: Dice, size: int) -> int:
    return 100 * dice.between(1, 3 * size)


_DRAWS: dict[str, Callable[[Dice, int], Any]] = {
    "y": lambda dice, size: [dice.between(0, 1) for _ in range(size)],
    "p": lambda dice, size: [_share(dice, size) for _ in range(size)],
    "amount": lambda dice, size: [1000 * dice.between(1, 9) for _ in range(size)],
    **dict.fromkeys(["cost_fp", "cost_fn"], _cost),
    **dict.fromkeys(["threshold", "interest", "prevalence", "sensitivity", "specificity"], _share),
    **dict.fromkeys(["score", "sample_rate", "true_rate"], _share),
}


def _counts(y: list[int], p: list[float], threshold: float) -> tuple[int, ...]:
    table = confusion(y, p, threshold)
    return table.tp, table.fp, table.fn, table.tn


def _loan_profit(y: list[int], p: list[float], amount: list[int], threshold: float, interest: float) -> float:
    return -confusion(y, p, threshold).loss(Costs(fp=0, fn=amount, tn=-interest * np.array(amount)))


_REFERENCES: dict[str, Callable[..., Any]] = {
    "classify": lambda p, threshold: [value >= threshold for value in p],
    "cost_threshold": lambda cost_fp, cost_fn: Costs(fp=cost_fp, fn=cost_fn).threshold,
    "confusion_counts": _counts,
    "population_loss": lambda cost_fp, cost_fn, **rates: Costs(fp=cost_fp, fn=cost_fn).population_loss(
        **rates
    ),
    "least_loss": lambda y, p, cost_fp, cost_fn: best_threshold(y, p, Costs(fp=cost_fp, fn=cost_fn)).loss,
    "auc_by_pairs": lambda y, p: roc_auc(y, p),
    "loan_profit": _loan_profit,
    "corrected_probability": lambda score, **rates: correct_base_rate(score, **rates),
}

TASKS = {
    name: Task(name=name, reference=_REFERENCES[name], **text)
    for name, text in tomllib.loads((files(__package__) / "tasks.toml").read_text("utf-8")).items()
}
