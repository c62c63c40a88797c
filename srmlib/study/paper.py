"""A timed test as data: its questions, the learner's picks, the deadline and the score."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from sqlite3 import Connection
from typing import Any

from srmlib.core.inputs import InputError
from srmlib.problems.choices import five_choice
from srmlib.problems.model import Problem
from srmlib.study import attempts, choosing

MINUTES_A_QUESTION = 6
MAX_QUESTIONS = 60


@dataclass(frozen=True)
class Option:
    """One of the five choices, and what picking it means."""

    text: str
    right: bool
    message: str
    mistakes: list[str]


@dataclass
class Item:
    """A question, written out in full so that a test resumes unchanged after an upgrade."""

    problem: str
    family: str
    title: str
    lesson: int
    section: str
    statement: str
    prompt: str
    solution: str
    options: list[Option]
    #: The text of the option picked.
    picked: str = ""
    marked: bool = False

    @classmethod
    def of(cls, problem: Problem) -> "Item":
        """The problem in five-choice form."""
        form = five_choice(problem)
        return cls(
            problem=problem.id,
            family=problem.family,
            title=problem.title,
            lesson=problem.lesson,
            section=problem.section,
            statement=problem.statement,
            prompt=form.part.prompt,
            solution=problem.solution,
            options=[
                Option(each.text, each.correct, each.mark.message, [slip.name for slip in each.mark.mistakes])
                for each in form.choices
            ],
        )

    @property
    def answer(self) -> Option | None:
        """The option picked, if any."""
        return next((option for option in self.options if option.text == self.picked), None)

    @property
    def right(self) -> bool:
        """Whether the right option was picked."""
        return self.answer is not None and self.answer.right


@dataclass
class Paper:
    """The test in hand. With no items, there is none. Times are seconds since 1970, UTC."""

    items: list[Item] = field(default_factory=list)
    started: float = 0
    deadline: float = 0
    finished: float | None = None
    position: int = 0

    @classmethod
    def read(cls, items: Collection[dict[str, Any]] = (), **fields: Any) -> "Paper":
        """The paper from its stored fields."""
        for item in items:
            item["options"] = [Option(**option) for option in item["options"]]
        return cls([Item(**item) for item in items], **fields)

    @property
    def running(self) -> bool:
        """Whether it has been started and not yet finished."""
        return bool(self.items) and self.finished is None

    @property
    def seconds_left(self) -> float:
        """The time to the deadline, by the kernel's clock."""
        return max(0, self.deadline - attempts.now().timestamp())

    def start(self, database: Connection, lessons: Collection[int], length: str) -> None:
        """Draw the questions, and then start the clock."""
        if length.strip() not in map(str, range(1, MAX_QUESTIONS + 1)):
            raise InputError(f"The number of questions must be a whole number from 1 to {MAX_QUESTIONS}.")
        problems: list[Problem] = []
        for family in choosing.spread(lessons, int(length)):
            problems.append(choosing.fresh_problem(database, family, problems))
        self.items, self.position, self.finished = [Item.of(problem) for problem in problems], 0, None
        self.started = attempts.now().timestamp()
        self.deadline = self.started + 60 * MINUTES_A_QUESTION * len(self.items)

    def finish(self, database: Connection) -> None:
        """Stop the clock and count the answers. A question left blank scores nothing, but is no attempt."""
        self.finished = min(attempts.now().timestamp(), self.deadline)
        for item in self.items:
            if item.answer:
                attempts.record(
                    database, item.problem, item.family, "test", "right" if item.right else "wrong"
                )
                attempts.record_mistakes(database, item.problem, item.answer.mistakes)

    def by_lesson(self) -> dict[int, list[Item]]:
        """The questions of each lesson, in the order of the course."""
        lessons = sorted({item.lesson for item in self.items})
        return {lesson: [item for item in self.items if item.lesson == lesson] for lesson in lessons}

    def mistakes(self) -> list[tuple[str, int]]:
        """The mistakes recognised and how often each was made, the commonest first."""
        answers = (item.answer for item in self.items if item.answer)
        return Counter(name for answer in answers for name in answer.mistakes).most_common()
