"""`srmlib assign`, `grade` and `export`."""

import atexit
import gc
from collections.abc import Callable
from functools import partial, reduce
from pathlib import Path
from typing import Any

import click

from srmlib import saving
from srmlib.classroom.exporting import deal_quiz, moodle_xml, papers, qti_package
from srmlib.classroom.grading import grade_class
from srmlib.classroom.handout import HANDOUT, write_pages
from srmlib.classroom.intake import handed_in
from srmlib.classroom.key import KEY_FILE, Key, load_key, new_code, save_key
from srmlib.classroom.ledger import open_ledger
from srmlib.classroom.overrides import usual_overrides
from srmlib.classroom.pools import MAX_QUESTIONS, choose_families, deal_pools
from srmlib.classroom.results import write_results
from srmlib.classroom.roster import Roster, one_line, read_roster
from srmlib.classroom.round_trip import choose_column
from srmlib.classroom.submission import read_submissions
from srmlib.core.inputs import InputError
from srmlib.core.numerals import read_numeral
from srmlib.templating import render

_VARIANTS = click.IntRange(1, 200)
_TITLE = "Classification thresholds"
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
_NEW_FOLDER = click.Path(file_okay=False, path_type=Path)
_SUFFIXES = {"moodle": ".xml", "qti": ".zip", "paper": ".html"}


