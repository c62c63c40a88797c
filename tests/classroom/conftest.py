import pytest

from tests.classroom.school import School, repeatable_seeds


@pytest.fixture(autouse=True)
def _repeatable():
    with repeatable_seeds():
        yield


@pytest.fixture
def school(tmp_path):
    """Three students with personal notebooks, none of whom has handed anything in."""
    school = School(tmp_path)
    school.assign()
    return school
