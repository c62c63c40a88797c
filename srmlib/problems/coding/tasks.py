"""A function for the learner to write, with trial inputs and the right result for each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any

from srmlib.core.inputs import InputError
from srmlib.problems.dice import Dice
from srmlib.problems.question_file import QuestionFile, blaming, paragraphs, sections
from srmlib.problems.shelf import Shelf

Arguments = dict[str, Any]

#: The numbers of cases tried, smallest first, so that the first failure is the easiest to follow by hand.
_SIZES = (1, 2, 3, 4, 6, 10, 30)
_TRIALS_OF_EACH_SIZE = 20


@dataclass(frozen=True, kw_only=True)
class Task:
    """`name` is the function's name, and the long texts are Markdown."""

    name: str
    title: str
    lesson: int
    prompt: str
    hints: tuple[str, ...]
    #: Python source for one right answer.
    solution: str
    #: Arguments for a trial with this many cases, or None where it would have no right result.
    draw: Callable[[Dice, int], Arguments | None]
    #: The right result, worked out in some other way than `solution`.
    solve: Callable[..., Any]

    @property
    def parameters(self) -> list[str]:
        """The function's parameters, in order."""
        return list(signature(self.solve).parameters)

    @property
    def stub(self) -> str:
        """The source that the learner starts from."""
        return f"def {self.name}({', '.join(self.parameters)}):\n    return ..."

    def trials(self) -> list[tuple[Arguments, Any]]:
        """Arguments with their right results, smallest first, and the same every time."""
        dice, names = Dice(self.name), self.parameters
        draws = filter(None, (self.draw(dice, size) for size in sorted(_SIZES * _TRIALS_OF_EACH_SIZE)))
        return [({name: drawn[name] for name in names}, self.solve(**drawn)) for drawn in draws]


def load_task(file: QuestionFile, shelf: Shelf) -> Task:
    """The exercise in this question.md and the question.py beside it."""
    code = shelf.module(file.path.with_suffix(".py"), "draw", "solve")
    with blaming(file.path):
        text = sections(file.body, "Prompt", "Hints", "Solution")
        source = re.fullmatch(r"```python\n(.+)\n```", text["Solution"], re.S)
        if not source or f"def {file.name}(" not in source[1]:
            raise InputError(
                f"The solution must be one ```python block that defines {file.name}, the folder's name."
            )
        return Task(
            name=file.name,
            title=file.head["title"],
            lesson=file.head["lesson"],
            prompt=text["Prompt"],
            hints=paragraphs(text["Hints"]),
            solution=source[1],
            draw=code.draw,
            solve=code.solve,
        )
