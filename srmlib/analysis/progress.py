"""Tell the user about long work."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from srmlib.core.bootstrap import Progress

#: Opens a task, from its description and its units of work if they are known.
Meter = Callable[[str, int | None], AbstractContextManager[Progress]]


@contextmanager
def terminal_meter(task: str, total: int | None) -> Iterator[Progress]:
    """A progress bar on standard error, which clears itself."""
    from tqdm import tqdm

    layout = "{l_bar}{bar}| {remaining} left" if total else "{desc}: {n:,} rows"
    with tqdm(desc=task, total=total, leave=False, bar_format=layout, mininterval=0.5) as bar:
        yield bar.update


@contextmanager
def silent_meter(task: str, total: int | None) -> Iterator[Progress]:
    """Shows nothing."""
    yield lambda _: None
