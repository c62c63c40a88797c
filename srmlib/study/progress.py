"""The progress view: mastery by skill, what is due, and the commonest mistakes."""

import math
from datetime import datetime
from sqlite3 import Connection
from typing import Any

from srmlib.problems.bank import BANK
from srmlib.study import attempts, choosing
from srmlib.study.panel import LivePanel
from srmlib.study.rendering import render
from srmlib.study.store import Store, current_store

_MISTAKES_SHOWN = 5
_STILL = (
    "*Choose Run ▸ Run All Cells to see your mastery of each skill, what is due for review, "
    "and the mistakes that you make most often.*"
)


def progress_panel() -> LivePanel:
    """The view, which follows the learner's answers."""
    store = current_store()
    return LivePanel("progress", lambda: _html(store), _STILL, "Progress")


def due_in_words(due: datetime | None) -> str:
    """When a skill is next due, such as "now", "in 10 minutes" or "in 3 days"."""
    if due is None:
        return ""
    minutes = math.ceil((due - attempts.now()).total_seconds() / 60)
    if minutes <= 0:
        return "now"
    size, unit = (1, "minute") if minutes < 60 else (60, "hour") if minutes < 23.5 * 60 else (24 * 60, "day")
    amount = round(minutes / size)
    return f"in {amount} {unit}{'s' if amount > 1 else ''}"


def _html(store: Store) -> str:
    standing = store.run(_standing)
    return render("progress.html", store=store, families=BANK.families, when=due_in_words, **standing)


def _standing(database: Connection) -> dict[str, Any]:
    return {
        "lessons": {
            lesson: [attempts.skill(database, family) for family in choosing.families_in([lesson])]
            for lesson in choosing.OFFERED
        },
        "exam_route": choosing.EXAM_ROUTE,
        "count": attempts.count(database),
        "mistakes": attempts.frequent_mistakes(database, _MISTAKES_SHOWN),
    }
