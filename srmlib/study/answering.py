"""Answer boxes with Check, Hint and Solution, as both the sheets and the drill show them."""

from typing import Any

from srmlib.problems.choices import FiveChoice
from srmlib.problems.marking import Mark, mark, mark_part
from srmlib.study.panel import Event, Panel
from srmlib.study.rendering import render
from srmlib.study.work import Desk


class Answering:
    """One problem on screen: with a box for each part or, given `form`, as five choices."""

    def __init__(self, desk: Desk, form: FiveChoice | None = None) -> None:
        self.desk, self.form = desk, form
        self._parts = [form.part] if form else list(desk.problem.parts)
        self._solution_open = False

    @property
    def solved(self) -> bool:
        """Whether every box has been checked and is right."""
        return not self._open_parts()

    def handle(self, event: Event) -> str | None:
        """Save the boxes and act on a button. Returns where the focus should go, as `Panel.handle` does."""
        names = [part.name for part in self._parts]
        self.desk.keep_typing({name: text for name, text in event.boxes.items() if name in names})
        if event.action == "check":
            self.desk.submit(self._marks(self.desk.read().typed), in_boxes=True)
        elif event.action == "hint":
            self.desk.show_hints(self.desk.read().hints + 1)
        elif event.action == "solution":
            self.desk.show_solution()
            self._solution_open = not self._solution_open
        if event.action == "check" and (open_parts := self._open_parts()):
            return f"[name='{open_parts[0]}']"
        return None

    def context(self) -> dict[str, Any]:
        """What the template `answering.html` needs."""
        return {
            "problem": self.desk.problem,
            "form": self.form,
            "work": self.desk.read(),
            "solved": self.solved,
            "solution_open": self._solution_open,
        }

    def _open_parts(self) -> list[str]:
        feedback = self.desk.read().feedback
        return [part.name for part in self._parts if feedback.get(part.name, [""])[0] != "right"]

    def _marks(self, typed: dict[str, str]) -> dict[str, Mark]:
        if self.form is None:
            return mark(self.desk.problem, {part.name: typed.get(part.name) for part in self._parts}).marks
        part = self.form.part
        picked = (choice.mark for choice in self.form.choices if choice.text == typed.get(part.name))
        return {part.name: next(picked, mark_part(part, None))}


class QuestionPanel(Panel):
    """A question on an exercise sheet."""

    def __init__(self, desk: Desk, still: str, plain: str) -> None:
        self._answering = Answering(desk)
        super().__init__(desk.problem.id, desk.store, still, plain)

    def html(self) -> str:
        """The question, the boxes and whatever help has been asked for."""
        return render("answering.html", **self._answering.context())

    def handle(self, event: Event) -> str | None:
        """Pass the event to the boxes."""
        return self._answering.handle(event)
