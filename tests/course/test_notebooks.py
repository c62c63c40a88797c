"""What a reader of the committed notebooks sees before running anything."""

import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from srmlib.course.folder import SECTIONS
from srmlib.course.stills import WIDGET_VIEW

ROOT = Path(__file__).resolve().parents[2]
NOTEBOOKS = sorted(path for section in SECTIONS for path in (ROOT / section).glob("*.ipynb"))
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def name(path):
    return path.relative_to(ROOT).as_posix()


def prose(path):
    if path.suffix == ".md":
        return path.read_text("utf-8")
    return "\n\n".join(cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "markdown")


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_every_cell_has_run_and_left_something_that_needs_no_kernel(path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells)
    for output in (output for cell in cells for output in cell.outputs):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert not output.get("data", {}).keys() & {WIDGET_VIEW, "image/svg+xml"}


@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_dollar_amounts_cannot_turn_into_maths(path):
    assert not re.findall(r".{0,20}(?<!<span>)\\\$.{0,20}", prose(path))


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=name)
def test_links_lead_somewhere(path):
    outside_code = re.sub(r"`[^`\n]+`", "", prose(path))
    for link in re.findall(r"\]\((?!https?:)([^)\s]+)\)", outside_code):
        file, _, anchor = unquote(link).partition("#")
        target = path.parent / file if file else path
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", prose(target), re.MULTILINE)
            if target.suffix == ".md":
                headings = [re.sub(r"[^\w -]", "", heading.lower()) for heading in headings]
            assert anchor in [heading.replace(" ", "-") for heading in headings], link
