"""A question as `srm.problem` returns it."""

import sys
from typing import TYPE_CHECKING, Any

from srmlib.problems.marking import Verdict, mark
from srmlib.problems.model import Problem, Value
from srmlib.study import sheet
from srmlib.study.rendering import Markdown, numbered_hint, render
from srmlib.study.store import current_store
from srmlib.study.work import Desk

if TYPE_CHECKING:
    from srmlib.study.answering import QuestionPanel

# A warning that has been printed is not repeated by a later call or by a widget.
_PRINTED = "printed"
_warned: set[str] = set()


class Feedback(Verdict):
    """A verdict that a notebook shows as feedback on each part."""

    def _repr_markdown_(self) -> str:
        return Markdown(render("feedback.md", verdict=self))._repr_markdown_()


class Question:
    """In a notebook, a question with answer boxes. Its methods do from code what its buttons do."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self._desk = Desk(problem, current_store(), "sheet")
        self._hints_given = 0
        self._panel: QuestionPanel | None = None
        sheet.register(problem.id, problem.title, self._left)

    @property
    def statement(self) -> Markdown:
        """The situation and what is asked, in Markdown."""
        return Markdown(render("statement.md", problem=self.problem))

    @property
    def answers(self) -> dict[str, Value]:
        """The right value of each part."""
        return self.problem.answers

    def check(self, /, **answers: Any) -> Feedback:
        """Mark answers given by part name, as in `check(threshold=0.2, decision="negative")`."""
        marks = mark(self.problem, answers).marks
        self._desk.submit(marks, in_boxes=False)
        self._warn()
        return Feedback(marks)

    def hint(self) -> Markdown:
        """The next hint. After the last one, that one again."""
        self._hints_given += 1
        self._desk.show_hints(self._hints_given)
        self._warn()
        return numbered_hint(self.problem.hints, self._hints_given)

    def solution(self) -> Markdown:
        """The solution, worked in this question's numbers. Later answers to it do not count as progress."""
        self._desk.show_solution()
        self._warn()
        return Markdown(self.problem.solution)

    def __repr__(self) -> str:
        return f"{self.problem.title} ({self.problem.id})\n\n{self.statement!r}"

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from srmlib.study.answering import QuestionPanel  # late, because widgets are slow to import

        if self._panel is None:
            still = render("question.md", problem=self.problem)
            self._panel = QuestionPanel(self._desk, still=still, plain=repr(self))
        return self._panel._repr_mimebundle_(**options)

    def _left(self) -> str:
        status = self._desk.read().status
        labels: dict[str, list[str]] = {}
        for part in self.problem.parts:
            labels.setdefault(status.get(part.name, sheet.NOT_ATTEMPTED), []).append(part.label)
        if len(labels) == 1:
            return "" if "right" in labels else next(iter(labels))
        return "; ".join(f"{word}: {', '.join(names)}" for word, names in labels.items() if word != "right")

    def _warn(self) -> None:
        trouble = self._desk.store.trouble_for(_PRINTED)
        if trouble and trouble not in _warned:
            _warned.add(trouble)
            print(trouble, file=sys.stderr)
