"""Small records in the store, such as what was typed or a test in hand: dataclasses kept as JSON."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from sqlite3 import Connection
from typing import TypeVar

T = TypeVar("T")


def load(database: Connection, name: str, build: Callable[..., T]) -> T:
    """`build` called with the record's fields as keywords, or with none if there is no such record."""
    row = database.execute("SELECT json FROM documents WHERE name = ?", (name,)).fetchone()
    try:
        return build(**json.loads(row[0])) if row else build()
    except (ValueError, TypeError, KeyError) as error:
        raise sqlite3.DatabaseError(f"unreadable record {name}") from error


def save(database: Connection, name: str, record: object) -> None:
    """Add or replace the record."""
    database.execute("INSERT OR REPLACE INTO documents VALUES (?, ?)", (name, _as_json(record)))


@contextmanager
def editing(database: Connection, name: str, build: Callable[..., T]) -> Iterator[T]:
    """The record, to be saved afterwards if it has changed."""
    record = load(database, name, build)
    before = _as_json(record)
    yield record
    if _as_json(record) != before:
        save(database, name, record)


def _as_json(record: object) -> str:
    return json.dumps(record, default=vars)