def _words(_context: click.Context, _option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return " ".join(values).replace(",", " ").split()


def _together(*options: Any) -> Callable[[Any], Any]:
    return lambda command: reduce(lambda decorated, option: option(decorated), reversed(options), command)


_list_option = partial(click.option, multiple=True, callback=_words, metavar="LIST")
_question_options = _together(
    _list_option("--lessons", help="Such as 2,3 or 1-5.  [default: 1-7]"),
    _list_option("--families", help="Family ids, with commas between, in place of --lessons."),
    click.option(
        "--questions", type=click.IntRange(1, MAX_QUESTIONS), help="How many.  [default: 6, or one a family]"
    ),
    click.option("--bank", multiple=True, type=_FOLDER, metavar="FOLDER", help="Your own questions."),
    click.option("--title", default=_TITLE, show_default=True, help="The heading."),
)
_roster_options = _together(
    click.option("--id-column", metavar="HEADING", help="The roster's ids, if they are not found."),
    click.option("--name-column", multiple=True, metavar="HEADING", help="Its names; repeat to join two."),
)


@click.command()
@click.argument("roster", type=_FILE, required=False)
@click.option("--out", required=True, type=_NEW_FOLDER, metavar="FOLDER", help="The assignment's folder.")
@_question_options
@_list_option("--points", help="What each question is worth, or one figure for all.  [default: 1 a part]")
@click.option("--variants", type=_VARIANTS, default=30, help="Per question.  [default: 30]")
@_roster_options
def assign(
    roster: Path | None, out: Path, title: str, points: list[str], variants: int, **options: Any
) -> None:
    """Write one hand-out for a class, in which each student's id picks their own numbers.

    ROSTER, a class list or an LMS's export, is only kept for grading, and can wait until then.
    """
    if again := (out / KEY_FILE).exists() and (out / KEY_FILE).stat().st_size:
        key = load_key(out)
        if key.notebooks or (out / HANDOUT).exists():
            raise InputError(f"{out} holds a key, which is never overwritten. Name a new folder.")
    else:
        columns = options.pop("id_column"), options.pop("name_column")
        students = read_roster(roster, *columns) if roster else Roster()
        worth, families = [float(read_numeral(word).value) for word in points], choose_families(**options)
        if len(worth) not in (0, 1, len(families)) or not all(0 < each <= 1000 for each in worth):
            raise InputError(f"--points needs one figure or {len(families)}, each above 0 and at most 1,000.")
        pools = deal_pools(families, variants)
        worth = (worth * len(pools))[: len(pools)] or [len(pool[0].parts) for pool in pools]
        key = Key(new_code(), one_line(title) or _TITLE, worth, pools, students)
        save_key(out, key)
    write_pages(out, key)
    click.echo(render("classroom/assigned.txt", key=key, out=out, again=again))


@click.command()
@click.argument("folder", type=_FOLDER)
@click.argument("submissions", type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=_NEW_FOLDER, metavar="DIR", help="Where the results build up.")
@click.option("--roster", type=_FILE, help="A class list, or your LMS's export, which is then filled in.")
@_roster_options
@click.option("--column", metavar="HEADING", help="The export's column for these marks.")
@click.option("--out-of", type=click.FloatRange(0.01, 10_000), help="Its maximum, if none is given.")
@click.option(
    "--keep", type=click.Choice(["latest", "best"]), help="The attempt that counts.  [default: latest]"
)
@click.option("--overrides", type=_FILE, help="Your decisions.  [default: FOLDER/teacher/overrides.xlsx]")
def grade(folder: Path, submissions: Path, out: Path, overrides: Path | None, **options: Any) -> None:
    """Mark SUBMISSIONS, a folder, a file or an LMS's zip, against the assignment in FOLDER.

    Each run adds to the work already in DIR, and remembers the roster and the options.
    """
    atexit.register(gc.freeze)  # or Python ends by sweeping memory that it is about to give back
    key = load_key(folder)
    ledger = open_ledger(out, key)
    if out.resolve() in (submissions.resolve(), folder.resolve()):
        raise InputError("The results need a folder of their own. Give --out another one.")
    if options["roster"]:
        ledger.roster = read_roster(options["roster"], options["id_column"], options["name_column"])
    ledger.keep, ledger.out_of = options["keep"] or ledger.keep, options["out_of"] or ledger.out_of
    ledger.column = choose_column(ledger, options["column"], [key.title, folder.resolve().name])
    ledger.overrides = str(overrides.resolve()) if overrides else ledger.overrides
    decisions = usual_overrides(folder, ledger.overrides)
    files = handed_in(submissions, leave_out=[folder, out, *decisions, options["roster"] or out])
    ledger.receive(attempt for file in files for attempt in read_submissions(*file, key))
    click.echo(write_results(out, grade_class(key, ledger, decisions), decisions[0]))


@click.command()
@click.argument("kind", type=click.Choice(list(_SUFFIXES)))
@click.option("--out", required=True, type=click.Path(dir_okay=False, path_type=Path), help="A new file.")
@_question_options
@click.option("--variants", "--versions", type=_VARIANTS, help="Per question.  [default: 20; paper: 4]")
@click.option(
    "--written/--five-choice",
    default=None,
    help="Every part, or one with five choices.  [default: written; paper: five-choice]",
)
def export(
    kind: str, out: Path, title: str, variants: int | None, written: bool | None, **options: Any
) -> None:
    """Write question pools for Moodle (.xml) or Canvas (qti, .zip), or papers to print (.html).

    Each run draws fresh numbers from secret seeds, so an earlier export is never overwritten.
    """
    on_paper, key = kind == "paper", out.with_stem(f"{out.stem}-key")
    if out.suffix.lower() != _SUFFIXES[kind]:
        advice = " Your browser can print it to PDF." if on_paper else ""
        raise InputError(f"The name of a {kind} export must end in {_SUFFIXES[kind]}.{advice}")
    for path in filter(Path.exists, [out, key] if on_paper else [out]):
        raise InputError(f"{path} is there already, and could not be drawn again. Name another file.")
    count, title = variants or (4 if on_paper else 20), one_line(title) or _TITLE
    written = not on_paper if written is None else written
    quiz = deal_quiz(choose_families(**options), count, written=written)
    if on_paper:
        paper, answers = papers(title, quiz, count, written=written)
        saving.create(key, answers, private=True)
        try:
            saving.create(out, paper, private=True)
        except BaseException:  # a key to no paper would block the next run
            key.unlink()
            raise
        click.echo(f"Versions: {count}. Open {out} in a browser and print it. Keep {key} private.")
    else:
        content = moodle_xml(title, quiz, written=written) if kind == "moodle" else qti_package(title, quiz)
        saving.create(out, content, private=True)
        sizes = f"Questions: {len(quiz)}. Variants: {sum(map(len, quiz))}."
        click.echo(f"{sizes} Import {out}, and keep it private: it holds the answers.")
