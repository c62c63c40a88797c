"""Files that earlier releases wrote. Never remake them: every later release must mark them the same."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from srmlib.classroom.key import load_key
from tests.classroom.school import School, read_csv

HERE = Path(__file__).parent


def marks(row):
    return [row[name] for name in ("id", "name", "status", "total", "Q1", "Q2", "Q3")]


@pytest.fixture
def first(tmp_path):
    """Key format 1, with a late student's key-2.json, two notebooks and an override."""
    school = School(tmp_path)
    shutil.copytree(HERE / "format-1", school.folder)
    return school


def test_key_1_with_a_late_student(first):
    rows = first.grade(source=first.folder / "submissions.zip")
    assert list(map(marks, rows.values())) == [
        ["007", "Ann Lee", "graded", "6", "1", "3", "2"],
        ["008", "Émile Zola", "graded", "8.5", "2", "3.5", "3"],
    ]
    assert "costs are swapped" in first.page("feedback/007.html")
    assert "Carried forward" in first.page("feedback/007.html")
    assert "Costs swapped" in first.page("class-report.html")


def test_a_gradebook_from_before_there_was_a_ledger_is_kept(first):
    first.out.mkdir()
    (first.out / "gradebook.csv").write_text("earlier marks")
    first.grade()
    assert (first.out / "earlier-1/gradebook.csv").read_text() == "earlier marks"


#: Notebooks that were left for review then, and now get a whole mark.
SETTLED_SINCE = {"personal": {}, "shared": {"036": "9", "037": "9", "038": "8", "050": "8"}}


@pytest.mark.parametrize("kind", ["personal", "shared"])
def test_a_class_of_mangled_notebooks_keeps_the_marks_in_its_gradebook(tmp_path, kind):
    school = School(tmp_path)
    zipfile.ZipFile(HERE / "format-1-classes.zip").extractall(tmp_path)
    school.folder = tmp_path / kind
    rows, settled = school.grade(source=school.folder / "submissions.zip"), {}
    for then in read_csv(school.folder / "gradebook.csv"):
        now = rows.pop(then["id"])
        if then["status"] != "review":
            assert marks(now) == marks(then)
        elif now["status"] != "review":
            settled[then["id"]] = now["total"]
        assert all(now[tag] == then[tag] for tag in ("Q1", "Q2", "Q3") if then[tag])
    assert (settled, rows) == (SETTLED_SINCE[kind], {})


@pytest.mark.parametrize(
    ("box", "new_cell", "outcome"),
    [
        ("right", "Q1a 1000 + 300 is the denominator\nso 0.5", ("graded", "1")),
        ("right", "Q1a Threshold: 0.9876", ("graded", "1")),
        ("", "Q1a: I could not see how\n1000 + 300", ("graded", "0")),
        ("", "The costs are 1000 and 300", ("graded", "0")),
        ("", "Q1a: 10/13", ("graded", "1")),
        ("9" * 120, "", ("review", "0")),
        ("&#" + "9" * 5000, "\ud83d", ("review", "0")),
    ],
    ids=range(7),
)
def test_working_in_a_new_cell_is_not_an_answer(first, box, new_cell, outcome):
    issued = next(iter(load_key(first.folder).notebooks.values()))
    cells = [cell["source"].replace("Q1a Threshold: ", f"Q1a Threshold: {box}") for cell in issued.cells]
    cells = [text.replace("Threshold: right", "Threshold: 10/13") for text in cells]
    cells[4] = cells[4].replace("Q2c Total loss: ", "Q2c Total loss: 1")
    first.submit("a.ipynb", json.dumps({"cells": [{"source": text} for text in [*cells, new_cell]]}))
    assert (first.grade()["007"]["status"], first.rows["007"]["Q1"]) == outcome


def test_key_2_with_its_answer_files_ledger_and_overrides(tmp_path):
    zipfile.ZipFile(HERE / "format-2.zip").extractall(tmp_path)
    school = School(tmp_path)
    (tmp_path / "nothing").mkdir()
    expected = [
        ["2700011", "Lee, Ann", "graded", "20", "4", "8", "8"],
        ["2700111", "Díaz, Bo", "graded", "15.3", "3", "6", "8"],
        ["2700211", "O'Neill, Cara", "review", "", "", "", ""],
    ]
    assert list(map(marks, school.grade(source=tmp_path / "nothing").values()))[:3] == expected
    assert read_csv(school.out / "upload/canvas-grades.csv")[2]["Week 1 (901)"] == "7.65"
    school.out = tmp_path / "afresh"
    assert list(map(marks, school.grade("--keep", "best").values()))[:3] == expected
