"""Add a downloaded progress file to the progress that is here. Nothing that is here is replaced."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from sqlite3 import Connection

from srmlib.core.inputs import InputError
from srmlib.study import attempts, documents
from srmlib.study.exam import Exam
from srmlib.study.exercise import Work
from srmlib.study.store import NewerFormatError, Store, in_memory

#: About 15,000 questions. As base64, this is the most that Jupyter carries in one message.
MAX_BYTES = 7_000_000


@dataclass
class Merged:
    """What a file added, and where it differed from what was here, which was kept."""

    attempts: int = 0
    answers: int = 0
    test: bool = False
    kept_answers: int = 0
    kept_test: bool = False


def load(store: Store, content: bytes) -> Merged:
    """Merge all of the file or, if any of it cannot be read, none."""
    if len(content) > MAX_BYTES:
        raise InputError(
            f"That file is over {MAX_BYTES // 10**6} MB, which is too large. Nothing was loaded."
        )
    try:
        # All of it is read first, so that a fault in the file is never taken for one in the store.
        with closing(in_memory(content)) as file:
            history = attempts.history(file)
            works = {
                name: _checked(documents.load(file, name, Work)) for name in documents.names(file, "work/")
            }
            exam = documents.load(file, "test", Exam.from_dict)
    except NewerFormatError:
        raise InputError(
            "That file is from a newer version of this course. Update this one, then load it."
        ) from None
    except (sqlite3.Error, ValueError, TypeError, AttributeError):
        raise InputError(
            "That is not a progress file from this course, or it is damaged. Nothing was loaded. "
            "Choose a file that came from “Download progress”; its name ends in .sqlite3."
        ) from None
    return store.run(lambda database: _merge(database, history, works, exam))


def _merge(
    database: Connection, history: list[attempts.Attempt], works: dict[str, Work], exam: Exam
) -> Merged:
    merged = Merged(attempts=attempts.add_history(database, history))
    for name, theirs in works.items():
        with documents.editing(database, name, Work) as ours:
            _merge_work(ours, theirs, merged)
    here = documents.load(database, "test", Exam.from_dict)
    if exam.items and not here.items:
        documents.save(database, "test", exam)
        merged.test = True
    merged.kept_test = bool(exam.items and here.items) and exam != here
    return merged


def _merge_work(ours: Work, theirs: Work, merged: Merged) -> None:
    ours.hints = max(ours.hints, theirs.hints)
    ours.solution_seen |= theirs.solution_seen
    ours.first = theirs.first | ours.first
    here = {name: text for name, text in ours.typed.items() if text.strip()}
    there = {name: text for name, text in theirs.typed.items() if text.strip()}
    if any(here[name] != text for name, text in there.items() if name in here):
        merged.kept_answers += 1
        return
    merged.answers += bool(there.keys() - here.keys())
    ours.typed |= there
    for name, status in theirs.status.items():
        if (
            (name in there or name not in here)
            and name not in ours.feedback
            and ours.status.get(name) != "right"
        ):
            ours.status[name] = status
            if name in theirs.feedback:
                ours.feedback[name] = theirs.feedback[name]


def _checked(work: Work) -> Work:
    _merge_work(Work(), work, Merged())
    return work
