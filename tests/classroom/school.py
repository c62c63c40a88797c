"""A teacher and some students, who use the commands and the notebooks as people do."""

import csv
import json
import random
import re
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from click.testing import CliRunner

from srmlib.classroom.key import load_key
from srmlib.classroom.sheet import tagged_parts
from srmlib.cli import main

#: Between them: every kind of part, a table, and an error that can be carried forward. 9 points.
FAMILIES = "threshold-decision,rates-and-loss,tree-leaves"
POINTS = [2, 4, 3]
ROSTER = [("007", "Ann Lee"), ("008", "Mary Ann Lee"), ("s1003", "Émile Zola")]


def repeatable_seeds():
    """Inside this, the "secret" seeds are the same in every run of the tests."""
    return mock.patch("secrets.randbits", random.Random(0).getrandbits)


def run(*arguments):
    """What a command printed. It must succeed."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def refusal(*arguments):
    """What a command printed. It must refuse, without a traceback."""
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code != 0, result.output
    return result.output


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def text_cell(source, kind="markdown"):
    return {"cell_type": kind, "metadata": {}, "source": source}


def edit(notebook, pattern, replacement):
    """Change the text of every cell, line by line."""
    for cell in notebook["cells"]:
        cell["source"] = re.sub(pattern, replacement, "".join(cell["source"]), flags=re.MULTILINE)
    return notebook


@dataclass
class School:
    root: Path

    @property
    def folder(self):
        return self.root / "assignment"

    @property
    def inbox(self):
        return self.root / "inbox"

    @property
    def out(self):
        return self.root / "results"

    @property
    def overrides(self):
        return self.folder / "teacher/overrides.csv"

    def assign(self, roster=ROSTER, *options, header=("id", "name")):
        path = write_csv(self.root / "roster.csv", [header, *roster])
        options = options if "--add" in options else ("--families", FAMILIES, *options)
        output = run("assign", path, "--out", self.folder, *options)
        self.key = load_key(self.folder)
        self.inbox.mkdir(exist_ok=True)
        return output

    def sheet(self, student):
        return self.key.sheets[self.key.students[student].code]

    def parts(self, student):
        numbered = enumerate(self.sheet(student).problems, 1)
        return {tag: part for pair in numbered for tag, part in tagged_parts(*pair).items()}

    def right_answers(self, student):
        return {tag: part.show(part.answer) for tag, part in self.parts(student).items()}

    def blank(self, student):
        return json.loads((self.folder / "students" / self.sheet(student).file_name).read_bytes())

    def filled(self, student, **changes):
        """The student's notebook with every answer right, except for the changes."""
        answers = self.right_answers(student) | changes
        return edit(self.blank(student), r"^(Q\d+[a-z]) .*: $", lambda line: line[0] + answers[line[1]])

    def submit(self, name, content):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content, indent=1).encode())

    def override(self, *rows):
        write_csv(self.overrides, [("id", "question", "answer", "points", "file", "comment"), *rows])

    def grade(self, submissions=None):
        """The gradebook's rows by id."""
        self.printed = run("grade", self.folder, submissions or self.inbox, "--out", self.out)
        return {row["id"]: row for row in read_csv(self.out / "gradebook.csv")}

    def outcomes(self, submissions=None):
        """Each student's total or, where there is none, status."""
        return {student: row["total"] or row["status"] for student, row in self.grade(submissions).items()}

    def refused(self, submissions=None, out=None):
        return refusal("grade", self.folder, submissions or self.inbox, "--out", out or self.out)

    def page(self, name):
        return (self.out / name).read_text("utf-8")
