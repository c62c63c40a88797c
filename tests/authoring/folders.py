"""A teacher's question folders, to edit."""

import shutil

from srmlib.problems.bank import COURSE_QUESTIONS


def example(bank, kind):
    return shutil.copytree(COURSE_QUESTIONS / "_examples" / kind, bank / f"my-{kind}")


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
