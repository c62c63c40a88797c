"""Every folder in questions/ passes the check that `srmlib question check` runs."""

import pytest

from srmlib.authoring.inspection import inspect_question
from srmlib.problems.bank import BANK, COURSE_QUESTIONS, question_folders


@pytest.mark.parametrize("name", [folder.name for folder in question_folders(COURSE_QUESTIONS)])
def test_the_question_keeps_every_rule(name):
    assert inspect_question(BANK, name).faults == []
