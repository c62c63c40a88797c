"""Random choices that are the same on every machine and in every Python and numpy version."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """A stream of choices fixed by its key. `random` and numpy promise no such stability; SHA-256 does.

    >>> Dice("demo/7").sample(range(100), 3) == Dice("demo/7").sample(range(100), 3)
    True
    """

    def __init__(self, key: str) -> None:
        self._state = key.encode()

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        self._state = hashlib.sha256(self._state).digest()
        return low + int.from_bytes(self._state) % (high - low + 1)

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[self.between(0, len(options) - 1)]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        """`count` different options, in random order."""
        pool = list(options)
        return [pool.pop(self.between(0, len(pool) - 1)) for _ in range(count)]
