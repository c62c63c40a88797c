"""A new release reaches a browser that has kept the last one: whole, or not at all."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.site.reading import lesson, settle
from website.offline import write_service_worker

pytestmark = pytest.mark.browser

SHEET = lesson(6, "exercises")
# Resolves with whether the release that the host now has was downloaded whole.
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update().catch(() => {});
    const worker = registration.installing;
    while (worker?.state === "installing") await new Promise((resolve) => (worker.onstatechange = resolve));
    return Boolean(await new Kept(registration.scope).release("next"));
}"""
STYLE = "getComputedStyle(document.body).getPropertyValue('--release')"


def test_a_new_release_takes_over_whole_and_keeps_the_progress_and_the_runtime(phone, server, site, tmp_path):
    phone.goto(server.url + lesson(6))
    expect(phone.get_by_text("works offline")).to_be_attached(timeout=120_000)
    assert server.sent.index("/service_worker.js") < min(
        at for at, path in enumerate(server.sent) if ".bin" in path
    )
    server.sent.clear()
    phone.goto(server.url + SHEET)
    box = phone.get_by_role("textbox", name="Threshold").first
    box.fill("1/5")
    settle(phone)

    second = shutil.copytree(site, tmp_path / "second")
    for name, addition in {SHEET: "<p id=second></p>", "_static/site.css": "body { --release: 2 }"}.items():
        (second / name).write_text((site / name).read_text("utf-8") + addition, encoding="utf-8")
    write_service_worker(second)
    half_published = shutil.copytree(second, tmp_path / "half")
    shutil.copyfile(site / SHEET, half_published / SHEET)

    server.folder = half_published
    assert not phone.evaluate(UPDATE)
    other_tab = phone.context.new_page()
    other_tab.goto(server.url + lesson(6))
    assert other_tab.evaluate(STYLE) == ""
    assert not other_tab.evaluate(UPDATE)

    server.folder = second
    assert any(phone.evaluate(UPDATE) for _ in range(2))  # the first may join a check that was under way
    assert phone.evaluate(STYLE) == ""
    phone.reload()
    expect(phone.locator("#second")).to_be_attached()
    other_tab.evaluate("dispatchEvent(new Event('focus'))")  # here every tab always has the focus
    for tab in (phone, other_tab):
        expect(tab.locator("body")).to_have_css("--release", "2")
    expect(box).to_have_value("1/5")
    assert {*server.sent} <= {"/service_worker.js", "/_static/kept.js", "/_static/site.css", f"/{SHEET}"}
