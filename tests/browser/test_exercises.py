import re

import nbformat
import pytest
from playwright.sync_api import expect

from srmlib.problems.syllabus import LESSONS
from tools.build_notebooks import list_exercises, mark_widget

pytestmark = pytest.mark.browser

SHEET = "exercises/06_check_your_understanding.ipynb"


def test_a_sheet_is_read_answered_and_found_again_after_a_restart(lab, page):
    page.set_viewport_size({"width": 1280, "height": 720})
    lab.open(page, SHEET)
    still = page.locator(".jp-OutputArea-output").filter(has_text="for the answer boxes").first
    expect(still).to_contain_text("$400")
    expect(still).to_contain_text("$1,600")

    lab.run_all(page)
    first, second, summary = (page.locator(".srm-study").nth(position) for position in (0, 1, -1))
    expect(summary).to_contain_text("0 of 5 questions right")
    threshold = first.get_by_role("textbox", name="Threshold")
    threshold.fill("0.8")
    threshold.evaluate("box => box.scrollIntoView({block: 'end'})")
    page.keyboard.press("Enter")
    expect(first.get_by_text("swapped")).to_be_in_viewport(ratio=1)
    expect(first).not_to_contain_text("0.20")
    first.get_by_role("button", name="Hint").click()
    expect(first.locator(".srm-hint")).to_have_count(1)

    first.get_by_role("radio", name="negative").check()
    threshold.fill("20%")
    threshold.press("Enter")
    expect(first.locator(".srm-feedback.srm-right")).to_have_count(2)
    expect(summary).to_contain_text("1 of 5 questions right")
    expect(summary.get_by_role("row").first).to_have_text(re.compile(r"✓\s+1\. .+\s+right"))
    first.get_by_role("button", name="Solution").click()
    expect(first.locator(".srm-solution mfrac").first).to_be_visible()

    unchecked = '30/40 <b>"add"</b>'
    second.get_by_role("textbox").first.press_sequentially(unchecked)
    expect(second.get_by_role("textbox").first).to_have_attribute("value", unchecked)  # the kernel has it
    lab.command(page, "docmanager:save")
    lab.stop_kernels()
    second.get_by_role("button", name="Check").click()
    expect(second.get_by_text("is not being saved")).to_be_in_viewport()

    lab.open(page, SHEET)
    expect(still).to_contain_text("$1,600")
    expect(page.locator(".jp-OutputArea-output").last).to_have_text(re.compile(r"^\s*Choose Run\D+$"))
    lab.run_all(page)
    expect(summary).to_contain_text("1 of 5 questions right")
    expect(threshold).to_have_value("20%")
    expect(first.get_by_role("radio", name="negative")).to_be_checked()
    expect(second.get_by_role("textbox").first).to_have_value(unchecked)


def test_a_syntax_error_in_a_coding_cell_leaves_the_summary(lab, page):
    lab.open(page, "exercises/02_cost_threshold.ipynb")
    page.locator(".cm-line", has_text="return ...").click()
    page.keyboard.press("End")
    page.keyboard.type(" +")
    lab.run_all(page)
    expect(page.get_by_text("SyntaxError")).to_be_visible()
    expect(page.locator(".srm-study").last).to_contain_text("(optional)")


def test_stray_keys_spare_a_coding_cell_and_the_summary_counts_cells_not_run(lab, page):
    name = f"exercises/{LESSONS[8].link()}"
    sheet = nbformat.read(lab.folder / name, 4)
    list_exercises(sheet)
    mark_widget(next(cell for cell in sheet.cells if cell.source.startswith("def ")))
    nbformat.write(sheet, lab.folder / name)
    lab.open(page, name)

    def select(source):
        page.locator(".jp-CodeCell", has_text=source).locator(".jp-InputPrompt").click()

    before = lab.cells(page)
    select("return ...")
    page.keyboard.type("mr1xdd")
    for source in ("import srmlib", "q3 = ", "srm.summary()"):
        select(source)
        page.keyboard.press("Control+Enter")
    summary = page.locator(".srm-study", has_text="left to do")
    expect(summary).to_contain_text("0 of 3 questions right")
    expect(summary.get_by_role("row").nth(2)).to_contain_text("3. The profit of a small portfolio")
    assert lab.cells(page) == before


def test_a_written_task_is_written_compared_and_self_assessed(lab, page):
    lab.open(page, f"exercises/{LESSONS[11].link()}")
    lab.run_all(page)
    summary = page.locator(".srm-study").last
    expect(summary).to_contain_text("left to do")
    task = page.locator(".srm-study", has_text="Your answer").first
    task.get_by_role("textbox").press_sequentially("A missed patient\ncosts more: add, add.")
    task.get_by_role("button", name="Compare").click()
    expect(task.locator(".srm-prose")).to_have_js_property(
        "innerText", "A missed patient\ncosts more: add, add."
    )
    expect(task.get_by_text("A model answer", exact=True)).to_be_in_viewport()
    expect(task).to_contain_text("Why it is weak")
    task.get_by_role("checkbox").first.check()
    expect(summary).to_contain_text(re.compile(r"[1-9] of \d+ points, self-assessed"))
    task.get_by_role("checkbox", name="None of these").check()
    expect(task).to_contain_text("Self-assessed: 0 of")
