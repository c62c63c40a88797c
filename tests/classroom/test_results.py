"""The gradebook, the pages, the overrides, and grading again."""

import re
import zipfile
from pathlib import Path

import pytest

from tests.classroom.school import School, read_csv, refusal, snapshot, write_csv


def test_names_and_answers_stay_text(tmp_path):
    school = School(tmp_path)
    roster = [("=1+1", "<b>Bold</b>", "@SUM(A1)"), ("2", '=HYPERLINK("x")', "-5")]
    school.assign(roster, "--title", "<i>Week</i> $1 $2", header=("id", "name", "Total"))
    school.submit("a.ipynb", school.filled("=1+1", Q1a="<img src=x>"))
    rows = list(school.grade().values())
    assert [list(row.values())[:3] for row in rows] == [
        ["'=1+1", "<b>Bold</b>", "'@SUM(A1)"],
        ["2", '\'=HYPERLINK("x")', "-5"],
    ]
    assert list(rows[0])[:5] == ["id", "name", "Total-2", "status", "total"]
    assert b"<f>" not in zipfile.ZipFile(school.out / "gradebook.xlsx").read("xl/worksheets/sheet1.xml")
    pages = [path.read_text("utf-8") for path in tmp_path.rglob("*.html")]
    assert len(pages) == 5
    assert not any(tag in page for page in pages for tag in ("<b>Bold", "<img", "<i>Week"))
    assert "&lt;img src=x&gt;" in school.page("feedback/1_1.html")


def test_feedback_names_the_mistake_and_the_report_counts_it(school):
    for student in ("007", "008"):
        swapped = 1 - school.parts(student)["Q1a"].answer
        school.submit(f"{student}.ipynb", school.filled(student, Q1a=f"{swapped:.4f}"))
    school.grade()
    feedback, report = school.page("feedback/007.html"), school.page("class-report.html")
    assert "8 of 9 points" in feedback
    assert "costs are swapped" in feedback
    assert "“Costs swapped”, made by 2 of the class" in report
    assert "earned 50% of the points on Q1" in report


def test_those_who_may_still_hand_in_are_shown_no_solutions(school):
    school.submit("a.ipynb", school.filled("007", Q1a="dunno"))
    school.grade()
    for student in ("007", "008"):
        assert "Right answer" not in school.page(f"feedback/{student}.html")


def test_the_overrides_file_is_started_once_and_then_only_read(school):
    school.submit("a.ipynb", school.filled("007", Q1a="dunno"))
    school.grade()
    [row] = read_csv(school.overrides)
    assert (row["id"], row["question"], row["points"]) == ("007", "Q1a", "")
    assert school.outcomes()["007"] == "review"
    row |= {"points": "1", "comment": "Seen on paper"}
    write_csv(school.overrides, [row.keys(), row.values()])
    school.submit("b.ipynb", school.filled("008", Q1a="dunno"))
    before = snapshot(school.folder) | snapshot(school.inbox)
    assert school.outcomes() == {"007": "9", "008": "review", "s1003": "missing"}
    assert snapshot(school.folder) | snapshot(school.inbox) == before
    assert school.grade()["007"]["reason"] == "Overridden: Q1a."
    assert "Seen on paper" in school.page("feedback/007.html")


def test_work_on_paper_can_be_given_a_total_or_typed_in(school):
    school.override(
        ("007", "Total", "", "6,5"), *(("8", *pair) for pair in school.right_answers("008").items())
    )
    assert school.outcomes() == {"007": "6.5", "008": "9", "s1003": "missing"}


def test_an_overrides_file_may_be_emptied(school):
    school.override()
    assert set(school.outcomes().values()) == {"missing"}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("999", "Q1a", "", "1")], "row 2: no student has the id '999'"),
        ([("007", "Q9", "", "1")], "must be one of"),
        ([("007", "Q1a", "", "2")], "from 0 to 1"),
        ([("007", "Q1a", "06-Jan")], "cannot be read"),
        ([("007", "Q1", "0.2")], "one part"),
        ([("007", "Q1a", "0.2", "1")], "not both"),
        ([("007", "Q1a", "", "1"), ("007", "1(a)", "", "0")], "row 3: an earlier row"),
        ([("007", "", "", "", "gone.ipynb")], "no such files"),
    ],
)
def test_a_bad_override_is_refused_by_row(school, rows, message):
    school.override(*rows)
    assert message in school.refused()


def test_a_misspelt_heading_does_not_drop_decisions(school):
    write_csv(school.overrides, [("id", "question", "answer", "pionts"), ("007", "total", "", "3")])
    assert "'pionts'" in school.refused()
    header = ("ID", "Question", "Answer", "Points", "File", "My notes")
    write_csv(school.overrides, [header, ("007", "total", "", "3", "", "On paper")])
    assert school.outcomes()["007"] == "3"


def test_a_gradebook_that_the_teacher_changed_is_kept(school):
    school.grade()
    school.submit("a.ipynb", school.filled("007"))
    school.grade()
    assert not list(school.out.rglob("*yours*"))
    (school.out / "gradebook.csv").write_text("my notes")
    assert school.outcomes()["007"] == "9"
    assert (school.out / "gradebook.yours-1.csv").read_text() == "my notes"


def test_a_gradebook_open_in_excel_changes_nothing(school, monkeypatch):
    school.grade()
    before, real_open = snapshot(school.out), Path.open

    def as_on_windows(path, mode="r", *arguments, **options):
        if path.name == "gradebook.xlsx" and mode != "rb":
            raise PermissionError(13, "Permission denied", str(path))
        return real_open(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", as_on_windows)
    school.submit("a.ipynb", school.filled("007"))
    assert "gradebook.xlsx is open in another program" in school.refused()
    assert snapshot(school.out) == before


def test_results_never_land_on_an_input_or_on_another_assignments(school, tmp_path_factory):
    assert "another folder" in school.refused(out=school.inbox)
    school.grade()
    own = school.out / "gradebook.csv"
    assert "another folder" in refusal(
        "grade", school.folder, school.inbox, "--out", school.out, "--overrides", own
    )
    other = School(tmp_path_factory.mktemp("other"))
    other.assign()
    assert "results of another assignment" in other.refused(out=school.out)


@pytest.mark.parametrize(
    ("change", "message"),
    [(lambda text: text[:-9], "is damaged"), (lambda text: re.sub("1", "2", text, count=1), "later release")],
)
def test_a_key_that_cannot_be_read_is_refused(school, change, message):
    key = school.folder / "teacher/key.json"
    key.write_text(change(key.read_text()))
    assert message in school.refused()
