import json
import re
import zipfile

import nbformat
import pytest

from srmlib.classroom.drawing import choose_families
from srmlib.classroom.key import load_key
from srmlib.markup import jupyter_markdown
from srmlib.problems.bank import BANK
from tests.classroom.school import ROSTER, School, refusal, run, snapshot, write_csv


def test_the_handout_holds_valid_notebooks_of_text_and_nothing_secret(school):
    with zipfile.ZipFile(school.folder / "handout.zip") as handout:
        assert handout.namelist() == ["007.ipynb", "008.ipynb", "s1003.ipynb"]
        text = handout.read("007.ipynb").decode()
    notebook = nbformat.reads(text, as_version=4)
    nbformat.validate(notebook)
    assert {cell.cell_type for cell in notebook.cells} == {"markdown"}
    shown = "\n".join(cell.source for cell in notebook.cells)
    assert len(re.findall(r"^Q\d[a-z] .*: $", shown, re.MULTILINE)) == 9
    for problem in school.sheet("007").problems:
        seed = problem.id.partition("/")[2]
        assert int(seed) > 2**64
        assert seed not in text
        assert problem.family not in text
        assert jupyter_markdown(problem.statement) in shown
        assert jupyter_markdown(problem.solution.splitlines()[-1]) not in shown


def test_no_two_students_and_no_two_runs_share_numbers(school, tmp_path_factory):
    again = School(tmp_path_factory.mktemp("again"))
    again.assign()
    assert len({school.sheet(student).problems[0].statement for student, _ in ROSTER}) == 3
    assert school.sheet("007").problems != again.sheet("007").problems


def test_it_names_the_zip_to_share_and_writes_the_teachers_pages(tmp_path):
    school = School(tmp_path)
    assert f"Share this with the class: {school.folder / 'handout.zip'}" in school.assign()
    assert "Q2d Average loss" in (school.folder / "teacher/preview.html").read_text("utf-8")
    worked = (school.folder / "teacher/worked-key.html").read_text("utf-8")
    assert all(f"<b>{answer}</b>" in worked for answer in school.right_answers("s1003").values())


def test_a_key_is_never_overwritten(school):
    before = snapshot(school.folder)
    assert "--add" in refusal("assign", school.root / "roster.csv", "--out", school.folder)
    assert snapshot(school.folder) == before


def test_a_late_student_is_added_and_graded_and_nobody_else_changes(school):
    before = snapshot(school.folder)
    assert "Students added: 1." in school.assign([*ROSTER, ("S1003", "Late Comer")], "--add")
    after = snapshot(school.folder)
    assert all(after[path] == before[path] for path in before if path.suffix in (".json", ".ipynb"))
    assert "S1003-2.ipynb" in zipfile.ZipFile(school.folder / "handout.zip").namelist()
    school.submit("late.ipynb", school.filled("S1003"))
    assert school.outcomes() == {"007": "missing", "008": "missing", "s1003": "missing", "S1003": "9"}


def test_adding_remakes_lost_files_and_keeps_a_trial_run_out_of_the_handout(school):
    tried, lost = school.folder / "students/007.ipynb", school.folder / "students/008.ipynb"
    blanks = tried.read_bytes(), lost.read_bytes()
    tried.write_text(json.dumps(school.filled("007")))
    lost.unlink()
    assert "Students added: 0." in school.assign(ROSTER, "--add")
    assert (zipfile.ZipFile(school.folder / "handout.zip").read("007.ipynb"), lost.read_bytes()) == blanks
    assert tried.read_bytes() != blanks[0]


def test_a_roster_that_lost_its_leading_zeros_does_not_enrol_anyone_twice(school):
    roster = write_csv(school.root / "resaved.csv", [("id", "name"), ("7", "Ann Lee")])
    assert "has the id '007' in the key" in refusal("assign", roster, "--out", school.folder, "--add")


def test_awkward_ids_get_distinct_files_inside_the_folder(tmp_path):
    ids = ["ab", "AB", "../up", "a/b", "a\\b", "C:x", "NUL", "7", "007", "李", "..", "x" * 200]
    school = School(tmp_path)
    school.assign([(student, f"Person {at}") for at, student in enumerate(ids)])
    names = [path.name for path in (school.folder / "students").iterdir()]
    assert len({name.casefold() for name in names}) == len(ids) == len(list(tmp_path.rglob("*.ipynb")))
    assert all(re.fullmatch(r"[\w-]{1,60}\.ipynb", name) for name in names)
    for student in ids:
        school.submit(school.sheet(student).file_name, school.filled(student))
    assert school.outcomes() == dict.fromkeys(ids, "9")


def test_other_columns_can_be_named(tmp_path):
    roster = write_csv(tmp_path / "r.csv", [("First name", "Surname", "No."), ("Ann", "Lee", "007")])
    columns = ["--id-column", "no.", "--name-column", "First name", "--name-column", "Surname"]
    run("assign", roster, "--out", tmp_path / "a", "--lessons", "2-3", "--questions", "3", *columns)
    key = load_key(tmp_path / "a")
    assert key.students["007"].student.name == "Ann Lee"
    assert [problem.lesson for problem in key.first_sheet.problems] == [2, 2, 3]


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        ([("id", "name"), ("1", "A"), ("1", "B")], [], "is in row 2 too"),
        ([("id", "name"), ("", "A")], [], "row 2, column 'id' is empty"),
        ([("number", "name"), ("1", "A")], [], "--id-column"),
        ([("id", "name"), *((n, "A") for n in range(5001))], [], "The limit is 5,000"),
        ([("id", "name"), ("ab", "A"), ("AB", "B")], ["--shared"], "differ only by case"),
        ([("id", "name"), ("1", "A")], ["--lessons", "6"], "Lesson 6 has no questions"),
        ([("id", "name"), ("1", "A")], ["--lessons", "two"], "not a lesson"),
        ([("id", "name"), ("1", "A")], ["--families", "nope"], "The families are"),
        ([("id", "name"), ("1", "A")], ["--add"], "is not an assignment"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(tmp_path, rows, options, message):
    roster = write_csv(tmp_path / "roster.csv", rows)
    assert message in refusal("assign", roster, "--out", tmp_path / "a", *options)
    assert not (tmp_path / "a").exists()


def test_the_default_is_six_questions_from_the_exam_route():
    chosen = [BANK.families[name] for name in choose_families([], [], None)]
    assert [family.lesson for family in chosen] == [1, 2, 3, 4, 5, 7]


def test_every_family_can_be_assigned_answered_and_graded(tmp_path):
    school = School(tmp_path)
    school.assign(ROSTER, "--families", ",".join(BANK.families))
    assert len({tuple(school.parts(student)) for student, _ in ROSTER}) == 1
    school.submit("a.ipynb", school.filled("007"))
    only_first = {tag: "" for tag in school.parts("008") if tag != "Q1a"}
    school.submit("b.ipynb", school.filled("008", **only_first))
    assert school.outcomes() == {"007": str(len(school.parts("007"))), "008": "1", "s1003": "missing"}
