"""The explorers on the site, where each setting has been drawn in advance."""

import pytest
from playwright.sync_api import expect

from srmlib import explore
from srmlib.problems.syllabus import LESSONS
from tests.site.reading import lesson

pytestmark = pytest.mark.browser


def test_an_explorer_shows_the_lessons_numbers_as_it_moves(reader, url):
    reader.goto(url + lesson(3))
    readout, box = reader.locator(".srm-readout"), reader.get_by_role("textbox", name="Threshold")
    expect(readout).to_contain_text("4 FP × $600 + 2 FN × $2,400 = $7,200")
    box.fill("0.5")
    box.press("Enter")
    expect(readout).to_contain_text("1 FP × $600 + 3 FN × $2,400 = $7,800")
    reader.get_by_role("slider", name="Cost of a miss").press("End")
    expect(readout).to_contain_text("1 FP × $600 + 3 FN × $4,800 = $15,000")

    panel = reader.locator(".srm-draggable").first
    panel.scroll_into_view_if_needed()
    area = panel.bounding_box()
    reader.mouse.move(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
    reader.mouse.down()
    reader.mouse.move(area["x"] + 2, area["y"] + area["height"] / 2, steps=4)
    reader.mouse.up()
    expect(readout).to_contain_text("5 FP × $600 + 0 FN × $4,800 = $3,000")
    reader.keyboard.press("ArrowRight")
    expect(box).to_have_value("0.01")


def test_a_prepared_setting_matches_the_notebooks_explorer(reader, url):
    reader.goto(url + lesson(8))
    reader.get_by_role("combobox", name="Model").select_option(label="gam")
    reader.get_by_role("slider", name="Loss given default").press("Home")
    notebook = explore.loan_profit()
    notebook.controls["model"].value, notebook.controls["loss"].value = "gam", 0.3
    expect(reader.locator(".srm-readout")).to_have_text(notebook.readout)


def test_no_control_of_an_explorer_is_dead(reader, url):
    for number in LESSONS.keys() - {6}:
        reader.goto(url + lesson(number))
        panels = reader.locator(".srm-panels")
        expect(panels).to_have_count(1)
        for control in reader.locator(".srm-explorer :is(select, input[type=range])").all():
            before = panels.inner_html()
            control.press("End" if control.input_value() == "0" else "Home")
            reader.wait_for_function(
                "old => document.querySelector('.srm-panels').innerHTML !== old", arg=before
            )


def test_an_explorer_that_cannot_load_a_setting_says_so_and_hides_the_old_numbers(page, url):
    page.goto(url + lesson(3))
    expect(page.locator(".srm-readout")).to_be_visible()
    page.route("**/scene-*", lambda route: route.abort())
    page.get_by_role("slider", name="Cost of a miss").press("End")
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    expect(page.locator(".srm-readout")).to_be_hidden()
