"""Reading answer files, deciding whose they are, and adding run to run."""

import os
import random

import pytest

from srmlib.classroom import intake
from srmlib.classroom.round_trip import zipped
from tests.classroom.school import NOBODY, School


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", ""),
        lambda text: text.replace("\n", "<br />").replace(" ", "&#160;").replace("$", "&#36;"),
        lambda text: f'<html><body><p>Here you are!</p><pre><span style="a: b">{text}</span></pre>Thanks',
        lambda text: text.replace("10:00:00", "09:00:00").replace("Q1a:", "Q1a: 9") + text,
        lambda text: text + text.replace("10:00:00", "09:00:00").replace("Q1a:", "Q1a: 9"),
    ],
    ids=["notepad", "utf-16", "one line", "html", "chatty", "pasted twice", "newer first"],
)
def test_an_answer_file_survives_editors_and_text_boxes(school, change):
    school.submit("x", change(school.answers("007", [2, 3, 1])))
    assert school.outcomes() == NOBODY | {"007": "9"}


def test_a_file_cut_short_anywhere_never_gives_a_wrong_mark(tmp_path):
    whole = School(tmp_path / "measure").assign().answers("0")
    school = School(tmp_path).assign(roster=[(str(n), "") for n in range(len(whole) - 1)])
    for n in range(len(whole) - 1):
        school.submit(f"{n}.txt", school.answers(str(n))[:n])
    assert set(school.outcomes().values()) <= {"review", "9"}


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("format 1", "format 2", "later release"),
        ("Variants: 1", "Variants: 4", "is damaged"),
        ("Variants: 1", "Variants: 0", "is damaged"),
        ("Variants: 1", "Variants:", "is damaged"),
        ("Assignment: SRM-", "Assignment: SRM-BBBBB-BBBBB Q9z:", "another assignment"),
        ("End of answers", "", "cut short"),
    ],
)
def test_a_file_that_cannot_be_trusted_waits_for_the_teacher(school, old, new, reason):
    school.submit("x.txt", school.answers("007").replace(old, new))
    assert school.outcomes() == NOBODY | {"007": "review"}
    assert reason in school.rows["007"]["reason"]


@pytest.mark.parametrize(
    "typed", ["dunno", "9" * 120, "&#" + "9" * 5000, "1/0", "9^9^9^9", "1 Q1a: 2"], ids=range(6)
)
def test_an_unreadable_part_holds_back_only_itself(school, typed):
    school.submit("a.txt", school.answers("007", Q1a=typed))
    school.submit("b.txt", school.answers("008"))
    assert school.outcomes() == NOBODY | {"007": "8", "008": "9"}
    assert [school.rows["007"][name] for name in ("status", "Q1", "Q2")] == ["review", "1", "4"]
    assert "8 of 9 points so far" in school.page("feedback/007.html")


def test_an_error_carried_forward_earns_its_points(school):
    total, average = (school.parts()[tag].answer for tag in ("Q2c", "Q2d"))
    school.submit("a.txt", school.answers("007", Q2c=3 * total, Q2d=f"{3 * average:.2f}"))
    assert school.outcomes()["007"] == "8"
    assert "Carried forward" in school.page("feedback/007.html")


@pytest.mark.parametrize(
    ("name", "student"),
    [
        ("Ann Lee_31_assignsubmission_file_/work.pdf", "007"),
        ("Mary Ann Lee_32_assignsubmission_file/work.pdf", "008"),
        ("zolaemile_LATE_4411_9902_work.docx", "s1003"),
        ("Homework 1_s1003_attempt_2026-01-05-10-00-00_work.txt", "s1003"),
        ("008/work.txt", "008"),
        ("answers-s1003 (1).txt", "s1003"),
    ],
)
def test_an_unreadable_file_sends_the_student_it_is_named_for_to_review(school, name, student):
    school.submit(name, b"%PDF-1.7\xe2\xe3")
    assert school.outcomes() == NOBODY | {student: "review"}
    assert name in school.rows[student]["reason"]


def test_handing_in_the_page_itself_or_no_answers_goes_to_review(school):
    school.submit("007.html", (school.folder / "handout.html").read_bytes())
    school.submit("b.txt", school.answers("008", **dict.fromkeys(school.parts(), "")))
    assert school.outcomes() == NOBODY | {"007": "review", "008": "review"}


def test_a_classmates_file_is_held_and_the_classmate_is_not(school):
    school.submit("leeann_11_9901_a.txt", school.answers("007"))
    school.submit("zolaemile_44_9902_a.txt", school.answers("007"))
    assert school.outcomes() == NOBODY | {"007": "9", "s1003": "review"}
    assert "has the id of Ann Lee (007)" in school.page("review.html")
    assert "Ann Lee" not in school.page("feedback/s1003.html")
    school.override(("s1003", "", "", "", "zolaemile_44_9902_a.txt"))
    assert school.outcomes() == NOBODY | {"007": "9", "s1003": "9"}


