"""What is left to do among the exercises made in this kernel."""

from collections.abc import Callable
from typing import Any

from srmlib.study import changes
from srmlib.study.rendering import render

NOT_ATTEMPTED = "not attempted"

_exercises: dict[str, tuple[str, Callable[[], str]]] = {}
_optional: set[str] = set()


def register(name: str, title: str, left: Callable[[], str], *, optional: bool = False) -> None:
    """Add an exercise to the summary, in place of any earlier one of that name.

    `left()` says in a few words what remains, such as `NOT_ATTEMPTED` or "wrong", and is empty once the
    exercise is right. Call `changes.announce()` when that changes.
    """
    _exercises[name] = title, left
    (_optional.add if optional else _optional.discard)(name)
    changes.announce()


class Summary:
    """A sheet's last cell. In a notebook it follows the learner's answers as they are checked."""

    @property
    def left(self) -> dict[str, str]:
        """What remains of each exercise that is not yet right, leaving out the optional ones."""
        return {row["name"]: row["left"] for row in _rows() if row["left"] and not row["optional"]}

    def __repr__(self) -> str:
        lines = [f"{row['title']}: {row['left'] or 'right'}" for row in _rows()]
        return "\n".join([self._headline(), *lines])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        from srmlib.study.panel import LivePanel  # late, because widgets are slow to import

        still = render("summary.md", **self._context())
        panel = LivePanel("summary", lambda: render("summary.html", **self._context()), still, repr(self))
        return panel._repr_mimebundle_(**options)

    def _context(self) -> dict[str, Any]:
        return {"headline": self._headline(), "rows": _rows()}

    def _headline(self) -> str:
        total, left = len(_exercises) - len(_optional), len(self.left)
        if not total:
            return "No questions yet. Run the cells above this one."
        questions = f"{total} question{'s' if total > 1 else ''}"
        return f"{total - left} of {questions} right; {left or 'nothing'} left to do."


def summary() -> Summary:
    """What is left to do on this sheet."""
    return Summary()


def _rows() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "title": f"{title} (optional)" if name in _optional else title,
            "optional": name in _optional,
            "left": left(),
        }
        for name, (title, left) in list(_exercises.items())
    ]
