"""Make an assignment's folder: the key first, and everything else from the key."""

import io
import zipfile
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from srmlib import saving
from srmlib.classroom.drawing import draw
from srmlib.classroom.key import TEACHER_FOLDER, Enrolment, Key, load_key, save_key
from srmlib.classroom.pages import render
from srmlib.classroom.roster import Ids, Student, distinct, file_stem
from srmlib.classroom.sheet import make_sheet, tagged_parts
from srmlib.core.inputs import InputError
from srmlib.tables.naming import listed, quoted

STUDENTS_FOLDER = "students"
HANDOUT = "handout.zip"
PREVIEW = f"{TEACHER_FOLDER}/preview.html"
WORKED_KEY = f"{TEACHER_FOLDER}/worked-key.html"
MAX_PROBLEMS = 50_000


def create_assignment(
    folder: Path, students: Sequence[Student], families: Sequence[str], title: str, *, shared: bool
) -> Key:
    """Write a new assignment. A folder that already holds one is refused."""
    for name in (TEACHER_FOLDER, STUDENTS_FOLDER, HANDOUT):
        if (folder / name).exists():
            raise InputError(
                f"{folder / name} is there already, and a key is never overwritten. "
                "To add late students to that assignment, use --add. For a new one, name another folder."
            )
    key = _enrol(Key(title, shared, {}, {}), students, families)
    save_key(folder, key)
    _write_from_key(folder, key)
    return key


def add_students(folder: Path, students: Sequence[Student]) -> tuple[Key, Key]:
    """Add those whom the key lacks, and remake any lost file. Returns the whole key and the new part."""
    key = load_key(folder)
    new = [student for student in students if student.id not in key.students]
    ids = Ids(key.students)
    for student in new:
        for known in ids.alike(student.id):
            if key.students[known].student.name == student.name:
                raise InputError(
                    f"{quoted(student.name)} has the id {quoted(known)} in the key, but {quoted(student.id)} "
                    "in this roster. Correct the roster, or leave that student out of it."
                )
    late = _enrol(key, new, [problem.family for problem in key.first_sheet.problems])
    if new:
        save_key(folder, late)
    _write_from_key(folder, key | late)
    return key | late, late


def _enrol(key: Key, students: Sequence[Student], families: Sequence[str]) -> Key:
    """What must be added to `key` for these students."""
    stems = distinct((file_stem(student.id) for student in students), (e.stem for e in key.students.values()))
    used = {problem.statement for sheet in key.sheets.values() for problem in sheet.problems}
    if key.shared:
        _refuse_look_alikes([*key.students, *(student.id for student in students)])
        problems = [] if key.sheets else [draw(family, used) for family in families]
        sheets = [make_sheet(key.title, "assignment", problems, None)] if problems else []
        codes = [(sheets[0] if sheets else key.first_sheet).code] * len(students)
    else:
        if (len(key.students) + len(students)) * len(families) > MAX_PROBLEMS:
            raise InputError(
                f"Students times questions is over {MAX_PROBLEMS:,}, the limit. Split the class."
            )
        sheets = [
            make_sheet(key.title, stem, [draw(family, used) for family in families], student)
            for student, stem in zip(
                tqdm(students, unit="student", delay=2, disable=None), stems, strict=True
            )
        ]
        codes = [sheet.code for sheet in sheets]
    enrolled = {enrolment.student.id: enrolment for enrolment in map(Enrolment, students, stems, codes)}
    return Key(key.title, key.shared, enrolled, {sheet.code: sheet for sheet in sheets})


def _refuse_look_alikes(every_id: list[str]) -> None:
    for alike in map(Ids(every_id).alike, every_id):
        if len(alike) > 1:
            raise InputError(
                f"The ids {listed(alike)} differ only by case, spaces or leading zeros, so a student could "
                "type another's by accident. Give personal notebooks, without --shared, or use other ids."
            )


def _write_from_key(folder: Path, key: Key) -> None:
    handout = io.BytesIO()
    with zipfile.ZipFile(handout, "w", zipfile.ZIP_DEFLATED) as archive:
        for sheet in key.sheets.values():
            path, notebook = folder / STUDENTS_FOLDER / sheet.file_name, sheet.notebook()
            if not path.exists():
                saving.create(path, notebook)
            # Never the copy on disk, into which the teacher may have typed answers to try it out.
            archive.writestr(sheet.file_name, notebook)
    saving.replace(folder / HANDOUT, handout.getvalue())
    saving.replace(folder / PREVIEW, render("preview.html", key=key).encode())
    saving.replace(
        folder / WORKED_KEY, render("worked-key.html", key=key, tagged_parts=tagged_parts).encode()
    )
