"""`srmlib question new` and `srmlib question check`."""

import os
import shlex
import shutil
from pathlib import Path

import click

from srmlib import saving
from srmlib.authoring.inspection import inspect_question
from srmlib.core.inputs import InputError
from srmlib.problems.bank import BANK, COURSE_QUESTIONS, Bank, check_name, question_folders
from srmlib.templating import render

_PAGE = Path("sample-variants.html")


@click.group()
def question() -> None:
    """Write questions of your own."""


@question.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--fixed", is_flag=True, help="One set of numbers, and no Python.")
@click.option("--like", metavar="ID", help="Start from a copy of one of the course's questions.")
def new(folder: Path, fixed: bool, like: str | None) -> None:
    """Write a working question to edit. FOLDER's last part is its id, as in my-bank/review-fee."""
    check_name(folder)
    course = {path.name: path for path in question_folders(COURSE_QUESTIONS)}
    if fixed and like:
        raise InputError("Give --fixed or --like, not both.")
    if like and like not in course:
        raise InputError(f"There is no question {like!r}. The names are: {', '.join(course)}.")
    if folder.exists() or folder.name in course:
        raise InputError(f"{folder if folder.exists() else course[folder.name]} exists. Choose another name.")
    model = course[like] if like else COURSE_QUESTIONS / "_examples" / ("fixed" if fixed else "family")
    folder.mkdir(parents=True)
    for file in sorted(model.glob("*.*")):
        click.echo(f"Wrote {shutil.copyfile(file, folder / file.name)}")
    if like and BANK.file(like).kind == "coding":  # the function is named after its folder
        text = folder / "question.md"
        saving.replace(
            text, text.read_bytes().replace(f"def {like}(".encode(), f"def {folder.name}(".encode())
        )
    click.echo(f"After editing, run: srmlib question check {shlex.quote(folder.as_posix())}")


@question.command()
@click.argument("folder", type=click.Path(path_type=Path))
def check(folder: Path) -> None:
    """Try the question in FOLDER, or each of the questions in it, and write sample-variants.html here."""
    bank, inspections = Bank(folder), []
    for path in question_folders(folder.resolve()):
        inspections.append(found := inspect_question(bank, path.name))
        click.echo(f"FAILED  {found.name}" if found.faults else f"ok      {found.name}: {found.tried}")
        for fault in found.faults:
            click.echo("  - " + fault.removeprefix(f"{Path.cwd()}{os.sep}"))
    page = render("authoring/samples.html", inspections=inspections)
    saving.replace(_PAGE, page.encode())
    click.echo(f"Read the samples as a student would: {_PAGE}")
    if failed := sum(bool(found.faults) for found in inspections):
        raise click.ClickException(f"{failed} of {len(inspections)} failed.")
