import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from srmlib.cli import main
from srmlib.course import install
from srmlib.course.folder import SECTIONS, current_course_folder

LESSON = Path("notebooks/01_decision_rule.ipynb")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)
    return (tmp_path / "home").resolve()


def start(*arguments, code=0):
    result = CliRunner().invoke(main, ["start", "--no-launch", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def test_the_default_folder_gets_the_whole_course(home, monkeypatch):
    assert str(home / "srm-course") in start()
    for section in SECTIONS:
        originals = {path.name for path in (install.course_files() / section).glob("*.ipynb")}
        assert originals and originals == {
            path.name for path in (home / "srm-course" / section).glob("*.ipynb")
        }
    monkeypatch.chdir(home / "srm-course/exercises")
    assert current_course_folder() == home / "srm-course"


def test_a_bare_start_returns_to_the_last_folder_from_anywhere(tmp_path, home, monkeypatch):
    start("mes études")
    monkeypatch.chdir(tmp_path / "mes études/solutions")
    assert str((tmp_path / "mes études").resolve()) in start()
    assert not home.exists()


def test_work_is_kept_and_a_renamed_notebook_is_replaced(tmp_path):
    start("course")
    lesson = tmp_path / "course" / LESSON
    original = lesson.read_bytes()
    lesson.write_bytes(b"my notes")
    assert "rename or delete yours" in start()
    assert lesson.read_bytes() == b"my notes"
    lesson.rename(lesson.with_name("mine.ipynb"))
    start()
    assert (lesson.read_bytes(), lesson.with_name("mine.ipynb").read_bytes()) == (original, b"my notes")


def test_a_newer_release_names_what_changed_and_overwrites_nothing(tmp_path, monkeypatch):
    start("course")
    before = (tmp_path / "course" / LESSON).read_bytes()
    shutil.copytree(install.course_files() / "notebooks", tmp_path / "release/notebooks")
    (tmp_path / "release" / LESSON).write_bytes(b"newer")
    monkeypatch.setattr(install, "course_files", lambda: tmp_path / "release")
    output = start()
    assert str(LESSON) in output and "02_cost_threshold" not in output
    assert (tmp_path / "course" / LESSON).read_bytes() == before


def test_a_moved_folder_is_reported_rather_than_begun_again(tmp_path):
    start("course")
    (tmp_path / "course").rename(tmp_path / "moved")
    assert "If you moved it" in start(code=1)
    assert not (tmp_path / "course").exists()


def test_a_file_is_not_a_folder(tmp_path):
    (tmp_path / "notes").write_text("keep")
    assert "is a file" in start("notes", code=1)
    assert "notes" in start("notes/inside", code=1)
