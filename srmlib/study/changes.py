"""Keep the views that sum things up, a sheet's summary and the progress view, true as the learner works."""

from collections.abc import Callable

_watchers: dict[str, Callable[[], None]] = {}


def watch(name: str, refresh: Callable[[], None]) -> None:
    """Call `refresh` after each change. Re-running a cell replaces its old view's watcher."""
    _watchers[name] = refresh


def announce() -> None:
    """Say that a question has been added or that its standing has changed."""
    for refresh in list(_watchers.values()):
        refresh()
