"""A key, submissions and overrides in format 1. Never remake them: later releases must mark them the same."""

import shutil
from pathlib import Path

from srmlib.problems.bank import BANK
from tests.classroom.school import School


def test_the_first_format_is_marked_from_the_key_alone(tmp_path, monkeypatch):
    monkeypatch.setattr(BANK, "families", {})
    school = School(tmp_path)
    shutil.copytree(Path(__file__).with_name("format-1"), school.folder)
    rows = school.grade(school.folder / "submissions.zip")
    assert [list(row.values()) for row in rows.values()] == [
        ["007", "Ann Lee", "graded", "6", "1", "3", "2", ""],
        ["008", "Émile Zola", "graded", "8.5", "2", "3.5", "3", "Overridden: Q2a."],
    ]
    feedback = school.page("feedback/007.html")
    assert "costs are swapped" in feedback
    assert "Carried forward" in feedback
