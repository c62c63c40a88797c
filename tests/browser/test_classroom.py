"""A student fills in and saves their notebook in real JupyterLab, and is graded with 119 others."""

import pytest
from playwright.sync_api import expect

from tests.classroom.school import repeatable_seeds
from tests.classroom.simulation import IN_PERSON, SimulatedClass

pytestmark = pytest.mark.browser


def test_a_class_of_120_with_one_notebook_saved_in_jupyterlab(lab, page, tmp_path):
    school = SimulatedClass(tmp_path)
    with repeatable_seeds():
        school.start()
    notebook = lab.folder / "homework.ipynb"
    notebook.write_bytes((school.folder / "students" / school.sheet(IN_PERSON).file_name).read_bytes())
    answers = school.right_answers(IN_PERSON)
    parts = school.parts(IN_PERSON)
    answers["Q1a"] = f"{100 * parts['Q1a'].answer:.2f}%"
    answers["Q2b"] = f"{1 - parts['Q2b'].answer:.4f}"

    lab.open(page, notebook.name)
    statement = page.locator(".jp-RenderedMarkdown", has_text="Question 1").first
    expect(statement).to_contain_text("$")
    expect(statement.locator("mjx-container")).to_have_count(0)
    for number in (1, 2, 3):
        box = page.locator(".jp-MarkdownCell", has_text=f"Your answers to question {number}")
        box.locator(".jp-RenderedMarkdown").dblclick()
        own = {tag: answer for tag, answer in answers.items() if tag.startswith(f"Q{number}")}
        for tag, answer in own.items():
            box.locator(".cm-line", has_text=tag).click()
            page.keyboard.press("End")
            page.keyboard.type(answer)
        page.keyboard.press("Shift+Enter")
        for tag, answer in own.items():
            expect(box.locator(".jp-RenderedMarkdown")).to_contain_text(f"{parts[tag].label}: {answer}")
    with page.expect_response(lambda reply: reply.request.method == "PUT" and "/api/contents/" in reply.url):
        page.keyboard.press("ControlOrMeta+S")

    school.hand_in(IN_PERSON, notebook.read_bytes(), "graded", [2, 3, 3])
    school.check_gradebook()
    page.goto((school.out / f"feedback/{IN_PERSON}.html").as_uri())
    expect(page.get_by_text("8 of 9 points")).to_be_visible()
