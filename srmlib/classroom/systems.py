"""What each learning system puts in its class list, and how it names the files that students hand in."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Layout:
    """One system's class list."""

    system: str
    #: Headings, or labels of rows, that no other list has together.
    signature: tuple[str, ...]
    #: The column whose values the system also puts in the names of files.
    account: str
    #: The columns that go back beside the marks. Any other could overwrite something newer.
    returned: tuple[str, ...]
    #: The headings under which it takes marks.
    marks: str
    #: Where the teacher uploads them.
    importer: str


LAYOUTS = {
    "moodle-worksheet": Layout(
        "Moodle",
        ("Identifier", "Last modified (grade)"),
        "Identifier",
        ("Identifier", "Full name", "Maximum grade", "Last modified (grade)"),
        "(?P<title>Grade)",
        "in the assignment, Upload grading worksheet",
    ),
    "canvas": Layout(
        "Canvas",
        ("ID", "Section", "Points Possible"),
        "ID",
        ("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID", "Section"),
        r"(?P<title>.*) \(\d+\)",
        "Grades > Import",
    ),
    "blackboard": Layout(
        "Blackboard",
        ("Username", "Availability"),
        "Username",
        ("Last Name", "First Name", "Username", "Student ID"),
        r"(?P<title>.*) \[Total Pts: (?P<maximum>[\d.,]+)( Score)?\] ?\|\d+",
        "Grade Center > Work Offline > Upload",
    ),
    "brightspace": Layout(
        "Brightspace",
        ("End-of-Line Indicator",),
        "",
        ("OrgDefinedId", "Username", "End-of-Line Indicator"),
        r"(?P<title>.*) Points Grade( <Numeric MaxPoints:(?P<maximum>[\d.,]+).*>)?",
        "Grades > Import",
    ),
    "moodle-participants": Layout(
        "Moodle",
        ("First name", "Email address"),
        "",
        ("ID number", "Email address"),
        "",
        "Grades > Import > CSV file, mapping by email address",
    ),
}

# Canvas's names are the likeliest to be matched by chance, so they come last.
_FILE_NAMES = {
    "Moodle": r"(?P<name>[^/_]+)_(?P<account>\d+)_assignsubmission_",
    "Blackboard": r"[^/_]*_(?P<account>[^/]+?)_attempt_(?P<time>\d{4}(-\d\d){5})(?P<receipt>\.txt$)?",
    "Brightspace": r"(?P<account>\d+-\d+) - (?P<name>[^/]+?) ?- (?P<time>\w+ \d+, \d{4} \d+ [AP]M)?",
    "Canvas": r"(?P<name>[^/_ ]+)_(?P<late>LATE_)?(?P<account>\d+)_((?P<attachment>\d{3,})_|text\.|link\.)"
    r"[^/]*(\.zip/|$)",
}
_TIMES = {"Blackboard": "%Y-%m-%d-%H-%M-%S", "Brightspace": "%b %d, %Y %I%M %p"}


@dataclass(frozen=True)
class Stamp:
    """What a system wrote into a file's path. A student cannot choose it, as they can what the file holds."""

    system: str = ""
    account: str = ""
    name: str = ""
    time: str = ""
    late: str = ""
    attachment: str = ""
    receipt: str = ""


def read_stamp(path: str, expected: str = "") -> Stamp:
    """The stamp on a path, which is blank if there is none. The `expected` system is tried first.

    >>> stamp = read_stamp("late.zip/31-592 - Ann Lee - Jan 5, 2027 105 PM/answers.txt")
    >>> stamp.system, stamp.account, stamp.name, stamp.time
    ('Brightspace', '31-592', 'Ann Lee', '2027-01-05 13:05:00')
    """
    for system in sorted(_FILE_NAMES, key=lambda system: system != expected):
        if match := re.search("(?:^|/)" + _FILE_NAMES[system], path):
            fields, time = match.groupdict(""), ""
            with suppress(KeyError, ValueError):
                # Brightspace leaves off the hour's zero, and 105 would be read as five past ten.
                written = re.sub(r" (\d{3}) ", r" 0\1 ", fields["time"])
                time = str(datetime.strptime(written, _TIMES[system]))
            return Stamp(system, **fields | {"time": time})
    return Stamp()
