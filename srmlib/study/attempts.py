"""The attempts that count, and what they add up to: mastery, habitual mistakes and review dates."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from sqlite3 import Connection
from typing import Any, Literal

from fsrs import Card, Rating, Scheduler

from srmlib.study import documents

Outcome = Literal["right", "hinted", "wrong"]
Source = Literal["sheet", "drill", "test"]

#: Mastery looks at this many of a skill's latest attempts, and needs this many right in a row.
RECENT, MASTERY_RUN = 5, 3

_RATINGS = {"right": Rating.Good, "hinted": Rating.Hard, "wrong": Rating.Again}
# FSRS's own short steps would hold a skill for as long as it needs hints. An exam is months away, not years.
_SCHEDULER = Scheduler(learning_steps=[], relearning_steps=[], maximum_interval=60, enable_fuzzing=False)
_AFTER_A_MISS = timedelta(minutes=10)


def now() -> datetime:
    """The clock for reviews and deadlines."""
    return datetime.now(UTC)


@dataclass(frozen=True)
class Attempt:
    """A question that counted, with the names of the mistakes made in it."""

    problem: str
    skill: str
    source: Source
    outcome: Outcome
    time: datetime
    mistakes: Sequence[str] = ()


@dataclass(frozen=True)
class Skill:
    """How the learner stands with one problem family."""

    id: str
    #: The latest outcomes, oldest first, and the problems that they came from.
    recent: tuple[Outcome, ...]
    problems: tuple[str, ...]
    due: datetime | None

    @property
    def score(self) -> float:
        """The share of recent attempts that were right; one that needed a hint counts half."""
        return (self.recent.count("right") + self.recent.count("hinted") / 2) / max(1, len(self.recent))

    @property
    def level(self) -> str:
        """Mastery in words."""
        if not self.recent:
            return "Not started"
        if self.recent[-MASTERY_RUN:] == ("right",) * MASTERY_RUN:
            return "Mastered"
        return "Getting there" if self.score >= 0.5 else "Needs work"

    @property
    def is_due(self) -> bool:
        """Whether it is time to review this skill."""
        return self.due is not None and self.due <= now()


def record(database: Connection, problem: str, family: str, source: Source, outcome: Outcome) -> None:
    """Count an attempt and reschedule its skill, unless this problem has been counted before."""
    attempt = Attempt(problem, family, source, outcome, now())
    if _insert(database, attempt):
        _schedule(database, family, _card(database, family), [attempt])


def history(database: Connection) -> list[Attempt]:
    """Every attempt, oldest first."""
    mistakes: dict[str, list[str]] = {}
    for name, problem in database.execute("SELECT name, problem FROM mistakes"):
        mistakes.setdefault(problem, []).append(name)
    rows = database.execute("SELECT problem, skill, source, outcome, time FROM attempts ORDER BY id")
    return [
        Attempt(
            problem,
            family,
            source,
            outcome,
            datetime.fromisoformat(time).astimezone(UTC),
            mistakes.get(problem, ()),
        )
        for problem, family, source, outcome, time in rows
    ]


def add_history(database: Connection, others: Iterable[Attempt]) -> int:
    """Count attempts made elsewhere, as if they had been made here at the time. Returns how many were new."""
    new = [attempt for attempt in others if not counted(database, attempt.problem)]
    together = sorted([*history(database), *new], key=lambda attempt: attempt.time)
    database.execute("DELETE FROM attempts")  # their ids give their order
    for attempt in together:
        _insert(database, attempt)
    for family in {attempt.skill for attempt in new}:
        _schedule(database, family, None, [attempt for attempt in together if attempt.skill == family])
    return len(new)


def counted(database: Connection, problem: str) -> bool:
    """Whether this problem has had its attempt."""
    return bool(database.execute("SELECT 1 FROM attempts WHERE problem = ?", (problem,)).fetchone())


def record_mistakes(database: Connection, problem: str, names: Iterable[str]) -> None:
    """Count each named mistake, once for a problem."""
    database.executemany("INSERT OR IGNORE INTO mistakes VALUES (?, ?)", [(name, problem) for name in names])


def skill(database: Connection, family: str) -> Skill:
    """The learner's standing in one family. It reads only the latest attempts, however many there are."""
    query = "SELECT outcome, problem FROM attempts WHERE skill = ? ORDER BY id DESC LIMIT ?"
    rows = database.execute(query, (family, RECENT)).fetchall()[::-1]
    card = _card(database, family)
    due = card.due if card else None
    return Skill(family, tuple(row[0] for row in rows), tuple(row[1] for row in rows), due)


def count(database: Connection) -> int:
    """How many attempts have counted."""
    return database.execute("SELECT count(*) FROM attempts").fetchone()[0]


def frequent_mistakes(database: Connection, limit: int) -> list[tuple[str, int]]:
    """The names of the commonest mistakes, each with the number of problems in which it was made."""
    query = "SELECT name, count(*) AS times FROM mistakes GROUP BY name ORDER BY times DESC, name LIMIT ?"
    return database.execute(query, (limit,)).fetchall()


def _insert(database: Connection, attempt: Attempt) -> bool:
    record_mistakes(database, attempt.problem, attempt.mistakes)
    row = (
        attempt.problem,
        attempt.skill,
        attempt.source,
        attempt.outcome,
        attempt.time.isoformat(timespec="seconds"),
    )
    query = "INSERT OR IGNORE INTO attempts (problem, skill, source, outcome, time) VALUES (?, ?, ?, ?, ?)"
    return bool(database.execute(query, row).rowcount)


def _schedule(database: Connection, family: str, card: Card | None, attempts: Iterable[Attempt]) -> None:
    card = card or Card(0)
    for attempt in attempts:
        card, _ = _SCHEDULER.review_card(card, _RATINGS[attempt.outcome], attempt.time)
        if attempt.outcome == "wrong":
            card.due = attempt.time + _AFTER_A_MISS
    documents.save(database, f"card/{family}", card)


def _card(database: Connection, family: str) -> Card | None:
    return documents.load(database, f"card/{family}", _card_from)


def _card_from(**fields: Any) -> Card | None:
    return Card.from_dict(fields) if fields else None  # type: ignore[arg-type]
