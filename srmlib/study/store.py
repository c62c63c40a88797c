"""The file that holds a learner's progress, and what happens when it cannot be used."""

import os
import sqlite3
import stat
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from importlib.resources import files
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from srmlib.course.folder import STATE_DIRECTORY, current_course_folder

T = TypeVar("T")

FILE_NAME = "progress.sqlite3"
FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"SRML")
LOCK_WAIT_SECONDS = 20

_DAMAGED = "is damaged", "Put back a copy of it, or rename it to start afresh"
_NEWER = "was saved by a newer version of srmlib", "Upgrade srmlib"
_READ_ONLY = "is read-only", "Make it and its folder writable"
_LOCKED = "is locked by another program", "Close that program"
_UNWRITABLE = "cannot be written", "Check that its folder is writable and the disk is not full"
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
        #: Why the file is not being used, and what to do about it.
        self.trouble = ""
        self._told: str | None = None
        self._memory = None if path else _in_memory()
        self._verified: tuple[int, int] | None = None
        # JupyterLab delivers a widget's messages on a thread of their own.
        self._lock = threading.Lock()

    @property
    def saving(self) -> bool:
        """Whether progress will outlast this kernel."""
        return self._memory is None

    def run(self, job: Callable[[Connection], T]) -> T:
        """Run the job as one transaction, so that all of it is saved or none."""
        with self._lock:
            if self._memory is None:
                assert self.path is not None
                try:
                    return self._run_on_file(self.path, job)
                except (sqlite3.DatabaseError, OSError, UnicodeDecodeError) as error:
                    self._memory = self._leave_file(self.path, error)
            try:
                with self._memory:
                    return job(self._memory)
            except sqlite3.DatabaseError:
                if self.path is None:
                    raise
                self._memory = _in_memory()  # the read-only file that was copied is damaged too
                with self._memory:
                    return job(self._memory)

    def trouble_for(self, asker: str) -> str:
        """The trouble, but only for the first to ask, so that a notebook says it in one place."""
        if self.trouble and self._told is None:
            self._told = asker
        return self.trouble if self._told == asker else ""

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

    def _leave_file(self, path: Path, error: Exception) -> Connection:
        cause, remedy = trouble = _diagnose(error)
        self.trouble = (
            f"Your progress file, {path}, {cause}. It has been left as it is. You can go on practising, but "
            f"nothing new is being saved. {remedy}, then restart the kernel."
        )
        memory = _in_memory()
        if trouble in (_READ_ONLY, _UNWRITABLE):
            with (
                suppress(sqlite3.DatabaseError),
                closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)) as original,
            ):
                if _verify(original, every_page=True):
                    original.backup(memory)
        return memory


def current_store() -> Store:
    """The course folder's store. Under pytest, in solutions/ or outside a course folder, nothing is saved."""
    folder = current_course_folder()
    if folder is None or "PYTEST_VERSION" in os.environ or Path.cwd().is_relative_to(folder / "solutions"):
        return _store_at(None)
    return _store_at(folder / STATE_DIRECTORY / FILE_NAME)


_store_at = cache(Store)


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


def _diagnose(error: Exception) -> tuple[str, str]:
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


def _in_memory() -> Connection:
    database = sqlite3.connect(":memory:", check_same_thread=False)
    _create(database)
    return database


def _pragma(database: Connection, name: str) -> int | str:
    return database.execute(f"PRAGMA {name}").fetchone()[0]


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size
