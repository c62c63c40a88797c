"""Whose file is it, and what happens to archives."""

import json
import os

import pytest

from srmlib.classroom import intake
from tests.classroom.school import ROSTER, School, edit, text_cell
from tests.classroom.simulation import zipped

NOBODY = {"007": "missing", "008": "missing", "s1003": "missing"}


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Ann Lee_31_assignsubmission_file_/work.pdf", "007"),
        ("Mary Ann Lee_32_assignsubmission_file_/work.pdf", "008"),
        ("zolaemile_LATE_4411_9902_work.docx", "s1003"),
        ("Homework 1_s1003_attempt_2026-01-05-10-00-00_work.ipynb", "s1003"),
        ("upload_55_007.ipynb", "007"),
        ("008/work.ipynb", "008"),
    ],
)
def test_an_unreadable_file_sends_the_student_it_is_named_for_to_review(school, name, student):
    school.submit(name, b"%PDF-1.7")
    assert school.outcomes() == NOBODY | {student: "review"}
    assert name in school.grade()[student]["reason"]


@pytest.mark.parametrize(
    "content",
    [b"", b"{", b"[]", b'{"cells": 3}', b'{"cells": [3]}', b'{"cells": [{"source": [1]}]}', b'{"a":' * 9999],
    ids=range(7),
)
def test_one_bad_file_never_stops_the_batch(school, content):
    school.submit("007.ipynb", content)
    school.submit("x.ipynb", school.filled("008"))
    assert school.outcomes() == NOBODY | {"007": "review", "008": "9"}


def test_a_truncated_file_is_known_by_its_content_alone(school):
    school.submit("x.ipynb", json.dumps(school.filled("008")).encode()[:-20])
    assert school.outcomes() == NOBODY | {"008": "review"}


def test_code_is_never_run(school, tmp_path):
    notebook = school.filled("007")
    notebook["cells"].append(text_cell(f"open({str(tmp_path / 'ran')!r}, 'w')", "code"))
    school.submit("x.ipynb", notebook)
    assert school.outcomes()["007"] == "9"
    assert not (tmp_path / "ran").exists()


def test_half_a_character_does_not_stop_the_results_being_written(school):
    school.submit("x.ipynb", school.filled("007", Q1a="\ud83d"))
    assert school.outcomes()["007"] == "review"


def test_a_classmates_notebook_is_caught_by_the_file_name(school):
    school.submit("zolaemile_4411_9902_007.ipynb", school.filled("007"))
    assert school.outcomes() == NOBODY | {"007": "review", "s1003": "review"}
    assert "named for Émile Zola (s1003) but is the notebook of Ann Lee (007)" in school.printed
    assert "Ann Lee" not in school.page("feedback/s1003.html")
    school.override(("s1003", "", "", "", "zolaemile_4411_9902_007.ipynb"))
    assert school.outcomes() == NOBODY | {"s1003": "9"}


def test_a_classmates_notebook_is_caught_when_the_id_in_it_is_changed(school):
    school.submit("x.ipynb", edit(school.filled("007"), "Student id: 007", "Student id: 008"))
    assert school.outcomes() == NOBODY | {"007": "review", "008": "review"}


def test_serial_numbers_in_a_file_name_are_not_taken_for_ids(school):
    school.submit("submission_008.ipynb", school.filled("007"))
    assert school.outcomes() == NOBODY | {"007": "9"}


def test_namesakes_are_told_apart_by_their_notebooks(tmp_path):
    school = School(tmp_path)
    school.assign([("1", "Wei Li"), ("2", "Wei Li")])
    school.submit("liwei_71_81_work.ipynb", school.filled("1", Q1b=""))
    school.submit("liwei_72_82_work.ipynb", school.filled("2"))
    assert school.outcomes() == {"1": "8", "2": "9"}


@pytest.mark.parametrize(("changes", "outcome"), [({}, "9"), ({"Q1b": ""}, "review")])
def test_a_pdf_beside_the_notebook_matters_only_for_blanks(school, changes, outcome):
    school.submit("Ann Lee/work.ipynb", school.filled("007", **changes))
    school.submit("Ann Lee/scan.pdf", b"%PDF-1.7")
    assert school.outcomes()["007"] == outcome


def test_a_shared_notebook_goes_by_the_typed_id(tmp_path):
    school = School(tmp_path)
    school.assign([*ROSTER, ("010", "No Id"), ("011", "Bad Id")], "--shared")
    assert [path.name for path in (school.folder / "students").iterdir()] == ["assignment.ipynb"]
    typed = {"a": "7", "b": "\n008", "c": "**S1003**", "No Id": "", "Bad Id": "999", "f": ""}
    for name, student in typed.items():
        school.submit(f"{name}.ipynb", edit(school.filled("007"), "Student id: ", f"Student id: {student}"))
    assert school.outcomes() == {"007": "9", "008": "9", "s1003": "9", "010": "9", "011": "review"}
    assert "f.ipynb has no student id typed in it" in school.printed


@pytest.mark.parametrize("name", ["../x.ipynb", "/x.ipynb", "a\\..\\..\\x.ipynb", "C:/x.ipynb"])
def test_an_archive_with_an_escaping_path_is_refused(school, name):
    archive = school.root / "lms.zip"
    archive.write_bytes(zipped({name: "{}"}))
    assert "points outside the archive" in school.refused(archive)
    assert not school.out.exists()


@pytest.mark.parametrize("content", [zipped({"../x.ipynb": "{}"}), b"PK", zipped({})], ids=range(3))
def test_a_students_own_bad_zip_is_only_their_problem(school, content):
    school.submit("007.zip", content)
    school.submit("x.ipynb", school.filled("008"))
    assert school.outcomes() == NOBODY | {"007": "review", "008": "9"}


def test_the_size_limits(school, monkeypatch):
    archive = school.root / "lms.zip"
    archive.write_bytes(zipped({"007.ipynb": " " * 200_000, "x.ipynb": json.dumps(school.filled("008"))}))
    monkeypatch.setattr(intake, "MAX_FILE_BYTES", 100_000)
    assert school.outcomes(archive) == NOBODY | {"007": "review", "008": "9"}
    assert "the limit for one file" in school.printed
    monkeypatch.setattr(intake, "MAX_TOTAL_BYTES", 100_000)
    assert "past the limit" in school.refused(archive)


def test_a_cut_off_download_is_refused(school):
    archive = school.root / "lms.zip"
    archive.write_bytes(zipped({"x.ipynb": "{}"})[:-10])
    assert "Download it again" in school.refused(archive)


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_links_are_not_followed(school):
    (school.inbox / "007.ipynb").symlink_to(school.folder / "teacher/key.json")
    assert school.outcomes() == NOBODY | {"007": "review"}


def test_the_assignment_and_the_results_are_not_taken_for_submissions(school):
    school.submit("x.ipynb", school.filled("007"))
    for _ in range(2):
        assert school.outcomes(school.root) == NOBODY | {"007": "9"}
