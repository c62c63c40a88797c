"""What the site's tests share: its addresses, and ways to look at a page."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe

from srmlib.problems.syllabus import LESSONS
from tests.browser.lab import PATIENCE_MS

PHONE = {"width": 360, "height": 740}

# The theme scrolls smoothly, and a click on something that is moving is a race.
NO_GLIDING = """addEventListener("DOMContentLoaded", () => {
    document.documentElement.style.scrollBehavior = "auto";
})"""
# The theme clips the page, so its width says nothing: look for what sticks out and cannot be scrolled to.
# A table or a picture may scroll, with a cue. A formula or a printed line that is cut short is false.
CUT_OFF = """async () => {
    await document.fonts.ready;
    for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame);
    const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
    const outside = (box) => box.getBoundingClientRect().right > innerWidth + 1;
    return [
        ...all("*:not(svg *, math *, [data-scrolls] *)").filter(outside),
        ...all(":is(.srm-displayed, .cell pre, [data-scrolls] *)[data-scrolls]"),
        ...all("[data-scrolls] math:not(table *)").filter(outside),
    ].map((box) => `${box.localName}: ${box.textContent.slice(0, 80)}`);
}"""


def lesson(number, folder="notebooks"):
    return f"{folder}/{LESSONS[number].stem}.html"


def pages(site):
    return sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))


@contextmanager
def watched(browser, url, **options):
    """A browser that must end the test with no script's error, and no request outside the site."""
    faults = []
    with browser.new_context(**options) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script("Math.random = () => 0.4")  # the same questions every time
        context.add_init_script(NO_GLIDING)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("response", lambda response: response.status >= 400 and faults.append(response.url))
        context.on(
            "request", lambda sent: sent.url.startswith((url, "blob:", "data:")) or faults.append(sent.url)
        )
        yield context
    assert faults == []


def never_start(route):
    """An empty worker, which leaves a page as it is before Python is up."""
    route.fulfill(body="", content_type="text/javascript")


def settle(page):
    """Wait until Python has answered every event."""
    page.wait_for_selector("article[data-settled]")


def serious_violations(page, within=None):
    results = Axe().run(page, within, options={"resultTypes": ["violations"]}).response
    return [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"][:2]
    ]
