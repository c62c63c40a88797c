"""Each LMS as far as the tests need it: the names that it gives to files, and the rules of its importers.

Moodle's rules are those of importgradeslib.php and importziplib.php, and Canvas's those of
gradebook_importer.rb and assignment.rb. Blackboard's and Brightspace's are from their makers' help pages.
"""

import csv
import io
import re
import zipfile

#: The class in tests/tables/rosters, in order.
NAMES = [
    "Ann Lee",
    "Bo Díaz",
    "Cara O'Neill",
    "Dev Patel",
    "Eva Müller",
    "Wei Zhang",
    "Wei Zhang",
    "Hal Brook",
]
IDS = [f"2700{n}11" for n in range(8)]
ROSTER_FILES = {
    "moodle": "moodle-worksheet.csv",
    "participants": "moodle-participants.csv",
    "canvas": "canvas.csv",
    "blackboard": "blackboard.xls",
    "brightspace": "brightspace.csv",
}
RECEIPT = """Name: {name} (user{n})
Assignment: Week 1
Current Grade: Needs Grading

Submission Field:
{text}

Comments:
There are no student comments for this assignment.
"""


def downloaded(system, n, content, *, day=5, late=False, pasted=False, file="answers.txt"):
    """The entries in a system's zip for what student `n` uploaded, or pasted into its text box."""
    name = NAMES[n] if n < len(NAMES) else "Ivy Novak"
    if pasted:
        content = "".join(f"<p>{line.replace(' ', '&nbsp;', 1)}</p>" for line in content.splitlines())
    if system in ("moodle", "participants"):
        place = "onlinetext/onlinetext.html" if pasted else f"file/{file}"
        return {f"{name}_{51230 + n}_assignsubmission_{place}": content}
    if system == "canvas":
        sortable = re.sub(r"\W", "", "".join(reversed(name.lower().split())))
        end = "text.html" if pasted else f"{9900 + 10 * day + n}_{file}"
        return {f"{sortable}_{'LATE_' * late}{41230 + n}_{end}": content}
    if system == "blackboard":
        stem = f"Week_1_user{n}_attempt_2027-01-{day:02}-09-05-00"
        text = content if pasted else "There is no student submission text data for this assignment."
        receipt = {f"{stem}.txt": RECEIPT.format(name=name, n=n, text=text)}
        return receipt if pasted else receipt | {f"{stem}_{file}": content}
    folder = f"{13390 + n}-80551 - {name} - Jan {day}, 2027 905 AM"
    return {f"{folder}/{'text.html' if pasted else file}": content, "index.html": "<p>Submissions</p>"}


def imported_marks(system, upload):
    """The mark that the importer would give each student, by their number. No other mark may be there."""
    path = upload / f"{'moodle' if system == 'participants' else system}-grades.csv"
    text = path.read_bytes().decode("utf-8")
    header, *rows = csv.reader(io.StringIO(text))
    assert all(len(row) == len(header) for row in rows)
    if system == "moodle":
        assert {"Identifier", "Grade", "Last modified (grade)"} <= set(header)
        assert "Feedback comments" not in header  # an empty cell there would erase the teacher's comment
        who = [int(row[header.index("Identifier")][len("Participant ") :]) - 51230 for row in rows]
        column = header.index("Grade")
    elif system == "participants":
        assert header[:2] == ["ID number", "Email address"]
        who, column = [int(row[1][1]) for row in rows], 2
    elif system == "canvas":
        assert header == ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Week 1 (901)"]
        maxima, *rows = rows
        assert ("Points Possible" in maxima[0], float(maxima[5])) == (True, 10)
        who, column = [int(row[1]) - 41230 for row in rows], 5
    elif system == "blackboard":
        assert all(re.fullmatch(r'"[^"]*"(,"[^"]*")*', line) for line in text.splitlines())
        [column] = [at for at, heading in enumerate(header) if "|" in heading]
        assert header[column].endswith("|55123")
        who = [int(row[header.index("Username")].removeprefix("user")) for row in rows]
    else:
        assert header[:2] + header[3:] == ["OrgDefinedId", "Username", "End-of-Line Indicator"]
        assert header[2].startswith("Week 1 Points Grade")
        assert all(row[3] == "#" for row in rows)
        who, column = [IDS.index(row[0].removeprefix("#")) for row in rows], 2
    return {n: float(row[column]) for n, row in zip(who, rows, strict=True)}


def imported_feedback(system, upload):
    """The feedback that the importer would give each student, by their number."""
    found = {}
    with zipfile.ZipFile(upload / f"{'canvas' if system == 'canvas' else 'moodle'}-feedback.zip") as archive:
        for path in archive.namelist():
            if system == "canvas":
                user, attachment = [int(piece) for piece in path.split("_") if piece.isdigit()][:2]
                n = user - 41230
                assert attachment % 10 == n  # it must be that student's own
            else:
                _, participant, *plugin = path.split("/")[0].split("_", 4)
                assert plugin == ["assignsubmission", "file"]
                n = int(participant) - 51230
            found[n] = archive.read(path).decode()
    return found
