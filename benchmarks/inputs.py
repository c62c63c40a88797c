"""Made-up inputs, drawn afresh on every run so that no code can be tuned to them."""

import json
import re
from pathlib import Path

import numpy as np

from srmlib.classroom.key import load_key
from srmlib.classroom.sheet import tagged_parts
from srmlib.core.inputs import Counts, Floats

GENERATOR = np.random.default_rng()


def scored_cases(rows: int, prevalence: float = 0.3, *, rounded: bool = False) -> tuple[Counts, Floats]:
    """Outcomes and calibrated probabilities, with an AUC near 0.8 and both classes present."""
    y = (GENERATOR.random(rows) < prevalence).astype(np.int64)
    y[:2] = 0, 1
    log_odds = np.log(prevalence / (1 - prevalence)) + 1.2 * GENERATOR.normal(1.2 * (y - 0.5))
    p = 1 / (1 + np.exp(-log_odds))
    return y, p.round(3) if rounded else p


def write_roster(path: Path, students: int) -> Path:
    """A roster of this many students."""
    path.write_text("id,name\n" + "".join(f"{n:05},Student {n}\n" for n in range(students)), "utf-8")
    return path


def hand_in(assignment: Path, inbox: Path) -> None:
    """Fill in every student's notebook, with a named mistake in about a quarter of the parts."""
    inbox.mkdir()
    for sheet in load_key(assignment).sheets.values():
        notebook = json.loads((assignment / "students" / sheet.file_name).read_bytes())
        for cell in notebook["cells"]:
            text = "".join(cell["source"])
            for number, problem in enumerate(sheet.problems, 1):
                for tag, part in tagged_parts(number, problem).items():
                    slipped = part.mistakes and GENERATOR.random() < 0.25
                    typed = part.show(part.mistakes[0].value if slipped else part.answer)
                    text = re.sub(rf"^{tag} .*: $", rf"\g<0>{typed}", text, flags=re.MULTILINE)
            cell["source"] = text
        (inbox / sheet.file_name).write_text(json.dumps(notebook), "utf-8")
