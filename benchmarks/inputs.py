"""Made-up inputs, drawn afresh on every run so that no code can be tuned to them."""

from pathlib import Path

import numpy as np

from srmlib.classroom.key import load_key, tagged_parts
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
    """Write every student's answer file, with a named mistake in about a quarter of the parts."""
    inbox.mkdir()
    key = load_key(assignment)
    for student in key.roster.students:
        variants = [int(GENERATOR.integers(len(pool))) + 1 for pool in key.pools]
        fields = {"Assignment": key.code, "Student id": student.id, "Variants": " ".join(map(str, variants))}
        for number, problem in enumerate(key.problems(variants), 1):
            for tag, part in tagged_parts(number, problem).items():
                slipped = part.mistakes and GENERATOR.random() < 0.25
                fields[tag] = part.show(part.mistakes[0].value if slipped else part.answer)
        lines = ["srmlib answers, format 1", *map(": ".join, fields.items()), "End of answers"]
        (inbox / f"answers-{student.id}.txt").write_text("\n".join(lines), "utf-8")