def test_the_same_variants_under_two_ids_are_noted_privately(tmp_path):
    school = School(tmp_path).assign("--variants", 8)
    for student, variants in (("007", [1, 2, 3]), ("008", [1, 2, 3]), ("s1003", [1, 2, 4])):
        school.submit(f"{student}.txt", school.answers(student, variants))
    assert set(school.outcomes().values()) == {"9"}
    assert [row["reason"][-14:] for row in school.rows.values()] == ["Ann Lee (008).", "Ann Lee (007).", ""]
    assert "Lee (008)" not in school.page("feedback/007.html")


def test_a_mistyped_id_is_marked_on_its_own_variants_and_can_be_given_to_its_student(school):
    school.submit("x.txt", school.answers("0077", [3, 2, 2]))
    assert school.outcomes() == NOBODY | {"0077": "9"}
    school.override(("007", "", "", "", "x.txt"))
    assert school.outcomes() == NOBODY | {"007": "9"}


def test_late_work_adds_to_what_was_graded_even_when_that_is_gone(school):
    first = school.submit("a.txt", school.answers("007"))
    school.grade()
    first.unlink()
    late = school.submit("late/b.txt", school.answers("008", Q1b=""))
    assert school.outcomes(source=late) == NOBODY | {"007": "9", "008": "8"}
    school.override(("007", "Q1a", "", "0"))
    assert school.outcomes(source=late) == NOBODY | {"007": "8", "008": "8"}


def test_the_later_attempt_counts_in_whatever_order_they_are_graded_unless_the_best_is_kept(school):
    school.submit("a.txt", school.answers("007", [2, 2, 2], saved="2027-01-06 08:00:00", Q1b=""))
    assert school.outcomes()["007"] == "8"
    school.submit("a.txt", school.answers("007"))
    assert school.outcomes()["007"] == "8"
    assert school.outcomes("--keep", "best")["007"] == school.outcomes()["007"] == "9"
    assert school.outcomes("--keep", "latest")["007"] == "8"


def test_a_damaged_resubmission_loses_no_mark(school):
    school.submit("007.txt", school.answers("007"))
    school.grade()
    school.submit("007.txt", school.answers("007", saved="2027-02-01 10:00:00")[:-30])
    assert school.outcomes()["007"] == "9"
    assert "007.txt is cut short" in school.page("review.html")


def test_attempts_that_nothing_puts_in_order_wait_but_a_second_download_changes_nothing(school):
    first, second = (zipped({"a.txt": school.answers("007", Q1b=typed)}) for typed in ("", "positive"))
    school.grade(source=school.submit("first.zip", first))
    total = school.outcomes(source=school.submit("second.zip", second))["007"]
    assert school.rows["007"]["status"] == "graded"
    assert school.outcomes()["007"] == total
    school.out = school.root / "afresh"
    assert school.outcomes()["007"] == "review"


def test_last_weeks_download_is_refused_whole(school):
    other = School(school.root / "other").assign()
    for student in ("007", "008"):
        other.submit(f"{student}.txt", other.answers(student))
    assert "for another assignment" in school.refused(source=other.inbox)
    assert not school.out.exists()


def test_a_zip_in_a_folder_may_be_over_the_limit_for_one_file(school, monkeypatch):
    monkeypatch.setattr(intake, "MAX_FILE_BYTES", 100_000)
    scan = random.Random(0).randbytes(200_000)
    inner = zipped({"a.txt": school.answers("s1003")})
    school.submit("lms.zip", zipped({"007.pdf": scan, "x.txt": school.answers("008"), "own.zip": inner}))
    assert school.outcomes() == {"007": "review", "008": "9", "s1003": "9"}
    assert "the limit for one file" in school.printed
    monkeypatch.setattr(intake, "MAX_ZIP_BYTES", 100_000)
    assert "past the limit" in school.refused(source=school.inbox / "lms.zip")


@pytest.mark.parametrize("content", [zipped({"../x.txt": "?"}), b"PK", zipped({})], ids=range(3))
def test_a_students_own_bad_zip_is_only_their_problem(school, content):
    school.submit("007.zip", content)
    school.submit("x.txt", school.answers("008"))
    assert school.outcomes() == NOBODY | {"007": "review", "008": "9"}


def test_a_cut_off_download_is_refused(school):
    assert "downloaded again" in school.refused(source=school.submit("lms.zip", zipped({"x": "?"})[:-10]))


@pytest.mark.skipif(os.name == "nt", reason="making a link needs a privilege on Windows")
def test_links_are_not_followed(school):
    (school.root / "x.txt").write_text(school.answers("007"))
    (school.inbox / "007.txt").symlink_to(school.root / "x.txt")
    assert school.outcomes() == NOBODY | {"007": "review"}


def test_the_assignment_the_roster_and_the_results_are_not_taken_for_submissions(school):
    school.submit("x.txt", school.answers("007"))
    for _ in range(2):
        assert school.outcomes("--roster", school.root / "roster.csv", source=school.root) == NOBODY | {
            "007": "9"
        }
        assert "could not be matched" not in school.printed


@pytest.mark.parametrize("name", ["8.txt", "submission_008.txt"])
def test_a_serial_number_in_a_file_name_is_not_taken_for_an_id(school, name):
    school.submit(name, school.answers("007"))
    assert school.outcomes() == NOBODY | {"007": "9"}
