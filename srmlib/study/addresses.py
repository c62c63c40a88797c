"""Open a screen from its address: JSON by which a notebook's output tells the site what it shows."""

from pkgutil import resolve_name
from typing import Any

from srmlib.study.exercise import Exercise
from srmlib.study.screen import Host, Screen

Address = dict[str, Any]

# By name, so that a page imports only the screens that it has.
_OPENERS = {
    "question": "question_screen:sheet_question",
    "coding": "coding_screen:CodingScreen",
    "written": "written_screen:WrittenScreen",
    "summary": "summary_screen:SummaryScreen",
    "drill": "drill_screen:DrillScreen",
    "test": "exam_screen:ExamScreen",
    "progress": "progress_screen:ProgressScreen",
    "formulas": "formulas:FormulasScreen",
}


def open_screen(address: Address, host: Host) -> Screen:
    """The screen at, say, `{"kind": "question", "name": "cyu-1"}`. An exercise joins the page's summary."""
    details = dict(address)
    screen = resolve_name(f"srmlib.study.{_OPENERS[details.pop('kind')]}")(host, **details)
    if isinstance(screen, Exercise):
        host.exercises[screen.id] = screen
    return screen
