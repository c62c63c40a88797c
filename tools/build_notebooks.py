"""Run notebooks and save them as they are committed; a sheet in solutions/ also writes its exercise.

python tools/build_notebooks.py [NOTEBOOK ...]      (by default, all of them)
"""

import os
import re
import sys
from copy import deepcopy
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from srmlib.course.stills import STILLS, WIDGET_VIEW, keep_stills
from srmlib.markup import jupyter_markdown

ROOT = Path(__file__).resolve().parents[1]
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def exercise_from(solution: NotebookNode) -> NotebookNode:
    """Drop the cells tagged `solution`. A cell whose metadata has `exercise` gets that as its source."""
    sheet = deepcopy(solution)
    sheet.cells = [cell for cell in sheet.cells if "solution" not in cell.metadata.get("tags", [])]
    for cell in sheet.cells:
        cell.source = cell.metadata.pop("exercise", cell.source)
    return sheet


def mark_widget(cell: NotebookNode) -> None:
    """Tag a cell that shows a widget, for the site, and lock it against stray keys.

    A cell that defines a function is there for the reader to change, and stays editable.
    """
    shown = [output for output in cell.outputs if WIDGET_VIEW in output.get("data", {})]
    tags = set(cell.metadata.pop("tags", [])) - {"explorer", "widget"}
    if any(not output.data.keys() & STILLS for output in shown):
        tags.add("nbval-ignore-output")
    for key in ("editable", "deletable"):
        cell.metadata.pop(key, None)
    if shown:
        tags.add("explorer" if any(output.metadata.get("explorer") for output in shown) else "widget")
        cell.metadata.deletable = False
        if not _defines(cell):
            cell.metadata.editable = False
    if _defines(cell) and ".check(" in cell.source:
        cell.metadata.deletable = False  # it holds the only copy of the learner's answer
        tags.add("raises-exception")  # their syntax error must not stop Run All
    if tags:
        cell.metadata.tags = sorted(tags)


def list_exercises(notebook: NotebookNode) -> None:
    """Name a sheet's exercises in its summary's cell, so that the summary counts those not yet run too."""
    exercises = []
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            address = output.get("metadata", {}).get("srmlib", {}).get("screen", {})
            if "name" in address:
                exercises.append(address)
            elif address.get("kind") == "summary":
                cell.metadata.srmlib = {"exercises": exercises}


def _defines(cell: NotebookNode) -> bool:
    return bool(re.search(r"(?m)^def ", cell.source))


def run_and_save(notebook: NotebookNode, path: Path) -> None:
    """Execute from the notebook's own folder, and keep nothing that changes from run to run."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=900,
        record_timing=False,
        coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute(env=os.environ | {"SRMLIB_PROGRESS": "off"})
    notebook.metadata = nbformat.from_dict(METADATA)
    for position, cell in enumerate(notebook.cells):
        cell.id = f"cell-{position}"
        if cell.cell_type == "markdown":
            cell.source = jupyter_markdown(cell.source)
        elif cell.cell_type == "code":
            mark_widget(cell)
        cell.metadata.pop("lines_to_next_cell", None)
    list_exercises(notebook)
    keep_stills(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    print(path.relative_to(ROOT))


def main(names: list[str]) -> None:
    """Build the named notebooks, or all."""
    every = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("solutions/*.ipynb")])
    for path in [Path(name).resolve() for name in names] or every:
        notebook = nbformat.read(path, as_version=4)
        run_and_save(notebook, path)
        if path.parent.name == "solutions":
            run_and_save(exercise_from(notebook), ROOT / "exercises" / path.name)


if __name__ == "__main__":
    main(sys.argv[1:])
