"""The classroom notebook and its explorers in real JupyterLab, with its default settings, at 900 px."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import running_lab

pytestmark = pytest.mark.browser

NOTEBOOK = "notebooks/classroom.ipynb"


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab"), windowing=None) as running:
        yield running


@pytest.fixture(scope="module")
def page(lab, browser):
    """One page for all the tests, which leave it live and undamaged."""
    with browser.new_context(viewport={"width": 900, "height": 720}) as context:
        page = context.new_page()
        lab.open(page, NOTEBOOK)
        run_all_from_the_menu(page)
        yield page


def run_all_from_the_menu(page, item="Run All Cells"):
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text(item, exact=True).click()
    page.wait_for_function(
        """jupyterapp.shell.currentWidget.content.widgets
            .every((cell) => cell.model.type !== "code" || cell.model.executionState === "idle")"""
    )


def go_to(page, source):
    """Scroll to the first cell that has this in its source."""
    page.evaluate(
        """async (source) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            const cell = notebook.widgets.find((cell) => cell.model.sharedModel.source.includes(source));
            await notebook.scrollToCell(cell, "start");
            await new Promise((done) => setTimeout(done, 300)); // heights off the screen were estimates
            cell.node.scrollIntoView();
            for (const other of notebook.widgets) other.node.toggleAttribute("data-wanted", other === cell);
        }""",
        source,
    )
    return page.locator("[data-wanted]")


def explorer(page, name):
    cell = go_to(page, f"explore.{name}()")
    expect(cell.get_by_role("status")).not_to_be_empty()
    return cell


def enter(cell, label, text):
    box = cell.get_by_role("textbox", name=label)
    box.fill(text)
    box.press("Enter")
    return box


def test_run_all_leaves_the_reader_where_they_were(page):
    expect(page.get_by_role("heading", name="In the classroom")).to_be_in_viewport()
    question = go_to(page, "### 7.")
    expect(question).to_be_in_viewport()
    run_all_from_the_menu(page)
    expect(page.locator(".jp-OutputArea img")).to_have_count(0)
    expect(page.locator(".srm-readout")).to_have_count(6)
    expect(question).to_be_in_viewport()
    run_all_from_the_menu(page, "Run Selected Cell and All Below")
    expect(page.locator(".srm-readout")).to_have_count(6)
    expect(question).to_be_in_viewport()


def test_a_double_click_or_enter_shows_no_answer(page):
    question = go_to(page, "### 3.")
    question.locator("p", has_text="Which threshold").dblclick()
    page.keyboard.press("Enter")
    answer = go_to(page, "B is the ratio of the costs")
    answer.locator("summary").dblclick()
    page.keyboard.press("Escape")
    expect(page.locator(".jp-MarkdownCell:not(.jp-mod-rendered)")).to_have_count(0)
    expect(answer.locator("details").get_by_text("B is the ratio")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator("details").get_by_text("B is the ratio")).to_be_visible()


def test_boxes_take_the_lessons_notation_or_say_why_not(page):
    cell = explorer(page, "cost_lines")
    readout = cell.get_by_role("status")
    for label, text, shown, reading in (
        ("Cost of a miss", "2,700", "2,700", "costs $864"),
        ("Cost of a miss", "$2050", "2,050", "costs $656"),
        ("probability p", "10%", "0.10", "p = 0.10"),
        ("probability p", "0,15", "0.15", "p = 0.15"),
        ("Your threshold", "1/4", "0.25", "A threshold of 0.25 "),
        ("Your threshold", "0.2308", "0.2308", "A threshold of 0.2308 "),
    ):
        expect(enter(cell, label, text)).to_have_value(shown)
        expect(readout).to_contain_text(reading)
    before = readout.inner_text()
    for label, text, why in (
        ("Your threshold", "25", "from 0.00 to 1.00. For a percentage, type 25%."),
        ("Cost of a miss", "9,000", "from 100 to 5,000. The numbers shown are still for 2,050."),
        ("probability p", "<b>low", "still for 0.15."),
    ):
        box = enter(cell, label, text)
        expect(cell.get_by_role("alert").filter(has_text=why)).to_be_visible()
        expect(box).to_have_value(text)
        expect(readout).to_have_text(before)
    cell = explorer(page, "miscalibration")
    expect(enter(cell, "Bias", "−1.5")).to_have_value("−1.5")
    expect(cell.get_by_role("status")).to_contain_text("lose $481")


def test_keys_stay_in_an_explorer_until_escape_and_are_then_harmless(lab, page):
    before, cell = lab.cells(page), explorer(page, "outcomes")
    readout = cell.get_by_role("status")
    track = cell.get_by_role("slider", name="Cost of a miss").bounding_box()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"] + 10)
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] + 9, track["y"] + 10, steps=3)
    page.mouse.up()
    expect(readout).to_contain_text("2 FN × $5,000")
    page.keyboard.type("2000\n")
    expect(readout).to_contain_text("2 FN × $2,000")

    slider = cell.get_by_role("slider", name="Threshold")
    slider.focus()
    lab.command(page, "launcher:create")
    page.get_by_role("tab", name="classroom.ipynb").click()
    expect(slider).to_be_focused()
    for place in (readout, cell.get_by_role("img", name="The total loss")):
        place.click()
        page.keyboard.type("xddmrab")
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert lab.cells(page) == before

    for keys in (["x"], ["d", "d"], ["m"], ["r"], ["1"], ["Shift+M"]):
        slider.focus()
        page.keyboard.press("Escape")
        expect(cell).to_be_focused()
        press_in_command_mode(page, keys)
        assert lab.cells(page) == before
    expect(readout).to_contain_text("2 FN × $2,000")

    go_to(page, "## To take away").focus()  # the same keys do reach a cell that is not locked
    press_in_command_mode(page, ["x"])
    assert lab.cells(page) == before[:-1]
    lab.command(page, "notebook:undo-cell-action")


def press_in_command_mode(page, keys):
    for key in keys:
        page.keyboard.press(key)
    page.wait_for_timeout(700)  # nothing should happen, so there is nothing to wait for
    for refusal in page.locator(".jp-Dialog .jp-mod-accept").all():
        refusal.click()
    expect(page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.parametrize("name", ["outcomes", "miscalibration", "rare_events"])
def test_the_loss_chart_fits_the_window_with_its_controls(page, name):
    cell = explorer(page, name)
    for part in (cell.get_by_role("textbox").first, cell.get_by_role("img", name="loss").first):
        expect(part).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("end", ["restartKernel", "shutdown"])
def test_without_its_kernel_an_explorer_says_so(page, end):
    cell = explorer(page, "population")
    page.evaluate(f"jupyterapp.shell.currentWidget.sessionContext.{end}()")
    for name in ("population", "rare_events"):
        cell = go_to(page, f"explore.{name}()")
        expect(cell.get_by_text("Python has stopped or restarted")).to_be_visible()
        expect(cell.locator(".srm-board")).to_be_hidden()
    page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.changeKernel({name: 'python3'}).then(() => {})"
    )
    run_all_from_the_menu(page)
    expect(explorer(page, "rare_events").get_by_role("status")).to_be_visible()
