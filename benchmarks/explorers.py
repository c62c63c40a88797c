"""The explorers in real JupyterLab, from the input event to the updated page."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from playwright.sync_api import Locator, Page, expect, sync_playwright

from benchmarks.measuring import COMPARISON, ROOT, Row, faster
from srmlib import explore
from tests.browser.lab import QUIET_CHROMIUM, Lab, find_chromium, running_lab

COLUMNS = COMPARISON
STOPWATCH = (Path(__file__).parent / "stopwatch.js").read_text("utf-8").strip().removesuffix(";")
MOVES = 7
PEER = "`interact` and redraw"
CONTROLS = ".srm-settings .srm-slider, .widget-slider, .widget-dropdown"
STARTED_LOW = """handle => (handle.low ??= handle.max
    ? 2 * handle.value <= handle.max
    : 2 * handle.ariaValueNow <= +handle.ariaValueMin + +handle.ariaValueMax)"""

#: Starts the stopwatch on a cell, and makes one move in it.
Move = Callable[[Locator], None]


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright, running_lab(Path(scratch)) as lab:
        browser = playwright.chromium.launch(executable_path=find_chromium(playwright), args=QUIET_CHROMIUM)
        for name in (*explore.__all__, "1000", "1000000"):
            with browser.new_context(viewport={"width": 1300, "height": 2200}) as context:
                yield from _compare(lab, context.new_page(), name)
            lab.stop_kernels()


def _compare(lab: Lab, page: Page, name: str) -> Iterator[Row]:
    sources = [
        f"import sys; sys.path.append({str(ROOT)!r}); from benchmarks.redrawn import *",
        f"explorer_named({name!r})",
        f"redrawn(explorer_named({name!r}))",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, lab.folder / f"{name}.ipynb")
    lab.open(page, f"{name}.ipynb")
    lab.run_all(page)
    ours, theirs = (page.locator(".jp-CodeCell").nth(position) for position in (1, 2))
    expect(ours.get_by_role("status")).not_to_be_empty()
    expect(theirs.locator("img")).to_be_visible()
    given = f"lesson 10, {int(name):,} rows" if name.isdigit() else f"`{name}`"
    their_cursor, *their_controls = theirs.locator(CONTROLS).all()
    times = _race(page, (ours, partial(_drag, page)), (theirs, partial(_step, their_cursor)))
    yield faster("Dragging", given, times[0], PEER, times[1], 25)
    for control, twin in zip(ours.locator(CONTROLS).all(), their_controls, strict=True):
        times = _race(page, (ours, partial(_step, control)), (theirs, partial(_step, twin)))
        yield faster(
            "A control", f"{given}: {control.locator('label').inner_text()}", times[0], PEER, times[1], 4
        )


def _race(page: Page, *rivals: tuple[Locator, Move]) -> list[float]:
    laps: list[list[float]] = [[] for _ in rivals]
    for _ in range(MOVES):
        for own, (cell, move) in zip(laps, rivals, strict=True):
            move(cell)
            own.append(page.evaluate("window.lap"))
            page.mouse.up()
            page.wait_for_timeout(300)  # so that one's last messages do not slow the other
    return [statistics.median(own) for own in laps]


def _drag(page: Page, cell: Locator) -> None:
    box = cell.locator(".srm-draggable").first.bounding_box()
    page.mouse.move(box["x"] + 0.25 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    cell.evaluate(STOPWATCH)
    page.mouse.move(box["x"] + 0.7 * box["width"], box["y"] + box["height"] / 2)


def _step(control: Locator, cell: Locator) -> None:
    """A slider goes on to values that it has not had; a list goes round its options."""
    handle = control.locator("[type=range], .noUi-handle, select")
    handle.focus()
    cell.evaluate(STOPWATCH)
    if control.locator("select").count():
        handle.select_option(index=handle.evaluate("list => (list.selectedIndex + 1) % list.length"))
    else:
        handle.press("ArrowRight" if handle.evaluate(STARTED_LOW) else "ArrowLeft")
