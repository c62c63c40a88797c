"""Draw the questions of an export, and write its files."""

from collections.abc import Sequence
from pathlib import Path

from srmlib import saving
from srmlib.classroom.export.items import draw_versions, five_choice_item, make_pools
from srmlib.classroom.export.lms import moodle_xml, qti_package
from srmlib.classroom.pages import render
from srmlib.classroom.sheet import new_code, tagged_parts
from srmlib.core.inputs import InputError

USUAL_VARIANTS = 20
USUAL_VERSIONS = 4

_SUFFIXES = {"moodle": ".xml", "qti": ".zip", "paper": ".html"}


def write_export(
    kind: str, out: Path, families: Sequence[str], title: str, count: int | None, five_choice: bool | None
) -> str:
    """Write a new export, and say what to do with it."""
    if out.suffix.lower() != _SUFFIXES[kind]:
        advice = " Your browser can print it to PDF." if kind == "paper" else ""
        raise InputError(f"The name of a {kind} export must end in {_SUFFIXES[kind]}.{advice}")
    if kind == "paper":
        return _write_papers(out, families, title, count or USUAL_VERSIONS, five_choice is not False)
    _refuse_existing(out)
    pools = make_pools(draw_versions(families, count or USUAL_VARIANTS), five_choice=bool(five_choice))
    saving.create(out, (moodle_xml if kind == "moodle" else qti_package)(title, pools))
    size = sum(len(pool.items) for pool in pools)
    return f"Pools: {len(pools)}. Questions: {size}. Import {out}, and keep it private: it holds the answers."


def _write_papers(out: Path, families: Sequence[str], title: str, count: int, five_choice: bool) -> str:
    key = out.with_stem(f"{out.stem}-key")
    _refuse_existing(out, key)
    values = {
        "title": title,
        # Version 1 of one export is not version 1 of another, so a code pairs each paper with its key.
        "versions": {new_code(): version for version in draw_versions(families, count)},
        "item_of": five_choice_item if five_choice else None,
        "tagged_parts": tagged_parts,
    }
    keys, papers = render("paper-key.html", **values), render("paper.html", **values)
    saving.create(key, keys.encode())
    saving.create(out, papers.encode())
    return f"Versions: {count}. Open {out} in a browser and print it. Keep {key} private."


def _refuse_existing(*paths: Path) -> None:
    for path in paths:
        if path.exists():
            raise InputError(
                f"{path} is there already, and its questions could not be drawn again. "
                "Name another file, or delete that one first."
            )
