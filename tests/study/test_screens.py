"""The screens with no notebook round them, as the site hosts them."""

import json
import re
import subprocess
import sys
from types import SimpleNamespace

import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.dice import Dice
from srmlib.study.addresses import open_screen
from srmlib.study.screen import Host
from srmlib.study.store import Store
from tests.study.learner import press, text

TOUR = """
import json, sys
from srmlib.study.addresses import open_screen
from srmlib.study.screen import Host
from srmlib.study.store import Store

host, pages = Host(Store(None)), []
for address, actions in json.loads(sys.argv[1]):
    screen = open_screen(address, host)
    pages.append(screen.page())
    for action in actions:
        message = {"scene": pages[-1]["scene"], "action": action, "boxes": {"answer": "Mine."}}
        pages.append(screen.receive(message))
print(json.dumps([[page["html"] for page in pages], list(sys.modules)]))
"""
ROUTE = [
    ({"kind": "question", "name": "cyu-1"}, ["check", "hint", "solution"]),
    ({"kind": "coding", "name": "classify"}, ["check", "hint", "solution"]),
    *(({"kind": "written", "name": name}, ["compare"]) for name in list(BANK.written)[:1]),
    ({"kind": "summary"}, []),
    ({"kind": "drill"}, ["start", "check", "next"]),
    ({"kind": "test"}, ["start", "finish", "submit"]),
    ({"kind": "progress"}, ["download"]),
    ({"kind": "formulas"}, []),
]


def tab(address, path=None):
    """A screen and its latest page, with the messages passed as JSON."""
    screen = open_screen(address, Host(Store(path), Dice("tab")))
    shown = SimpleNamespace(page=screen.page())
    shown.receive = lambda message: setattr(shown, "page", json.loads(json.dumps(screen.receive(message))))
    return shown


def test_screens_import_nothing_of_jupyter_and_never_speak_of_it():
    pages, modules = json.loads(subprocess.check_output([sys.executable, "-c", TOUR, json.dumps(ROUTE)]))
    heavy = (
        "anywidget|ipy|IPython|jupyter|traitlets|comm$|pandas|matplotlib|sklearn|scipy|srmlib.(course|views)"
    )
    assert [name for name in modules if re.match(heavy, name)] == []
    assert (
        re.findall(r"went wrong \(|kernel|Run All|(?:this|new|the) cell\b|course folder", "".join(pages))
        == []
    )


@pytest.mark.parametrize("address", [address for address, _ in ROUTE], ids=lambda address: address["kind"])
def test_a_first_page_can_be_built_ahead(address):
    first, second = (open_screen(address, Host(Store(None), Dice(key))).page() for key in "ab")
    assert first == second


def test_the_host_gives_the_links_and_the_warning():
    class Site(Host):
        def link(self, lesson, section):
            return f"/{lesson}.html"

        def not_saved(self):
            return "Storage <is> refused."

    page = open_screen(ROUTE[0][0], Site(Store(None))).receive({"action": "solution"})
    assert 'href="/2.html"' in page["html"]
    assert "Storage &lt;is&gt; refused." in page["html"]


def test_two_tabs_on_one_question_lose_nothing(progress_file):
    first, second = (tab(ROUTE[0][0], progress_file) for _ in range(2))
    press(first, "type", threshold="0.2")
    assert press(second, "check", decision="negative").count("✓ Right.") == 2


def test_check_points_to_the_first_part_that_is_not_right():
    question = tab(ROUTE[0][0])
    press(question, "check", threshold="0.2", decision="positive")
    assert question.page["show"].startswith("[data-part='decision'] .srm-feedback")


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("def classify(p, threshold):\n    return p >= threshold", "✓ Right."),
        ("def classify(p, threshold):\n    return p > threshold", "✗ Wrong. This is the smallest input"),
        ("def classify(p, threshold)\n    return p", "line 1 def classify(p, threshold) ^ SyntaxError"),
        ("def other(): pass", "must define a function named classify"),
        ("def classify(p, threshold):\n    raise SystemExit", "could not be run. SystemExit"),
        ("print('noise'); raise ValueError('<b>')", "ValueError: <b>"),
    ],
)
def test_code_in_the_editor_is_checked_and_kept(code, said, progress_file, capsys):
    press(tab(ROUTE[1][0], progress_file), "check", code=code)
    assert said in text(tab(ROUTE[1][0], progress_file))
    assert capsys.readouterr().out == ""


def test_code_runs_only_on_check_so_that_an_endless_loop_can_be_stopped(progress_file, tmp_path):
    ran = tmp_path / "ran"
    code = f"open({str(ran)!r}, 'w').close()"
    press(tab(ROUTE[1][0], progress_file), "type", code=code)
    assert "was stopped" in press(tab(ROUTE[1][0], progress_file), "stopped", code=code)
    assert not ran.exists()
    press(tab(ROUTE[1][0], progress_file), "check")
    assert ran.exists()
