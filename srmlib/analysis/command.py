"""`srmlib analyze`."""

import json
import shutil
import sys
from pathlib import Path
from typing import Any

import click


def _share(context: click.Context, option: click.Parameter, text: str | None) -> float | None:
    from srmlib.analysis.files import read_number

    share = None if text is None else read_number(text)
    if text is not None and not (share and 0 < share < 1):
        raise click.BadParameter("give a share between 0 and 1, such as 0.05 or 5%.")
    return share


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--outcome", required=True, metavar="COL", help="The column that says what happened.")
@click.option("--score", required=True, metavar="COL", help="The column of scores; higher means likelier.")
@click.option("--fp", required=True, metavar="COST", help="The cost of a false alarm.")
@click.option("--fn", required=True, metavar="COST", help="The cost of a miss.")
@click.option("--tp", default="0", metavar="COST", help="The cost of flagging a positive.  [default: 0]")
@click.option("--tn", default="0", metavar="COST", help="The cost of passing a negative.  [default: 0]")
@click.option("--positive", metavar="LABEL", help="The outcome to catch, unless it is 1 or TRUE.")
@click.option("--capacity", type=click.IntRange(min=0), help="The most of these rows that can be flagged.")
@click.option("--prevalence", callback=_share, metavar="SHARE", help="The share of positives in real use.")
@click.option("--ranking-only", is_flag=True, help="The scores lie in [0, 1] but are not probabilities.")
@click.option("--sheet", metavar="NAME", help="The worksheet, if several have these columns.")
@click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark, if 1,200 is ambiguous.")
@click.option("--currency", default="", metavar="SIGN", help="The sign to put before amounts.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of the summary.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a self-contained page with plots.",
)
def analyze(file: Path, as_json: bool, report: Path | None, **options: Any) -> None:
    """Recommend a threshold for a file of scores and outcomes.

    FILE is a CSV, TSV or Excel file with a row for each case. A COST is a number, a column, or a
    multiple of a column such as "-0.3*amount". A gain is a negative cost.
    """
    from srmlib.analysis.files import analyze_file
    from srmlib.analysis.report import check_destination
    from srmlib.analysis.wording import summary_text
    from srmlib.tables.errors import AmbiguousNumberError, UnnamedPositiveError

    if report:
        check_destination(report, file)
    try:
        result = analyze_file(file, **options)
    except UnnamedPositiveError as error:
        raise click.ClickException(f"{error.cause} Name the one to catch with --positive.") from None
    except AmbiguousNumberError as error:
        raise click.ClickException(f'{error.cause} Say which with --decimal "." or --decimal ",".') from None
    if report:
        result.save_report(report)
    if as_json:
        click.echo(json.dumps(result.to_dict(), indent=2, allow_nan=False))
    else:
        text = summary_text(result, min(shutil.get_terminal_size().columns, 100)).replace("−", "-")
        encoding = sys.stdout.encoding or "utf-8"  # a Windows pipe cannot take every character
        click.echo(text.encode(encoding, errors="replace").decode(encoding))
    if report:
        click.echo(f"\nThe report is in {click.format_filename(report)}.", err=True)
