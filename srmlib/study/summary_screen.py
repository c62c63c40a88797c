"""What is left to do among the exercises on one page."""

from dataclasses import dataclass

from srmlib.study.exercise import Exercise, Standing
from srmlib.study.screen import Screen

#: What is said of each kind of exercise once it is done.
_DONE = {"question": "right", "coding exercise": "right", "written task": "self-assessed"}


@dataclass(frozen=True)
class SummaryRow:
    """An exercise, numbered as on its sheet. An optional one has no number."""

    exercise: Exercise
    number: int | None
    standing: Standing

    @property
    def title(self) -> str:
        return f"{self.number}. {self.exercise.title}" if self.number else f"{self.exercise.title} (optional)"


class SummaryScreen(Screen):
    """Coding exercises are optional, unless the sheet has nothing else."""

    follows_others, takes_answers = True, False

    def html(self) -> str:
        rows = self.rows()
        return self.render("summary.html", headline=headline(rows), rows=rows)

    def rows(self) -> list[SummaryRow]:
        """The exercises in the order that they were opened."""
        exercises = list(self.host.exercises.values())
        owed = [each for each in exercises if each.noun != "coding exercise"] or exercises
        return [
            SummaryRow(each, owed.index(each) + 1 if each in owed else None, each.standing())
            for each in exercises
        ]


def headline(rows: list[SummaryRow]) -> str:
    """Such as "3 of 5 questions right; 2 left to do."."""
    owed = [row for row in rows if row.number]
    if not owed:
        return "There are no exercises here yet."
    counts = []
    for noun, word in _DONE.items():
        if done := [row.standing.done for row in owed if row.exercise.noun == noun]:
            counts.append(f"{sum(done)} of {len(done)} {noun}{'s' if len(done) > 1 else ''} {word}")
    return f"{', '.join(counts)}; {sum(not row.standing.done for row in owed) or 'nothing'} left to do."
