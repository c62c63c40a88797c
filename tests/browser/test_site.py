"""Build the static site, serve it from a sub-folder as GitHub Pages does, and use it."""

import json
import re
import subprocess
import sys
import threading
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from srmlib import explore
from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice
from srmlib.problems.syllabus import LESSONS

pytest.importorskip("myst_nb", reason="The site extra is not installed.")
Axe = pytest.importorskip("axe_playwright_python.sync_playwright").Axe

pytestmark = pytest.mark.browser

ROOT = Path(__file__).resolve().parents[2]
PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1400, "height": 900}
# The theme clips the page, so its width says nothing: look for what sticks out and cannot be scrolled to.
OFF_SCREEN = """() => {
    const scrolls = (box) => box.matches('article *')
        && (getComputedStyle(box).overflowX === 'auto' || scrolls(box.parentElement));
    return [...document.querySelectorAll('article *:not(svg *, math *)')]
        .filter((box) => box.getBoundingClientRect().right > innerWidth && !scrolls(box.parentElement))
        .map((box) => box.outerHTML.slice(0, 100));
}"""


def build(folder):
    return subprocess.run([sys.executable, "-m", "website", folder], cwd=ROOT, capture_output=True, text=True)


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "course"
    built = build(folder)
    assert built.returncode == 0, built.stderr
    return folder


class QuietHandler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012 (Windows may register it as plain text)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def url(site):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


@pytest.fixture
def reader(page, url):
    """A page that must end the test with no console error, and no request outside the site."""
    faults = []
    page.add_init_script("Math.random = () => 0.4")  # the same practice questions every time
    page.on("console", lambda message: message.type == "error" and faults.append((page.url, message.text)))
    page.on("pageerror", lambda error: faults.append((page.url, str(error))))
    page.route(lambda address: not address.startswith(url), lambda route: refuse(route, faults))
    yield page
    assert faults == []


def refuse(route, faults):
    faults.append(("outside request", route.request.url))
    route.abort()


def pages(site):
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))


def lesson(number, folder="notebooks"):
    return f"{folder}/{LESSONS[number].stem}.html"


class Markup(HTMLParser):
    """The addresses that some HTML refers to, and the anchors that it has."""

    def __init__(self, html):
        super().__init__()
        self.addresses, self.anchors = set(), {""}
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.addresses |= {value for name, value in attrs if name in ("href", "src")}
        self.anchors |= {value for name, value in attrs if name == "id"}


def questions(site, family):
    return json.loads((site / "_static" / "questions" / f"{family}.json").read_text("utf-8"))


def serious_violations(page):
    results = Axe().run(page, options={"resultTypes": ["violations"]}).response
    return [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:2]
    ]


def test_every_internal_link_leads_to_a_file_and_an_anchor(site):
    parsed = {site / name: Markup((site / name).read_text("utf-8")) for name in pages(site)}
    for family in BANK.families:
        parsed[site / "practice.html"].addresses |= Markup("".join(questions(site, family))).addresses
    broken = []
    for path, markup in parsed.items():
        for address in map(urlsplit, markup.addresses):
            if address.scheme:
                continue
            target = (path.parent / unquote(address.path)).resolve() if address.path else path
            anchors = parsed[target].anchors if target in parsed else {""}
            if not (target.is_file() and target.is_relative_to(site) and address.fragment in anchors):
                broken.append((path.name, address.geturl()))
    assert broken == []


def test_the_whole_course_is_there(site):
    wanted = {"index.html", "practice.html", "formulas.html", "docs/teaching.html", "api/core.html"}
    wanted |= {lesson(number) for number in LESSONS}
    wanted |= {f"exercises/{path.stem}.html" for path in ROOT.glob("exercises/*.ipynb")}
    assert wanted <= set(pages(site))
    assert "srmlib.Costs.threshold" in Markup((site / "api/core.html").read_text("utf-8")).anchors


