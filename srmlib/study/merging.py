"""Add a downloaded progress file to the progress that is here. Nothing that is here is replaced."""

from contextlib import closing
from dataclasses import dataclass
from sqlite3 import Connection

from srmlib.core.inputs import InputError
from srmlib.study import attempts, documents
from srmlib.study.exam import Exam
from srmlib.study.exercise import Work
from srmlib.study.store import NewerFormatError, Store, in_memory

#: Over 5,000 questions. As base64, this is the most that Jupyter carries in one message.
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
        raise InputError(f"That file is over {MAX_BYTES // 10**6} MB, so nothing was loaded.")
    try:
        file = in_memory(content)
        with closing(in_memory()) as trial:  # so that a fault in the file is not taken for one in the store
            _merge(trial, file)
    except NewerFormatError:
        raise InputError("That file is from a newer version of the course. Update this one first.") from None
    except Exception:
        raise InputError(
            "That is not a progress file from this course, or it is damaged. Nothing was loaded. "
            "Choose a file that came from “Download progress”; its name ends in .sqlite3."
        ) from None
    with closing(file):
        return store.run(lambda database: _merge(database, file))


def _merge(database: Connection, file: Connection) -> Merged:
    merged = Merged(attempts=attempts.add_history(database, file))
    for (name,) in file.execute("SELECT name FROM documents WHERE name GLOB 'work/*'"):
        with documents.editing(database, name, Work) as work:
            _merge_work(work, documents.load(file, name, Work), merged)
    ours, theirs = (documents.load(each, "test", Exam.from_dict) for each in (database, file))
    if theirs.items and not ours.items:
        documents.save(database, "test", theirs)
        merged.test = True
    merged.kept_test = bool(ours.items and theirs.items) and ours != theirs
    return merged


def _merge_work(ours: Work, theirs: Work, merged: Merged) -> None:
    ours.hints = max(ours.hints, theirs.hints)
    ours.solution_seen |= theirs.solution_seen
    ours.first = theirs.first | ours.first
    here, there = ({box: text for box, text in work.typed.items() if text.strip()} for work in (ours, theirs))
    if any(here[box] != there[box] for box in here.keys() & there.keys()):
        merged.kept_answers += 1
        return
    new = there.keys() - here.keys()
    merged.answers += bool(new)
    ours.typed |= there
    for box, status in theirs.status.items():
        if box in new or (status == "right" and here.get(box) == there.get(box)):
            ours.status[box] = status
            ours.feedback.pop(box, None)
            if box in theirs.feedback:
                ours.feedback[box] = theirs.feedback[box]
