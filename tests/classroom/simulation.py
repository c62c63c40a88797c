"""A class of 120 whose gradebook is known in advance, from what each student was made to do."""

import io
import itertools
import json
import random
import zipfile

from tests.classroom.school import POINTS, School, edit, read_csv, text_cell

FIRST = ["Ada", "Bo", "Chen", "Dara", "Émile", "Farah", "Gus", "Hana", "Ivo", "Jun", "Kofi", "Lena"]
LAST = ["Abara", "Bell", "Costa", "Diaz", "Eze", "Fox", "Gill", "Holm", "Ito", "Jain"]
ROSTER = [
    (f"{number:03}", f"{first} {last}", "AB"[number % 2])
    for number, (first, last) in enumerate(itertools.product(FIRST, LAST), 1)
]
NAMES = {student: name for student, name, _ in ROSTER}
UNKNOWN = [None] * len(POINTS)
#: The student whose notebook the caller fills in.
IN_PERSON = "001"


def deleted_instructions(notebook):
    del notebook["cells"][:2]


def duplicated(notebook):
    notebook["cells"] *= 2


def reordered(notebook):
    random.Random(0).shuffle(notebook["cells"])


def retyped(notebook):
    for cell, kind in zip(notebook["cells"], itertools.cycle(["code", "raw"])):
        cell["cell_type"] = kind


def no_metadata(notebook):
    notebook["metadata"] = {}
    notebook["cells"] = [text_cell(cell["source"]) for cell in notebook["cells"]]


def restyled(notebook):
    edit(notebook, r"^(Q\d[a-z] .*?:) (.+)$", lambda line: f"**{line[1].upper()}**\n{line[2]}")


HARMLESS = [deleted_instructions, duplicated, reordered, retyped, no_metadata, restyled, lambda _: None]


class SimulatedClass(School):
    def start(self):
        self.assign(ROSTER, header=("id", "name", "section"))
        self.files, self.expected = {}, {}
        for at, student in enumerate(list(NAMES)[20:]):
            self._ordinary(student, random.Random(at), HARMLESS[at % len(HARMLESS)])
        self._troubled()

    def hand_in(self, student, content, status, points, name="homework.ipynb"):
        first, last = NAMES[student].split()
        styles = [
            f"{NAMES[student]}_{int(student) + 40}_assignsubmission_file_/{name}",
            f"{last}{first}_LATE_88{student}_120{student}_{name}".lower(),
            f"3141-592 - {NAMES[student]} - Jan 5, 2026 1002 PM - {name}",
        ]
        content = content if isinstance(content, bytes) else json.dumps(content, indent=1).encode()
        self.files[styles[int(student) % len(styles)]] = content
        self.expected[student] = (status, points)

    def _ordinary(self, student, chance, damage):
        # At most one slip a question, so that nothing is carried forward by accident.
        changes, points = {}, list(POINTS)
        for at in range(len(POINTS)):
            own = [(tag, part) for tag, part in self.parts(student).items() if tag[1] == str(at + 1)]
            tag, part = chance.choice([(tag, part) for tag, part in own if part.numeric])
            slips = [None, None, "987654", *(part.show(mistake.value) for mistake in part.mistakes[:1])]
            # A blank beside answers that have left their lines would rightly go to review.
            slip = chance.choice(slips if damage is restyled else [*slips, ""])
            if slip is not None:
                changes[tag] = slip
                points[at] -= 1
        notebook = self.filled(student, **changes)
        damage(notebook)
        self.hand_in(student, notebook, "graded", points)

    def _troubled(self):
        whole = json.dumps(self.filled("002"), indent=1).encode()
        self.hand_in("002", whole[: len(whole) // 2], "review", UNKNOWN)
        self.hand_in("003", b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "review", UNKNOWN, "homework.pdf")
        other = School(self.root / "last-week")
        other.root.mkdir()
        other.assign([("004", NAMES["004"])])
        self.hand_in("004", other.filled("004"), "review", UNKNOWN)
        self.hand_in("005", self.filled("005", Q2c="about 900 I think"), "review", [2, None, 3])
        twice = self.filled("006")
        twice["cells"].append(text_cell("Q1a Threshold: 0.9876"))
        self.hand_in("006", twice, "review", [None, 4, 3])
        self.hand_in("007", self.filled("007", Q1b=""), "review", UNKNOWN, "draft.ipynb")
        self.hand_in("007", self.filled("007"), "review", UNKNOWN, "final.ipynb")
        no_box = self.filled("008")
        del no_box["cells"][-2]
        self.hand_in("008", no_box, "review", [2, 4, None])
        self.hand_in("009", self.blank("009"), "review", UNKNOWN)
        self.hand_in("010", self.filled("011"), "review", UNKNOWN)
        self.hand_in("011", self.filled("011"), "review", UNKNOWN)
        self.hand_in("012", b"", "review", UNKNOWN)
        for name in ("homework.ipynb", "homework (1).ipynb"):
            self.hand_in("013", self.filled("013"), "graded", POINTS, name)
        self.hand_in("014", zipped({"a.ipynb": json.dumps(self.filled("014"))}), "graded", POINTS, "a.zip")
        self.hand_in("015", self.filled("015"), "graded", POINTS, "homework.ipynb.txt")
        cases = self.parts("016")["Q2c"].answer / self.parts("016")["Q2d"].answer
        carried = self.filled("016", Q2c=f"${cases * 54321:,.0f}", Q2d="54,321")
        self.hand_in("016", carried, "graded", [2, 3, 3])
        self.files["Untitled.ipynb"] = json.dumps(self.filled("017")).encode("utf-16")
        self.expected["017"] = ("graded", POINTS)
        self.expected |= dict.fromkeys(["018", "019", "020"], ("missing", UNKNOWN))
        self.files |= {
            "__MACOSX/._018.ipynb": b"\0\5\x16\7",
            ".DS_Store": b"\0",
            "index.html": b"<p>Submissions</p>",
            ".ipynb_checkpoints/017-checkpoint.ipynb": json.dumps(self.blank("017")).encode(),
        }

    def check_gradebook(self):
        """Grade the LMS's zip, and compare every cell but the wording of the reasons."""
        archive = self.root / "submissions.zip"
        archive.write_bytes(zipped(self.files))
        self.grade(archive)
        expected = []
        for student, name, section in ROSTER:
            status, points = self.expected[student]
            total = sum(points) if status == "graded" else None
            cells = [student, name, section, status, total, *points]
            expected.append(["" if cell is None else str(cell) for cell in cells])
        rows = read_csv(self.out / "gradebook.csv")
        assert list(rows[0]) == ["id", "name", "section", "status", "total", "Q1", "Q2", "Q3", "reason"]
        for row, cells in zip(rows, expected, strict=True):
            assert list(row.values())[:-1] == cells, (row, cells)
        assert all(row["reason"] for row in rows if row["status"] == "review")


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()