@pytest.mark.parametrize(
    ("screen", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_every_page_loads_cleanly_fits_and_is_accessible(reader, site, url, screen, scheme):
    reader.set_viewport_size(screen)
    reader.emulate_media(color_scheme=scheme)
    faults = []
    for name in pages(site):
        reader.goto(url + name)
        expect(reader.locator(".srm-readout")).to_have_count(reader.locator(".srm-explorer").count())
        expect(reader.locator(".srm-practice fieldset")).to_have_count(int(name == "practice.html"))
        reader.evaluate("document.querySelectorAll('details').forEach(fold => fold.open = true)")
        reader.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
        faults += [(name, "off the screen", html) for html in reader.evaluate(OFF_SCREEN)]
        faults += [(name, *violation) for violation in serious_violations(reader)]
    assert not faults, "\n".join(map(str, faults))


def test_lessons_and_sheets_ask_for_no_kernel_and_show_no_raw_maths(reader, site, url):
    for name in pages(site):
        if name.startswith(("index", "notebooks/", "exercises/", "formulas")):
            reader.goto(url + name)
            text = reader.locator("article").text_content()
            assert not re.findall(r"Run All Cells|Shift\+Enter|\\[a-z]{2,}|_\{|\\\$", text), name
            assert not reader.locator("article img:not([alt]), article img[alt$='.png']").count(), name


def test_maths_is_set_in_the_sites_own_font(reader, url):
    reader.goto(url + lesson(2))
    expect(reader.locator("menclose mfrac")).to_have_text("CFPCFP+CFN")
    reader.wait_for_function("[...document.fonts].some(font => font.status === 'loaded')")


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


def test_an_exercise_keeps_its_solution_folded_until_asked(reader, url):
    reader.goto(url + lesson(6, "exercises"))
    exercise = reader.locator("[data-problem='cyu-4']")
    expect(exercise.get_by_text("$8,400").first).to_be_hidden()
    expect(exercise.get_by_text("Hint 2 of")).to_be_hidden()
    exercise.get_by_text("Hint 1 of").press("Enter")
    expect(exercise.get_by_text("Hint 2 of")).to_be_visible()
    exercise.get_by_text("Solution", exact=True).press("Enter")
    expect(exercise.get_by_text("$8,400").first).to_be_visible()


def shown_question(page, number):
    heading = page.get_by_role("heading", name=f"Question {number}", exact=True)
    family, seed = heading.get_attribute("data-problem").split("/")
    return five_choice(BANK.problem(family, int(seed)))


def open_practice(page, url):
    page.goto(url + "practice.html")
    assert shown_question(page, 1).problem.lesson <= 7


def test_practice_names_the_mistake_and_counts_only_first_attempts(reader, url):
    open_practice(reader, url)
    reader.get_by_label("Topic").select_option("threshold-decision")
    question = shown_question(reader, 2)
    feedback, score = reader.get_by_role("status"), reader.locator(".srm-score")
    wrong = next(choice for choice in question.choices if choice.mark.mistakes)
    right = next(choice for choice in question.choices if choice.correct)

    reader.get_by_label(f"({wrong.letter}) {wrong.text}").check()
    reader.get_by_role("button", name="Check").click()
    expect(feedback).to_contain_text(f"Wrong. {BANK.mistakes[wrong.mark.mistakes[0].name].title}.")
    expect(feedback).to_contain_text(wrong.mark.message)
    assert serious_violations(reader) == []
    reader.get_by_label(f"({right.letter}) {right.text}").check()
    reader.get_by_role("button", name="Check").click()
    expect(feedback).to_contain_text("Right.")
    expect(score).to_contain_text("0 of 1")
    reader.get_by_text("Solution", exact=True).click()
    expect(reader.get_by_text(f"The answer is ({right.letter}): {right.text}")).to_be_visible()

    reader.get_by_role("button", name="Next question").press("Enter")
    expect(reader.locator("[data-problem]")).to_be_focused()
    following = shown_question(reader, 3)
    assert following.problem.id != question.problem.id
    moves = ["ArrowDown"] * [choice.correct for choice in following.choices].index(True)
    for key in ["Tab", "Space", *moves, "Enter"]:
        reader.keyboard.press(key)
    expect(feedback).to_contain_text("Right.")
    expect(score).to_contain_text("1 of 2")


def test_practice_has_every_family_and_each_fits_a_phone(reader, site, url):
    reader.set_viewport_size(PHONE)
    open_practice(reader, url)
    for number, family in enumerate(BANK.families, start=2):
        assert {html.count("srm-right") for html in questions(site, family)} == {1}
        reader.get_by_label("Topic").select_option(family)
        question = shown_question(reader, number)
        assert question.problem.family == family
        shown = [f"({choice.letter}) {choice.text}" for choice in question.choices]
        expect(reader.locator("fieldset label")).to_have_text(shown)
        reader.get_by_text("Solution", exact=True).click()
        assert reader.evaluate(OFF_SCREEN) == [], family


def test_search_and_the_next_link_lead_on(reader, url):
    reader.goto(url + "search.html?q=majority+vote")
    reader.locator("#search-results").get_by_role("link", name=LESSONS[2].title).first.click()
    reader.locator("a.next-page").click()
    expect(reader).to_have_url(url + lesson(2, "exercises"))


def test_the_menu_opens_by_keyboard_on_a_phone(reader, url):
    reader.set_viewport_size(PHONE)
    reader.goto(url)
    practice = reader.locator(".sidebar-tree").get_by_text("Practice", exact=True)
    expect(practice).to_be_hidden()
    reader.keyboard.press("Tab")
    reader.keyboard.press("Space")
    practice.press("Enter")
    expect(reader).to_have_url(url + "practice.html")


def test_the_build_refuses_to_replace_a_folder_of_other_files(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", encoding="utf-8")
    assert "not a built site" in build(tmp_path).stderr
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]
