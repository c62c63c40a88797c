"""The analysis as one self-contained HTML page."""

import base64
from pathlib import Path

from srmlib import saving
from srmlib.analysis.result import Analysis
from srmlib.analysis.wording import Wording
from srmlib.core.inputs import InputError

#: Marks a page as a report, which a later report may replace.
_SIGNATURE = '<meta name="generator" content="srmlib analyze">'


def report_html(result: Analysis) -> str:
    """The page. Its size does not depend on the number of cases."""
    from srmlib.analysis import pictures  # matplotlib is slow to import, and a refusal should be quick

    return Wording(result).render(
        "report.html",
        signature=_SIGNATURE,
        encoded=lambda picture: base64.b64encode(picture.png()).decode(),
        loss_picture=pictures.loss(result),
        uncertainty_picture=pictures.uncertainty(result),
        matrices_picture=pictures.matrices(result),
        quality_picture=pictures.quality(result),
    )


def check_destination(path: Path, source: Path | None) -> None:
    """Refuse to write where something other than an earlier report would be lost."""
    if not path.parent.is_dir():
        raise InputError(f"There is no folder {path.parent} for the report. Create it, or choose another.")
    if not path.is_file():
        return
    if source and source.exists() and path.samefile(source):
        raise InputError(f"{path} is the file of scores. Give the report another name, such as report.html.")
    with path.open("rb") as existing:
        start = existing.read(500)
    if start and _SIGNATURE.encode() not in start:
        raise InputError(f"{path} exists and is not an earlier report. Give the report another name.")


def save_report(result: Analysis, path: Path) -> None:
    """Write the page."""
    check_destination(path, result.source.path if result.source else None)
    saving.replace(path, report_html(result).encode(errors="replace"))
