from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import count

import pytest

from srmlib.course.folder import SECTIONS, STATE_DIRECTORY
from srmlib.problems.dice import Dice
from srmlib.study import attempts, screen
from tests.study.learner import restart_kernel


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    """A new kernel in the exercises of an empty course folder, where progress is saved as for a learner."""
    folder = tmp_path / "my course"
    for name in (STATE_DIRECTORY, *SECTIONS):
        (folder / name).mkdir(parents=True)
    monkeypatch.chdir(folder / "exercises")
    monkeypatch.delenv("SRMLIB_PROGRESS")
    monkeypatch.setattr(screen, "secret_dice", partial(next, map(Dice, map(str, count()))))
    restart_kernel()
    yield folder
    restart_kernel()


@pytest.fixture
def progress_file(course):
    return course / STATE_DIRECTORY / "progress.sqlite3"


@pytest.fixture
def wait(monkeypatch):
    """Stops the clock; `wait(minutes=5)` moves it on."""
    times = [datetime(2027, 1, 4, 9, tzinfo=UTC)]
    monkeypatch.setattr(attempts, "now", lambda: times[-1])
    return lambda **span: times.append(times[-1] + timedelta(**span))
