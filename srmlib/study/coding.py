"""A coding exercise as `srm.coding` returns it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from srmlib.core.inputs import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.coding.checking import CodeVerdict, check_function
from srmlib.study import changes, sheet
from srmlib.study.rendering import Markdown, numbered_hint


class CodeFeedback(CodeVerdict):
    """A verdict that a notebook shows with its example as code."""

    def _repr_markdown_(self) -> str:
        verdict = f"**{self.status.capitalize()}.** {self.message}"
        return f"{verdict}\n\n{_as_code(self.example)}" if self.example else verdict


class CodingExercise:
    """A function to write. In a notebook it shows what the function must do."""

    def __init__(self, name: str) -> None:
        if name not in BANK.coding:
            raise InputError(
                f"There is no coding exercise {name!r}. The names are: {', '.join(BANK.coding)}."
            )
        self.task = BANK.coding[name]
        self._hints_given = 0
        self._left = sheet.NOT_ATTEMPTED
        sheet.register(name, self.task.title, lambda: self._left, optional=True)

    def check(self, function: Callable[..., Any]) -> CodeFeedback:
        """Run the function on varied inputs, and show the smallest that it gets wrong."""
        verdict = check_function(self.task, function)
        self._left = "" if verdict.correct else verdict.status
        changes.announce()
        return CodeFeedback(**asdict(verdict))

    def hint(self) -> Markdown:
        """The next hint. After the last one, that one again."""
        self._hints_given += 1
        return numbered_hint(self.task.hints, self._hints_given)

    def solution(self) -> Markdown:
        """One way to write the function."""
        return Markdown(_as_code(self.task.solution))

    def __repr__(self) -> str:
        return f"Write `{self.task.name}({', '.join(self.task.parameters)})`. {self.task.prompt}"

    def _repr_markdown_(self) -> str:
        return repr(self)


def _as_code(source: str) -> str:
    return f"```python\n{source}\n```"
