"""A learner's work on one problem, and the rules for which of it counts towards progress."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from sqlite3 import Connection

from srmlib.problems.marking import Mark
from srmlib.problems.model import Problem
from srmlib.problems.reading import MAX_ANSWER_LENGTH
from srmlib.study import attempts, changes, documents
from srmlib.study.store import Store

NOT_CHECKED = "not checked"


@dataclass
class Work:
    """What is saved for a problem. Each dictionary is keyed by part name."""

    typed: dict[str, str] = field(default_factory=dict)
    #: The status and message beside each box, until that box is edited.
    feedback: dict[str, list[str]] = field(default_factory=dict)
    #: How each part last fared, whether it was checked in a box or from code.
    status: dict[str, str] = field(default_factory=dict)
    #: Whether the first answer that could be judged was right.
    first: dict[str, bool] = field(default_factory=dict)
    hints: int = 0
    solution_seen: bool = False


@dataclass(frozen=True)
class Desk:
    """Where one problem is worked. Every change goes straight to the store."""

    problem: Problem
    store: Store
    source: attempts.Source

    def read(self) -> Work:
        """The work so far."""
        return self.store.run(lambda database: documents.load(database, self._name, Work))

    def keep_typing(self, boxes: Mapping[str, str]) -> None:
        """Save what is in the boxes. A box that has changed loses its old feedback."""

        def change(work: Work, _: Connection) -> None:
            for name, text in boxes.items():
                # One character past the limit is enough for marking to refuse it.
                text = text[: MAX_ANSWER_LENGTH + 1]
                if text != work.typed.get(name, ""):
                    work.typed[name] = text
                    work.feedback.pop(name, None)
                    work.status[name] = NOT_CHECKED if text.strip() else "not attempted"

        self._edit(change)

    def submit(self, marks: Mapping[str, Mark], *, in_boxes: bool) -> None:
        """Take the marks for every part that was asked, and count them if they are a first attempt."""

        def change(work: Work, database: Connection) -> None:
            if in_boxes:
                work.feedback = {name: [mark.status, mark.message] for name, mark in marks.items()}
            work.status |= {
                name: mark.status for name, mark in marks.items() if mark.status != "not attempted"
            }
            if not work.solution_seen:
                self._count(work, marks, database)

        self._edit(change)

    def show_hints(self, count: int) -> None:
        """Note that the first `count` hints have been shown."""

        def change(work: Work, _: Connection) -> None:
            work.hints = min(max(work.hints, count), len(self.problem.hints))

        self._edit(change)

    def show_solution(self) -> None:
        """Note that the solution has been shown, after which no answer to this problem counts."""

        def change(work: Work, _: Connection) -> None:
            work.solution_seen = True

        self._edit(change)

    @property
    def _name(self) -> str:
        return f"work/{self.problem.id}"

    def _count(self, work: Work, marks: Mapping[str, Mark], database: Connection) -> None:
        # Parts may be checked one at a time. A blank, a typing slip or rough rounding is not yet an answer.
        for name, mark in marks.items():
            if name not in work.first and mark.status in ("right", "wrong"):
                work.first[name] = mark.status == "right"
                attempts.record_mistakes(database, self.problem.id, (slip.name for slip in mark.mistakes))
        outcome: attempts.Outcome = "hinted" if work.hints else "right"
        if not all(work.first.values()):
            outcome = "wrong"
        if outcome == "wrong" or work.first.keys() >= marks.keys():
            attempts.record(database, self.problem.id, self.problem.family, self.source, outcome)

    def _edit(self, change: Callable[[Work, Connection], None]) -> None:
        def job(database: Connection) -> bool:
            with documents.editing(database, self._name, Work) as work:
                before = dict(work.status)
                change(work, database)
            return work.status != before

        if self.store.run(job):
            changes.announce()
