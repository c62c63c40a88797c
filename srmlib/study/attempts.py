"""The attempts that count, and what they add up to: mastery, habitual mistakes and review dates."""

from collections.abc import Iterable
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
# One short step brings a missed skill back in the same sitting. An exam is months away, not years.
_SCHEDULER = Scheduler(learning_steps=[timedelta(minutes=10)], maximum_interval=60, enable_fuzzing=False)


def now() -> datetime:
    """The clock for reviews and deadlines."""
    return datetime.now(UTC)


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
    time = now()
    added = database.execute(
        "INSERT OR IGNORE INTO attempts (problem, skill, source, outcome, time) VALUES (?, ?, ?, ?, ?)",
        (problem, family, source, outcome, time.isoformat(timespec="seconds")),
    )
    if added.rowcount:
        card, _ = _SCHEDULER.review_card(_card(database, family) or Card(0), _RATINGS[outcome], time)
        documents.save(database, f"card/{family}", card.to_dict())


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


def _card(database: Connection, family: str) -> Card | None:
    return documents.load(database, f"card/{family}", _card_from)


def _card_from(**fields: Any) -> Card | None:
    return Card.from_dict(fields) if fields else None  # type: ignore[arg-type]
