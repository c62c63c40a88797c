"""The timed test on screen: its settings, its questions, the last check and the results."""

from sqlite3 import Connection

from srmlib.study import changes, choosing, documents
from srmlib.study.panel import Event, Panel
from srmlib.study.paper import MAX_QUESTIONS, MINUTES_A_QUESTION, Paper
from srmlib.study.rendering import render
from srmlib.study.store import current_store

_NAME = "test"
_STILL = (
    "*Choose Run ▸ Run All Cells to start a timed test, to resume the one you were taking, "
    "or to see your last results.*"
)


class TestPanel(Panel):
    """Everything but the screen on show is in the store, so a new panel resumes where an old one stopped."""

    def __init__(self) -> None:
        self._settings = {"length": "10", "lessons": ", ".join(map(str, choosing.EXAM_ROUTE))}
        #: The start time of the test whose results have been left for the settings, or that awaits a yes.
        self._dismissed: float | None = None
        self._confirming: float | None = None
        self._finished: float | None = None
        super().__init__(_NAME, current_store(), _STILL, "Timed test")

    def scene(self) -> str:
        """The screen, the test and the question."""
        paper = self._act(Event("look"))
        return f"{self._screen(paper)}/{paper.started}/{paper.position}"

    def html(self) -> str:
        """The screen on show. Until the test is over, nothing in it tells a right choice from a wrong one."""
        paper = self._act(Event("look"))
        return render(
            f"test_{self._screen(paper)}.html",
            paper=paper,
            length=self._settings["length"],
            ticked=choosing.ticked_lessons(self._settings["lessons"]),
            offered=choosing.OFFERED,
            minutes=MINUTES_A_QUESTION,
            most=MAX_QUESTIONS,
        )

    def handle(self, event: Event) -> str | None:
        """Act on a pick or a button."""
        self._settings |= {name: text for name, text in event.boxes.items() if name in self._settings}
        paper = self._act(event)
        if event.action in ("finish", "go"):
            self._confirming = paper.started if event.action == "finish" else None
        elif event.action == "new":
            self._dismissed = paper.started
        return None

    def _screen(self, paper: Paper) -> str:
        if paper.running:
            return "confirm" if self._confirming == paper.started else "question"
        return "results" if paper.items and self._dismissed != paper.started else "settings"

    def _act(self, event: Event) -> Paper:
        def job(database: Connection) -> Paper:
            with documents.editing(database, _NAME, Paper.read) as paper:
                # The deadline is tested first, in the same transaction, so no late answer can get in.
                if paper.running and (not paper.seconds_left or event.action == "submit"):
                    paper.finish(database)
                elif paper.running:
                    _work_on(paper, event)
                elif event.action == "start":
                    lessons = choosing.ticked_lessons(self._settings["lessons"])
                    paper.start(database, lessons, self._settings["length"])
            return paper

        paper = self.store.run(job)
        if paper.finished != self._finished:
            self._finished = paper.finished
            changes.announce()
        return paper


def _work_on(paper: Paper, event: Event) -> None:
    item = paper.items[paper.position]
    if event.boxes.get("pick") in [option.text for option in item.options]:
        item.picked = event.boxes["pick"]
    if event.action == "mark":
        item.marked = not item.marked
    elif event.action == "go" and int(event.value) in range(len(paper.items)):
        paper.position = int(event.value)
