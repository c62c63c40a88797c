import pytest

from tests.classroom.school import School, repeatable_seeds


@pytest.fixture(autouse=True)
def _repeatable():
    with repeatable_seeds():
        yield


@pytest.fixture
def school(tmp_path):
    """An assignment for three students, none of whom has handed anything in."""
    return School(tmp_path).assign()
