import re
from pathlib import Path

import nbformat
import pytest

SHEETS = sorted(Path(__file__).parents[2].glob("exercises/*.ipynb"))


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.stem)
def test_a_summary_names_the_exercises_as_the_headings_do(path):
    cells = nbformat.read(path, 4).cells
    headings = re.findall(r"(?m)^##+ (\d+\. .+)", "\n".join(cell.source for cell in cells))
    rows = re.findall(r"(?m)^(\d+\. .+): not attempted$", cells[-1].outputs[0].data["text/plain"])
    assert rows == headings != []
