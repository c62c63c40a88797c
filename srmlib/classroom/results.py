"""Write a graded class into a folder, where earlier results and the teacher's own files may be."""

import hashlib
import json
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from srmlib import saving
from srmlib.classroom.gradebook import as_csv, as_workbook, gradebook_rows
from srmlib.classroom.grading import GradedClass
from srmlib.classroom.pages import render
from srmlib.classroom.report import class_report
from srmlib.core.inputs import InputError

GRADEBOOK_CSV = "gradebook.csv"
GRADEBOOK_XLSX = "gradebook.xlsx"
CLASS_REPORT = "class-report.html"
FEEDBACK_FOLDER = "feedback"

# What the last run wrote, to tell our files from the teacher's.
_RECEIPT = ".srmlib-results.json"


def refuse_inputs_among_results(out: Path, inputs: Iterable[Path]) -> None:
    """Results must not land on, or be read back as, what they are made from."""
    out = out.resolve()
    written = [out, *(out / name for name in (GRADEBOOK_CSV, GRADEBOOK_XLSX, CLASS_REPORT, FEEDBACK_FOLDER))]
    for path in inputs:
        if path.resolve() in written:
            raise InputError(f"The results would be written over or into {path}. Give --out another folder.")


def write_results(out: Path, graded: GradedClass) -> list[Path]:
    """Replace earlier results. A file that the teacher made or changed is renamed; those are returned."""
    rows, key = gradebook_rows(graded), graded.key
    contents = {
        GRADEBOOK_XLSX: as_workbook(rows),
        GRADEBOOK_CSV: as_csv(rows),
        CLASS_REPORT: class_report(graded).encode(),
    }
    for result in graded.results:
        page = render(
            "feedback.html",
            title=key.title,
            result=result,
            available=key.sheets[result.enrolment.code].points,
        )
        contents[f"{FEEDBACK_FOLDER}/{result.enrolment.stem}.html"] = page.encode()
    earlier = _earlier_digests(out, key.first_sheet.code)
    there = {name: _digest_if_closed(out / name) for name in contents if (out / name).exists()}
    digests = {name: _digest(content) for name, content in contents.items()}
    kept = [
        _set_aside(out / name)
        for name, digest in there.items()
        if digest not in (earlier.get(name), digests[name])
    ]
    for name, content in contents.items():
        saving.replace(out / name, content)
    saving.replace(
        out / _RECEIPT, json.dumps({"assignment": key.first_sheet.code, "files": digests}).encode()
    )
    return kept


def _earlier_digests(out: Path, assignment: str) -> dict[str, str]:
    try:
        receipt = json.loads((out / _RECEIPT).read_bytes())
    except (FileNotFoundError, ValueError):
        return {}
    if receipt["assignment"] != assignment:
        raise InputError(f"{out} holds the results of another assignment. Give --out another folder.")
    return receipt["files"]


def _digest_if_closed(path: Path) -> str:
    try:
        with path.open("r+b") as file:  # which Windows refuses while Excel has the file open
            return _digest(file.read())
    except PermissionError:
        raise InputError(
            f"{path} is open in another program, or is read-only. Close it and run the command again. "
            "Nothing was changed."
        ) from None


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _set_aside(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}.yours-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
