"""An exercise sheet, made from its worked notebook, with the hints and solutions folded away."""

import ast
from itertools import takewhile
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell

from srmlib.problems.bank import BANK
from website.lessons import read, without_run_all
from website.rendering import embedded, render


def sheet(path: Path) -> NotebookNode:
    """The sheet's prose and questions. Its code only drives the answer boxes, so none of that is shown."""
    notebook = read(path)
    opening, *cells = notebook.cells
    texts = [without_run_all(opening.metadata["exercise"]), render("sheet_opening.md")]
    for position, cell in enumerate(cells):
        if cell.cell_type == "markdown" and not _in_solution(cell):
            texts.append(cell.source.replace("the practice notebook", "the practice page"))
        elif arguments := _arguments(cell, "srm.problem"):
            problem = BANK.problem(*arguments)
            texts.append(embedded("exercise.html", problem=problem, remarks=_remarks(cells[position + 1 :])))
        elif arguments := _arguments(cell, "srm.coding"):
            # After its first sentence, the sheet's introduction is about typing into the notebook.
            texts[-1] = cells[position - 1].metadata["exercise"].partition(". ")[0] + "."
            texts.append(embedded("coding.html", task=BANK.coding[arguments[0]]))
    notebook.cells = [new_markdown_cell(text) for text in texts]
    return notebook


def _in_solution(cell: NotebookNode) -> bool:
    return "solution" in cell.metadata.get("tags", [])


def _arguments(cell: NotebookNode, function: str) -> list[Any]:
    """The arguments of the cell's call to `function`, if it has one."""
    for node in ast.walk(ast.parse(cell.source)) if cell.cell_type == "code" else ():
        if isinstance(node, ast.Call) and ast.unparse(node.func) == function:
            return [
                ast.literal_eval(value) for value in (*node.args, *(word.value for word in node.keywords))
            ]
    return []


def _remarks(following: list[NotebookNode]) -> list[str]:
    """The prose among the solution cells that come straight after a question."""
    cells = takewhile(_in_solution, following)
    return [cell.source.replace(r"<span>\$</span>", r"\$") for cell in cells if cell.cell_type == "markdown"]
