import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

SHEET = "exercises/06_check_your_understanding.ipynb"


def test_a_sheet_is_read_answered_and_found_again_after_a_restart(lab, page):
    lab.open(page, SHEET)
    still = page.locator(".jp-OutputArea-output").filter(has_text="for the answer boxes").first
    expect(still).to_contain_text("$400")
    expect(still).to_contain_text("$1,600")

    lab.run_all(page)
    first, second, summary = (page.locator(".srm-study").nth(position) for position in (0, 1, -1))
    expect(summary).to_contain_text("0 of 5 questions right")
    threshold = first.get_by_role("textbox", name="Threshold")
    threshold.fill("0.8")
    first.get_by_role("button", name="Check").click()
    expect(first).to_contain_text("swapped")
    expect(first).not_to_contain_text("0.20")
    first.get_by_role("button", name="Hint").click()
    expect(first.locator(".srm-hint")).to_have_count(1)

    first.get_by_role("radio", name="negative").check()
    threshold.fill("20%")
    threshold.press("Enter")
    expect(first.locator(".srm-feedback.srm-right")).to_have_count(2)
    expect(summary).to_contain_text("1 of 5 questions right")
    first.get_by_role("button", name="Solution").click()
    expect(first.locator(".srm-solution mfrac").first).to_be_visible()

    unchecked = '30/40 <b>"add"</b>'
    second.get_by_role("textbox").first.press_sequentially(unchecked)
    expect(second.get_by_role("textbox").first).to_have_attribute("value", unchecked)  # the kernel has it
    lab.command(page, "docmanager:save")
    lab.stop_kernels()
    second.get_by_role("button", name="Check").click()
    expect(second.get_by_text("The kernel is not answering")).to_be_visible()

    lab.open(page, SHEET)
    expect(still).to_contain_text("$1,600")
    lab.run_all(page)
    expect(summary).to_contain_text("1 of 5 questions right")
    expect(threshold).to_have_value("20%")
    expect(first.get_by_role("radio", name="negative")).to_be_checked()
    expect(second.get_by_role("textbox").first).to_have_value(unchecked)
