"""Downloading progress on one device, and loading it on another."""

import sqlite3
from base64 import b64decode, b64encode
from contextlib import closing
from pathlib import Path

import pytest

import srmlib as srm
from srmlib.study.merging import MAX_BYTES
from tests.study.learner import (
    displayed,
    mistakes,
    open_progress,
    open_test,
    outcomes,
    press,
    query,
    restart_kernel,
    skill,
    text,
)

FORMAT_1 = Path(__file__).with_name("progress_format_1.sqlite3").read_bytes()
FAMILY = "threshold-decision"


@pytest.fixture
def leave_device(progress_file):
    """Downloads the progress, and moves to a device that has none."""

    def leave():
        view = open_progress()
        press(view, "download")
        progress_file.unlink()
        restart_kernel()
        return b64decode(view.page["download"]["base64"])

    return leave


def load(content):
    return press(open_progress(), "load", b64encode(content).decode())


def answer(seed, right):
    q = srm.problem(FAMILY, seed=seed)
    q.check(**q.answers if right else {"threshold": 0.5})


def altered(sql):
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(FORMAT_1)
        database.executescript(sql)
        return database.serialize()


def test_a_download_is_itself_a_progress_file(leave_device, progress_file):
    answer(1, right=False)
    progress_file.write_bytes(leave_device())
    assert outcomes() == ["wrong"]


def test_attempts_on_two_devices_add_up_as_if_made_on_one(leave_device, wait):
    history = [(1, True), (2, False), (3, True), (4, True)]

    def study(parity):
        for seed, right in history:
            if seed % 2 in parity:
                answer(seed, right)
            wait(days=3)
        wait(days=-12)

    study({0, 1})
    together = outcomes(), mistakes(), skill(FAMILY)
    leave_device()
    study({0})
    elsewhere = leave_device()
    study({1})
    assert "added 2 attempts" in load(elsewhere)
    assert "nothing to add" in load(elsewhere)
    assert (outcomes(), mistakes(), skill(FAMILY)) == together


def test_what_is_here_is_kept_and_the_difference_is_told(leave_device):
    press(displayed(srm.problem("cyu-1")), "check", threshold="0.2", decision="negative")
    press(displayed(srm.problem("cyu-2")), "check", sensitivity="0.75", specificity="0.8")
    srm.problem("cyu-3").solution()
    press(open_test(), "start", length="2")
    elsewhere = leave_device()

    differs, half_done = displayed(srm.problem("cyu-1")), displayed(srm.problem("cyu-2"))
    press(differs, "check", threshold="0.8")
    press(half_done, "check", sensitivity="0.75")
    press(open_test(), "start", length="3")
    said = load(elsewhere)
    assert "different answers to 1 exercise" in said and "timed test was left out" in said
    assert 'value="0.8"' in differs.page["html"] and "Wrong." in text(differs)
    assert text(half_done).count("✓ Right.") == 2
    assert "Question 1 of 3" in text(open_test())
    seen = srm.problem("cyu-3")
    seen.check(**seen.answers)
    assert dict(query("SELECT problem, outcome FROM attempts")) == {"cyu-1": "wrong", "cyu-2": "right"}


def test_a_file_from_the_first_release_loads_with_its_test(wait):
    assert "added 3 attempts and your answers to 1 exercise, with its timed test" in load(FORMAT_1)
    assert "Question 2 of 2" in text(open_test())


WRONG_FILES = {
    "empty": (lambda: b"", "not a progress file"),
    "a notebook": (lambda: b'{"cells": []}', "not a progress file"),
    "cut short": (lambda: FORMAT_1[:9000], "is damaged"),
    "another program's": (lambda: altered("PRAGMA application_id = 7"), "not a progress file"),
    "no table": (lambda: altered("DROP TABLE mistakes"), "is damaged"),
    "bad time": (lambda: altered("UPDATE attempts SET time = 'noon' WHERE id = 3"), "is damaged"),
    "bad test": (lambda: altered("UPDATE documents SET json = '{' WHERE name = 'test'"), "is damaged"),
    "newer": (lambda: altered("PRAGMA user_version = 2"), "newer version"),
    "huge": (lambda: bytes(MAX_BYTES + 1), "over 7 MB"),
}


@pytest.mark.parametrize("case", WRONG_FILES)
def test_a_wrong_file_gets_a_message_and_changes_nothing(case, progress_file):
    content, cause = WRONG_FILES[case]
    answer(9, right=True)
    before = progress_file.read_bytes()
    said = load(content())
    assert cause in said and "Saved in" in said
    assert progress_file.read_bytes() == before
