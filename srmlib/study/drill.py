"""The drill: one fresh question after another, with feedback on each."""

from dataclasses import dataclass, field
from sqlite3 import Connection

from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice
from srmlib.problems.model import Problem
from srmlib.study import attempts, choosing, documents
from srmlib.study.answering import Answering
from srmlib.study.panel import Event, Panel
from srmlib.study.rendering import render
from srmlib.study.store import current_store
from srmlib.study.work import Desk

_NAME = "drill"
_STILL = (
    "*Choose Run ▸ Run All Cells to start a drill, or to return to the question you were on. "
    "Each question has fresh numbers, feedback on your answer, hints and a worked solution.*"
)


@dataclass
class Drill:
    """The learner's settings, and the question in hand."""

    lessons: list[int] = field(default_factory=lambda: list(choosing.EXAM_ROUTE))
    #: Whether the drill chooses the lessons, and whether questions come with five choices.
    automatic: bool = True
    five_choices: bool = False
    #: The id of the problem on screen, or nothing while the settings are.
    problem: str = ""
    #: Why its skill was chosen, and its place in this run.
    reason: str = ""
    number: int = 0
    #: Skills passed over without an answer, and at which number. They wait while the others have a turn.
    skipped: dict[str, int] = field(default_factory=dict)

    def current(self) -> Problem | None:
        """The problem on screen."""
        family, _, seed = self.problem.partition("/")
        return BANK.problem(family, int(seed)) if family in BANK.families else None

    def scope(self, database: Connection) -> list[attempts.Skill]:
        """The skills to draw on. Left to choose, the drill adds any other skill that is due."""
        wanted = choosing.families_in(choosing.EXAM_ROUTE if self.automatic else self.lessons)
        skills = [attempts.skill(database, name) for name in choosing.families_in(choosing.OFFERED)]
        return [skill for skill in skills if skill.id in wanted or (self.automatic and skill.is_due)]

    def advance(self, database: Connection) -> None:
        """Move to a new problem, in a different skill if there is one."""
        last, skills = self.current(), self.scope(database)
        if last and last.id not in attempts.skill(database, last.family).problems:
            self.skipped[last.family] = self.number
        others = [skill for skill in skills if not last or skill.id != last.family] or skills
        waiting = {name for name, number in self.skipped.items() if self.number - number < len(others)}
        skill = choosing.next_skill([skill for skill in others if skill.id not in waiting] or others)
        self.problem = choosing.fresh_problem(database, skill.id, [last] if last else []).id
        self.reason = "due for review" if skill.is_due else "more practice" if skill.recent else "new skill"
        self.number += 1


class DrillPanel(Panel):
    """The drill's settings, then its questions."""

    def __init__(self) -> None:
        self._answering: Answering | None = None
        super().__init__(_NAME, current_store(), _STILL, "Drill")

    def scene(self) -> str:
        """The problem's id, or "settings"."""
        return self._read().problem or "settings"

    def html(self) -> str:
        """The question in hand, or else the settings."""
        drill = self._read()
        if answering := self._on_screen(drill):
            return render("drill_question.html", drill=drill, keys=True, **answering.context())
        due = self.store.run(lambda database: sum(skill.is_due for skill in Drill().scope(database)))
        return render("drill_settings.html", drill=drill, due=due, offered=choosing.OFFERED)

    def handle(self, event: Event) -> str | None:
        """Answer the question, or move between questions and settings."""
        answering = self._on_screen(self._read())
        if answering and event.action not in ("next", "settings"):
            focus = answering.handle(event)
            return "[data-action='next']" if event.action == "check" and answering.solved else focus
        self.store.run(lambda database: _move(database, event))
        return None

    def _read(self) -> Drill:
        return self.store.run(lambda database: documents.load(database, _NAME, Drill))

    def _on_screen(self, drill: Drill) -> Answering | None:
        if self._answering is None or self._answering.desk.problem.id != drill.problem:
            self._answering = None
            if problem := drill.current():
                form = five_choice(problem) if drill.five_choices else None
                self._answering = Answering(Desk(problem, self.store, "drill"), form)
        return self._answering


def _move(database: Connection, event: Event) -> None:
    with documents.editing(database, _NAME, Drill) as drill:
        if event.action == "settings":
            drill.problem = ""
        elif event.action == "next":
            drill.advance(database)
        else:
            if "lessons" in event.boxes:
                drill.lessons = choosing.ticked_lessons(event.boxes["lessons"])
            if "form" in event.boxes:
                drill.five_choices = event.boxes["form"] == "choices"
            if event.action == "start":
                drill.automatic, drill.number, drill.skipped = event.value == "automatic", 0, {}
                drill.advance(database)
