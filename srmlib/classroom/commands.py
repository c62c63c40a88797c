"""`srmlib assign`, `grade` and `export`. Each imports its machinery when it runs, to keep --help quick."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from srmlib.core.inputs import InputError

if TYPE_CHECKING:
    from srmlib.classroom.grading import GradedClass

MAX_QUESTIONS = 50
MAX_VARIANTS = 200

_USUAL_TITLE = "Classification thresholds"
_LINES_SHOWN = 15
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)


def _words(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _lessons(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[int]:
    from srmlib.problems.bank import BANK

    with_questions, lessons = {family.lesson for family in BANK.families.values()}, list[int]()
    for word in _words(context, option, values):
        match = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", word)
        if not match or int(match[2] or match[1]) < int(match[1]):
            raise click.BadParameter(f"{word!r} is not a lesson or a range. Write, say, 2,3 or 1-5.")
        span = range(int(match[1]), int(match[2] or match[1]) + 1)
        lessons += [lesson for lesson in span if lesson in with_questions] or span
    return lessons


def _question_options(command: Callable[..., None]) -> Any:
    options = [
        click.option(
            "--lessons",
            multiple=True,
            callback=_lessons,
            metavar="LIST",
            help="Such as 2,3 or 1-5.  [default: 1-7]",
        ),
        click.option(
            "--families",
            multiple=True,
            callback=_words,
            metavar="LIST",
            help="Family ids, with commas between, in place of --lessons.",
        ),
        click.option(
            "--questions",
            type=click.IntRange(1, MAX_QUESTIONS),
            help="How many.  [default: 6, or one for each family named]",
        ),
        click.option("--title", help=f"The heading that students see.  [default: {_USUAL_TITLE}]"),
    ]
    for option in reversed(options):
        command = option(command)
    return command


@click.command()
@click.argument("roster", type=_FILE)
@click.option("--out", required=True, type=_NEW_FOLDER, metavar="FOLDER", help="The assignment's folder.")
@_question_options
@click.option("--id-column", metavar="HEADING", help="The roster's column of ids.  [default: id]")
@click.option(
    "--name-column",
    multiple=True,
    metavar="HEADING",
    help="Its column of names; repeat for first and last names.  [default: name]",
)
@click.option("--shared", is_flag=True, help="One notebook for all, in which each student types their id.")
@click.option("--add", is_flag=True, help="Add the roster's new students to the assignment in FOLDER.")
def assign(
    roster: Path,
    out: Path,
    lessons: list[int],
    families: list[str],
    questions: int | None,
    title: str | None,
    id_column: str | None,
    name_column: tuple[str, ...],
    shared: bool,
    add: bool,
) -> None:
    """Give each student on ROSTER a notebook with their own numbers.

    ROSTER is a CSV or Excel file with an id and a name for each student.
    """
    from srmlib.classroom import assigning
    from srmlib.classroom.drawing import choose_families
    from srmlib.classroom.key import TEACHER_FOLDER
    from srmlib.classroom.roster import read_roster

    students = read_roster(roster, id_column, name_column)
    if add:
        if lessons or families or questions or title or shared:
            raise InputError(
                "Late students get the same assignment, so --add takes no options that change it."
            )
        key, late = assigning.add_students(out, students)
        click.echo(f"Students added: {len(late.students)}. Everyone else's notebook and key are unchanged.")
        _echo_some([str(out / assigning.STUDENTS_FOLDER / sheet.file_name) for sheet in late.sheets.values()])
    else:
        chosen = choose_families(lessons, families, questions)
        key = assigning.create_assignment(out, students, chosen, title or _USUAL_TITLE, shared=shared)
        click.echo(f"Students: {len(students)}. Questions:")
        for number, problem in enumerate(key.first_sheet.problems, 1):
            click.echo(f"  Q{number} {problem.title} (lesson {problem.lesson}, {problem.family})")
    click.echo(f"Share this with the class: {out / assigning.HANDOUT}")
    click.echo(f"See what they will see:    {out / assigning.PREVIEW}")
    click.echo(f"Your worked key:           {out / assigning.WORKED_KEY}")
    click.echo(f"Keep {out / TEACHER_FOLDER} private, and back it up: nothing can be graded without it.")


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=_NEW_FOLDER, metavar="DIR", help="Where the results go.")
@click.option("--overrides", type=_FILE, help="Your decisions.  [default: FOLDER/teacher/overrides.csv]")
def grade(folder: Path, submissions: Path, out: Path, overrides: Path | None) -> None:
    """Mark SUBMISSIONS, a folder or an LMS's zip, against the assignment in FOLDER.

    No student's code is run. Grade again as often as you like: your overrides are only ever read.
    """
    from srmlib import saving
    from srmlib.classroom import results
    from srmlib.classroom.gradebook import as_csv, overrides_rows
    from srmlib.classroom.grading import grade_class
    from srmlib.classroom.intake import uploads
    from srmlib.classroom.key import load_key
    from srmlib.classroom.overrides import read_overrides, usual_overrides

    key = load_key(folder)
    overrides = overrides or usual_overrides(folder)
    results.refuse_inputs_among_results(out, [submissions, overrides])
    decided = read_overrides(overrides, key) if overrides.exists() else {}
    graded = grade_class(key, uploads(submissions, leave_out=[folder, out]), decided)
    kept = results.write_results(out, graded)
    if graded.having("review") and not overrides.exists():
        saving.create(overrides, as_csv(overrides_rows(graded)))
    _echo_outcome(graded, overrides)
    for path in kept:
        click.echo(f"A file that you made or changed was kept as {path}")
    click.echo(f"Gradebook:    {out / results.GRADEBOOK_XLSX} and {results.GRADEBOOK_CSV}")
    click.echo(f"Class report: {out / results.CLASS_REPORT}")
    click.echo(f"Feedback:     {out / results.FEEDBACK_FOLDER} (these pages show the solutions)")


@click.command()
@click.argument("kind", type=click.Choice(["moodle", "qti", "paper"]))
@click.option(
    "--out",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="A new .xml (moodle), .zip (qti) or .html (paper) file.",
)
@_question_options
@click.option(
    "--variants",
    "--versions",
    type=click.IntRange(1, MAX_VARIANTS),
    help="Variants in each pool, or versions of the paper.  [default: 20; paper: 4]",
)
@click.option(
    "--five-choice/--written",
    default=None,
    help="One part with five choices, or every part.  [default: written; paper: five-choice]",
)
def export(
    kind: str,
    out: Path,
    lessons: list[int],
    families: list[str],
    questions: int | None,
    title: str | None,
    variants: int | None,
    five_choice: bool | None,
) -> None:
    """Write question pools for Moodle or Canvas (qti), or papers to print.

    Each run draws fresh numbers from secret seeds, so an earlier export is never overwritten.
    """
    from srmlib.classroom.drawing import choose_families
    from srmlib.classroom.export.writing import write_export

    chosen = choose_families(lessons, families, questions)
    click.echo(write_export(kind, out, chosen, title or _USUAL_TITLE, variants, five_choice))


def _echo_outcome(graded: "GradedClass", overrides: Path) -> None:
    review = graded.having("review")
    done, missing = len(graded.having("graded")), len(graded.having("missing"))
    click.echo(f"Graded: {done}. Missing: {missing}. To review: {len(review)}.")
    if review:
        _echo_some([f"{result.enrolment.student.id}: {result.doubts[0]}" for result in review])
        click.echo(f"Settle each in a row of {overrides}, then run this command again.")
    if graded.unplaced:
        click.echo(f"Files that could not be matched to a student: {len(graded.unplaced)}.")
        _echo_some(graded.unplaced)


def _echo_some(lines: list[str]) -> None:
    for line in lines[:_LINES_SHOWN]:
        click.echo(f"  {line}")
    if len(lines) > _LINES_SHOWN:
        click.echo(f"  and {len(lines) - _LINES_SHOWN} more")
