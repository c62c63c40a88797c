"""A lesson's notebook, adapted for a reader who has no kernel."""

import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from website.explorers import EXPLORER_CALL, Explorers
from website.rendering import render

# An instruction to run the notebook: in italics, or else a whole paragraph.
_RUN_ALL = re.compile(r"(?<!\*)\*[^*\n]*Run All Cells[^*\n]*\*(?!\*) ?|^.*Run All Cells.*$", re.MULTILINE)
#: What a widget that cannot work without a kernel says in its still.
_NEEDS_KERNEL = "Shift+Enter"
#: The start page's sections on using Jupyter. The first gives way to a section on using the site.
_JUPYTER_SECTIONS = ("## Jupyter in two minutes", "## Stopping and coming back")
_ONE_PANEL_PIXELS = 700


def read(path: Path) -> NotebookNode:
    """A committed notebook."""
    return nbformat.read(path, as_version=4)


def without_run_all(markdown: str) -> str:
    """The text, less any instruction to choose Run All Cells."""
    return _RUN_ALL.sub("", markdown)


def lesson(path: Path, explorers: Explorers) -> NotebookNode:
    """The notebook with live explorers, and a note in place of any other widget."""
    notebook = read(path)
    earlier_code: list[str] = []
    for position, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown":
            cell.source = without_run_all(cell.source)
        elif EXPLORER_CALL.fullmatch(cell.source):
            notebook.cells[position] = new_markdown_cell(explorers.block(cell.source, earlier_code, path))
        elif any(_NEEDS_KERNEL in output.get("data", {}).get("text/markdown", "") for output in cell.outputs):
            notebook.cells[position] = new_markdown_cell(render("needs_kernel.md", notebook=path.name))
        else:
            earlier_code.append(cell.source)
            _describe_picture(cell)
    notebook.cells.insert(1, new_markdown_cell(render("lesson_opening.md", notebook=path.name)))
    return notebook


def start_page(path: Path, explorers: Explorers) -> NotebookNode:
    """The course's start page, with how to use the site in place of how to use Jupyter."""
    notebook = read(path)
    cells, heading = [], ""
    for cell in notebook.cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            heading = cell.source.partition("\n")[0]
        if heading not in _JUPYTER_SECTIONS:
            cells.append(cell)
        elif cell.source.startswith(_JUPYTER_SECTIONS[0]):
            explorer = explorers.block("explore.decision_rule()", [], path)
            cells.append(new_markdown_cell(render("using_the_site.md", explorer=explorer)))
    notebook.cells = cells
    return notebook


def _describe_picture(cell: NotebookNode) -> None:
    """Put a picture's alternative text where myst-nb looks for it, and mark one of several panels."""
    for output in cell.outputs:
        if picture := output.get("metadata", {}).get("image/png"):
            look = {"classes": "srm-wide"} if picture["width"] > _ONE_PANEL_PIXELS else {}
            cell.metadata["mystnb"] = {"image": {"alt": picture["alt"], **look}}
