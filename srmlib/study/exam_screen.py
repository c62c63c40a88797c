"""The timed test on screen: its settings, its questions, the last check and the results."""

from dataclasses import dataclass, replace
from sqlite3 import Connection

from srmlib.study import choosing, documents
from srmlib.study.exam import MAX_QUESTIONS, MINUTES_A_QUESTION, Exam
from srmlib.study.screen import Event, Screen


@dataclass
class ExamSettings:
    """The boxes for the next test, as they were left."""

    length: str = "10"
    lessons: str = ", ".join(map(str, choosing.EXAM_ROUTE))

    @property
    def count(self) -> int | None:
        """The number of questions, if the box holds one that is allowed."""
        return next((n for n in range(1, MAX_QUESTIONS + 1) if str(n) == self.length.strip()), None)


class ExamScreen(Screen):
    """A new screen resumes where an old one stopped."""

    #: The start time of the test whose results have been left for the settings, or that awaits a yes.
    _dismissed: float | None = None
    _confirming: float | None = None

    def scene(self) -> str:
        exam, _ = self._act(Event("look"))
        return f"{self._stage(exam)}/{exam.started}/{exam.position}"

    def html(self) -> str:
        """Until the test is over, nothing here tells a right choice from a wrong one."""
        exam, settings = self._act(Event("look"))
        return self.render(
            f"test_{self._stage(exam)}.html",
            exam=exam,
            settings=settings,
            ticked=choosing.ticked_lessons(settings.lessons),
            offered=choosing.OFFERED,
            minutes=MINUTES_A_QUESTION,
            most=MAX_QUESTIONS,
        )

    def handle(self, event: Event) -> None:
        exam, _ = self._act(event)
        if event.action in ("finish", "go"):
            self._confirming = exam.started if event.action == "finish" else None
        elif event.action == "new":
            self._dismissed = exam.started

    def _stage(self, exam: Exam) -> str:
        if exam.running:
            return "confirm" if self._confirming == exam.started else "question"
        return "results" if exam.items and self._dismissed != exam.started else "settings"

    def _act(self, event: Event) -> tuple[Exam, ExamSettings]:
        def job(database: Connection) -> tuple[Exam, ExamSettings]:
            with documents.editing(database, "test-settings", ExamSettings) as settings:
                settings.length = event.boxes.get("length", settings.length)[:20]
                settings.lessons = event.boxes.get("lessons", settings.lessons)
            with documents.editing(database, "test", Exam.from_dict) as exam:
                # The deadline is tested first, in the same transaction, so no late answer can get in.
                if exam.running and (not exam.seconds_left or event.action == "submit"):
                    exam.finish(database)
                elif exam.running:
                    _work_on(exam, event)
                elif event.action == "start":
                    lessons = choosing.ticked_lessons(settings.lessons)
                    exam.start(database, lessons, settings.count, self.host.dice)
            return exam, settings

        return self.store.run(job)


def _work_on(exam: Exam, event: Event) -> None:
    item = exam.items[exam.position]
    picked = event.boxes.get("pick", item.picked)
    exam.items[exam.position] = replace(item, picked=picked, marked=item.marked ^ (event.action == "mark"))
    if event.action == "go" and int(event.value) in range(len(exam.items)):
        exam.position = int(event.value)
