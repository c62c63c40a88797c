"""What is left to do among the exercises on one page."""

from srmlib.study.exercise import Exercise
from srmlib.study.screen import Screen

#: What is said of each kind of exercise once it is done.
_DONE = {"question": "right", "coding exercise": "right", "written task": "self-assessed"}


class SummaryScreen(Screen):
    """Exercises are numbered in the order that they were opened, which is the order of the sheet."""

    follows_others, takes_answers = True, False

    def html(self) -> str:
        return self.render("summary.html", headline=self.headline(), rows=self.rows())

    def owed(self) -> list[Exercise]:
        """Coding exercises are optional, unless the sheet has nothing else."""
        exercises = list(self.host.exercises.values())
        return [each for each in exercises if each.noun != "coding exercise"] or exercises

    def rows(self) -> list[tuple[str, bool, str]]:
        """Each exercise's name in the list, and its standing."""
        names: dict[Exercise, str] = {
            each: f"{each.title} (optional)" for each in list(self.host.exercises.values())
        }
        names |= {each: f"{number}. {each.title}" for number, each in enumerate(self.owed(), 1)}
        return [(name, *each.standing()) for each, name in names.items()]

    def headline(self) -> str:
        """Such as "3 of 5 questions right; 2 left to do."."""
        counts, left = [], 0
        for noun, word in _DONE.items():
            if done := [each.standing()[0] for each in self.owed() if each.noun == noun]:
                counts.append(f"{sum(done)} of {len(done)} {noun}{'s' if len(done) > 1 else ''} {word}")
                left += done.count(False)
        return f"{', '.join(counts)}; {left or 'nothing'} left to do." if counts else "No exercises yet."
