"""Decide whose each file is, from what it holds and from what the LMS called it."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass

from srmlib.classroom.key import Key
from srmlib.classroom.roster import Ids
from srmlib.classroom.submission import Submission
from srmlib.tables.naming import listed, quoted

_MOST_WORDS_IN_A_NAME = 8
# An LMS fills file names with dates and serial numbers, which a short id could equal by chance.
_DISTINCTIVE_ID = re.compile(r"(?=.*\D).{4,}|\d{5,}")


@dataclass(frozen=True)
class Claim:
    """The students whose work a file may be, and why it cannot simply be marked as theirs."""

    students: tuple[str, ...]
    doubt: str = ""


class Owners:
    """Looks students up by sheet code, by typed id, and by the names and ids in a file's path."""

    def __init__(self, key: Key) -> None:
        self._key, self._ids = key, Ids(key.students)
        self._by_code = {} if key.shared else {e.code: student for student, e in key.students.items()}
        self._by_name: dict[str, set[str]] = defaultdict(set)
        self._by_id: dict[str, set[str]] = defaultdict(set)
        for student, enrolment in key.students.items():
            for spelling in _spellings(enrolment.student.name):
                self._by_name[spelling].add(student)
            for spelling in (student, enrolment.stem):
                self._by_id["".join(_words(spelling))].add(student)

    def claim(self, file: Submission) -> Claim:
        """Content decides. The path stands in where the content is silent, and is heard if it disagrees."""
        inside = {self._by_code[code] for code in file.codes if code in self._by_code}
        inside |= set(filter(None, map(self._ids.find, file.ids)))
        named = self._named(file.path, inside)
        everyone = tuple(sorted(inside | named or self._hinted(file.path)))
        known = [code for code in file.codes if code in self._key.sheets]
        if file.fault:
            doubt = file.fault
        elif not known:
            doubt = "is another assignment's notebook" if file.codes else "has no sheet code in it"
        elif len(file.codes) > 1 or len(inside) > 1:
            doubt = f"mixes the cells or ids of several notebooks ({listed([*file.codes, *file.ids], 6)})"
        elif inside and named - inside:
            doubt = f"is named for {self._who(named - inside)} but is the notebook of {self._who(inside)}"
        elif not inside and file.ids:
            doubt = f"has the id {quoted(file.ids[0])}, which is not on the roster"
        elif not inside and len(named) != 1:
            doubt = "has no student id typed in it"
        else:
            doubt = ""
        return Claim(everyone, f"{file.path} {doubt}." if doubt else "")

    def _named(self, path: str, inside: set[str]) -> set[str]:
        """Those whom the path clearly names. Of namesakes, the one whose id or notebook it has."""
        by_id = _longest_matches(path, self._by_id, _DISTINCTIVE_ID)
        for piece in path.split("/"):
            by_id.append(self._by_id.get("".join(_words(piece.rpartition(".")[0] or piece)), set()))
        ids = set().union(*(group & inside or group for group in by_id))
        by_name = _longest_matches(path, self._by_name)
        return set().union(*(group & inside or group & ids or group for group in by_name)) or ids

    def _hinted(self, path: str) -> set[str]:
        """Whose short id ends the file's name, as it does when an LMS adds to the name that it was given."""
        words = _words(path.rpartition(".")[0])
        return self._by_id.get(words[-1], set()) if words else set()

    def _who(self, students: set[str]) -> str:
        return " and ".join(f"{self._key.students[one].student.name} ({one})" for one in sorted(students))


def _words(text: str) -> list[str]:
    unaccented = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(unaccented))


def _spellings(name: str) -> set[str]:
    """A name run together with either end first, with and without middle names. Canvas writes "leeann"."""
    words = _words(name)
    forms = [words, [words[0], words[-1]]] if len(words) > 2 else [words]
    return {"".join(form[at:] + form[:at]) for form in forms for at in range(len(form))}


def _longest_matches(
    path: str, index: dict[str, set[str]], usable: re.Pattern[str] | None = None
) -> list[set[str]]:
    """The entry for each run of the path's words that is in the index: Mary Ann Lee is not also Ann Lee."""
    words, found, reached = _words(path), [], 0
    for start in range(len(words)):
        for end in range(min(len(words), start + _MOST_WORDS_IN_A_NAME), max(start, reached), -1):
            run = "".join(words[start:end])
            if run in index and (usable is None or usable.fullmatch(run)):
                found.append(index[run])
                reached = end
                break
    return found
