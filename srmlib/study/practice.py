"""What the practice notebook calls. Each function returns a widget."""

from srmlib.study.drill import DrillPanel
from srmlib.study.formulas import printable
from srmlib.study.panel import LivePanel, Panel
from srmlib.study.progress import progress_panel
from srmlib.study.rendering import render
from srmlib.study.timed import TestPanel


def drill() -> Panel:
    """Fresh questions without end, with feedback, hints and solutions."""
    return DrillPanel()


def timed_test() -> Panel:
    """Five-choice questions against the clock, with feedback at the end."""
    return TestPanel()


def progress() -> Panel:
    """Mastery by skill, review dates and the commonest mistakes."""
    return progress_panel()


def formula_sheet() -> Panel:
    """A button that prints the one-page formula sheet."""
    still = "*Choose Run ▸ Run All Cells for a button that prints the formula sheet.*"
    button = render("print.html", sheet=printable())
    return LivePanel("formulas", lambda: button, still, "Formula sheet")
