"""The file that holds a learner's progress, and what happens when it cannot be used."""

import sqlite3
import stat
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

T = TypeVar("T")

FILE_NAME = "progress.sqlite3"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SRML")
LOCK_WAIT_SECONDS = 20


class Trouble(NamedTuple):
    """Why the file is not being used, and what would mend that."""

    cause: str
    remedy: str


_DAMAGED = Trouble("is damaged", "Put back a copy of it, or rename it to start afresh")
_NEWER = Trouble("was saved by a newer version of srmlib", "Upgrade srmlib")
_READ_ONLY = Trouble("is read-only", "Make it and its folder writable")
_LOCKED = Trouble("is locked by another program", "Close that program")
_UNWRITABLE = Trouble("cannot be written", "Check that its folder is writable and the disk is not full")
_TROUBLE_BY_CODE = {
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_FULL: _UNWRITABLE,
    sqlite3.SQLITE_IOERR: _UNWRITABLE,
}


class NewerFormatError(sqlite3.DatabaseError):
    """The file is in a format that this release does not know."""


class Store:
    """Progress in an SQLite file. With no file, or after any trouble with it, progress is kept in memory."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self.trouble: Trouble | None = None
        self._memory = None if path else in_memory()
        self._verified: tuple[int, int] | None = None
        # JupyterLab delivers a widget's messages on a thread of their own.
        self._lock = threading.Lock()

    @property
    def saving(self) -> bool:
        """Whether progress is going to the file."""
        return self._memory is None

    def run(self, job: Callable[[Connection], T]) -> T:
        """Run the job as one transaction, so that all of it is saved or none."""
        with self._lock:
            if self._memory is None:
                assert self.path is not None
                try:
                    return self._run_on_file(self.path, job)
                except (sqlite3.DatabaseError, OSError, UnicodeDecodeError) as error:
                    self.trouble = _diagnose(error)
                    self._memory = in_memory()
                    if self.trouble != _DAMAGED:  # carry on from what it holds, if that can be read
                        with suppress(sqlite3.DatabaseError, OSError):
                            self._memory = in_memory(self.path.read_bytes())
            with self._memory:
                return job(self._memory)

    def _run_on_file(self, path: Path, job: Callable[[Connection], T]) -> T:
        # A connection for each job leaves the file free to be copied or moved, on Windows too.
        with closing(sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS)) as database, database:
            database.execute("BEGIN IMMEDIATE")
            # Reading every page is slow, so that is done only when something else has written the file.
            holds_progress = _verify(database, every_page=_stamp(path) != self._verified)
            if not path.stat().st_mode & stat.S_IWUSR:
                raise PermissionError(path)
            if not holds_progress:
                _create(database)
            result = job(database)
        self._verified = _stamp(path)
        return result


def in_memory(content: bytes | None = None) -> Connection:
    """No progress yet, or a copy of the progress file that has this content."""
    database = sqlite3.connect(":memory:", check_same_thread=False)
    if content is None:
        _create(database)
        return database
    if content:
        database.deserialize(content)
    if not _verify(database, every_page=True):
        raise sqlite3.DatabaseError("no progress")
    return database


def _verify(database: Connection, *, every_page: bool) -> bool:
    """Whether the file holds progress, as opposed to being new. Anything else is an error."""
    if not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]:
        return False
    if _pragma(database, "application_id") != APPLICATION_ID or not _pragma(database, "user_version"):
        raise sqlite3.DatabaseError("not a progress file")
    if _pragma(database, "user_version") != FORMAT_VERSION:
        raise NewerFormatError
    if every_page and _pragma(database, "quick_check(1)") != "ok":
        raise sqlite3.DatabaseError("damaged pages")
    return True


def _diagnose(error: Exception) -> Trouble:
    if isinstance(error, NewerFormatError):
        return _NEWER
    if isinstance(error, OSError):
        return _READ_ONLY if isinstance(error, PermissionError) else _UNWRITABLE
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _TROUBLE_BY_CODE.get(primary_code, _DAMAGED)


def _create(database: Connection) -> None:
    # Not executescript, which would commit first and let a second notebook in half-way.
    for statement in (files(__package__) / "schema.sql").read_text("utf-8").split(";"):
        database.execute(statement)
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {FORMAT_VERSION}")


def _pragma(database: Connection, name: str) -> int | str:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
