"""A written task. The learner writes, compares, and scores their own answer: no machine marks prose."""

from sqlite3 import Connection

from srmlib.core.inputs import InputError
from srmlib.problems.bank import BANK
from srmlib.problems.written import WrittenTask
from srmlib.study.exercise import LONG_TEXT, NOT_ATTEMPTED, Exercise, Work
from srmlib.study.screen import Cue, Event, Host


class WrittenScreen(Exercise):
    """The answer is fixed while the model answer is on show, so that the score is for what was written."""

    noun = "written task"

    def __init__(self, host: Host, name: str) -> None:
        if not isinstance(task := BANK.task(name), WrittenTask):
            raise InputError(f"{name} is a coding exercise, not a written task.")
        self.task = task
        super().__init__(
            host, f"written:{name}", self.task.title, dict.fromkeys(["answer", "points"], LONG_TEXT), ()
        )

    def scene(self) -> str:
        return "comparing" if self.work().solution_seen else "writing"

    def html(self) -> str:
        """Nothing of the model answer or the rubric is on the page until an answer has been written."""
        work = self.work()
        return self.render("written.html", screen=self, task=self.task, work=work, score=self._score(work))

    def handle(self, event: Event) -> Cue | None:
        super().handle(Event("type", boxes=event.boxes))
        if event.action == "compare":
            if not self.work().typed.get("answer", "").strip():
                raise InputError("Write your own answer first, even a short one. Then you can compare it.")
            self.show_solution()
            return Cue(focus="[data-model]", show="[data-model]")
        if event.action == "revise":
            self.edit(_back_to_writing)
            return Cue(focus="textarea", show="textarea")
        return None

    def standing(self) -> tuple[bool, str]:
        """It is done once the learner has scored it, whatever the score."""
        work = self.work()
        if (score := self._score(work)) is not None:
            return True, f"{score} of {self.task.marks} points, self-assessed"
        return False, "written, not yet assessed" if work.typed.get("answer", "").strip() else NOT_ATTEMPTED

    def _score(self, work: Work) -> int | None:
        if not (ticked := work.typed.get("points")):
            return None
        return sum(
            point.marks for place, point in enumerate(self.task.rubric) if str(place) in ticked.split(", ")
        )


def _back_to_writing(work: Work, _: Connection) -> None:
    work.solution_seen = False
    work.typed.pop("points", None)
