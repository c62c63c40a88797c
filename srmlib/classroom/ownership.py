"""Decide whose each file is: by the LMS's own identifier, then by the name on it, then by the id in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from srmlib.classroom.roster import Ids, Roster, Student, loosely
from srmlib.classroom.submission import Submission
from srmlib.classroom.systems import Stamp, read_stamp

_MOST_WORDS_IN_A_NAME = 8
# File names are full of dates and serial numbers, which a short id could equal by chance.
_DISTINCTIVE_ID = re.compile(r"(?=.*\D).{4,}|\d{5,}")


@dataclass(frozen=True)
class Claim:
    """A file, what its LMS says of it, and why it cannot simply be marked as its student's."""

    file: Submission
    stamp: Stamp
    doubt: str = ""
    #: Whether the teacher chose it, which overlooks a fault if some answers can be read.
    accepted: bool = False

    @property
    def trouble(self) -> str:
        """Why the file is not marked, or nothing."""
        reason = "" if self.accepted and self.file.answers else self.file.fault or self.doubt
        return reason and f"{self.file.path} {reason}."


@dataclass
class Pile:
    """One student's files, and anything about them that the teacher should know."""

    claims: list[Claim] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def sort_files(roster: Roster, files: Iterable[Submission]) -> tuple[dict[Student, Pile], list[Claim]]:
    """A pile for everyone on the roster and anyone else who handed in, and the files that are nobody's."""
    by_sender: dict[tuple[str, ...], list[Claim]] = defaultdict(list)
    for file in files:
        stamp = read_stamp(file.path, roster.layout.system if roster.layout else "")
        by_sender[stamp.system, stamp.name, stamp.account or file.path].append(Claim(file, stamp))
    register, piles, unplaced = _Register(roster), {student: Pile() for student in roster.students}, []
    for claims in sorted(by_sender.values(), key=lambda claims: not claims[0].stamp.system):
        owners, note = register.owners(claims)
        if len(owners) != 1:
            doubt = f"could be the work of {_who(owners, 'or')}" if owners else "has no student's id"
            unplaced += [replace(claim, doubt=doubt) for claim in claims]
            continue
        pile = piles.setdefault(next(iter(owners)), Pile())
        pile.notes += [note] if note else []
        for claim in claims:
            others = register.typed([claim]) - owners
            pile.claims.append(replace(claim, doubt=f"has the id of {_who(others, 'and')}" if others else ""))
    for pile in piles.values():
        if len({claim.stamp.account for claim in pile.claims if claim.stamp.system}) > 1:
            doubt = "is one of several under this name or id, from different accounts"
            pile.claims = [replace(claim, doubt=claim.doubt or doubt) for claim in pile.claims]
    return piles, unplaced


class _Register:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._ids = roster, Ids(roster.students)
        self._newcomers: dict[str, Student] = {}
        self._accounts: dict[tuple[str, str], Student] = {}
        self._by_id: dict[str, set[Student]] = defaultdict(set)
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        for student in roster.students:
            if roster.layout and roster.layout.account:
                self._accounts[roster.layout.system, account_of(student, roster)] = student
            self._by_id["".join(_words(student.id))].add(student)
            for spelling in _spellings(student.name):
                self._by_name[spelling].add(student)
        self._systems = {system for system, _ in self._accounts}
        self._by_long_id = {word: who for word, who in self._by_id.items() if _DISTINCTIVE_ID.fullmatch(word)}

    def typed(self, claims: list[Claim]) -> set[Student]:
        return {student for claim in claims for student in map(self._ids.find, claim.file.ids) if student}

    def owners(self, claims: list[Claim]) -> tuple[set[Student], str]:
        """Those whom one sender may be, and a note if that is less than certain."""
        stamp, path, typed = claims[0].stamp, claims[0].file.path, self.typed(claims)
        # In Blackboard's names nothing shows where the title ends and the username begins.
        accounts = [stamp.account[cut.end() :].casefold() for cut in re.finditer("^|_", stamp.account)]
        if stamp.system in self._systems:
            known = (self._accounts.get((stamp.system, account)) for account in accounts)
            found = {student} if (student := next(filter(None, known), None)) else set()
        elif stamp.system == "Blackboard":
            found = set(list(filter(None, map(self._ids.find, accounts)))[:1]) or typed
        elif len(found := self._named(stamp.name or path) or typed) > 1 and len(found & typed) == 1:
            return found & typed, "Told from a namesake only by the id typed in the file."
        ids = [typed_id for claim in claims for typed_id in claim.file.ids]
        if found or not (ids or stamp.system):
            return found, ""
        name = ids[0] if ids and not typed else stamp.account
        if stamp.system and loosely(name) in self._newcomers:
            name = f"{name} ({stamp.account})"
        newcomer = self._newcomers.setdefault(loosely(name), Student(name, stamp.name or accounts[-1]))
        return {newcomer}, "Not on the roster." if self._roster.students else ""

    def _named(self, path: str) -> set[Student]:
        """Those whom the outermost folder or file that names anybody names."""
        for piece in path.split("/"):
            by_id = self._by_id.get("".join(_words(piece.rpartition(".")[0] or piece)))
            if found := _mentioned(piece, self._by_name) or by_id or _mentioned(piece, self._by_long_id):
                return found
        return set()


def account_of(student: Student, roster: Roster) -> str:
    """What the roster's system calls a student in the names of files, if the roster says."""
    cell = student.cell(roster.layout.account) if roster.layout else ""
    return cell.casefold().removeprefix("participant ")


def _who(students: set[Student], word: str) -> str:
    return f" {word} ".join(sorted(map(str, students)))


def _words(text: str) -> list[str]:
    unaccented = (c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(unaccented))


def _spellings(name: str) -> set[str]:
    """A name run together with either end first, with and without middle names. Canvas writes "leeann"."""
    words = _words(name)
    forms = [words, [words[0], words[-1]]] if len(words) > 2 else [words]
    return {"".join(form[at:] + form[:at]) for form in forms for at in range(len(form))}


def _mentioned(text: str, index: dict[str, set[Student]]) -> set[Student]:
    """The entry for the longest run of the text's words that has one: Mary Ann Lee is not Ann Lee."""
    words = _words(text)
    lengths = range(min(len(words), _MOST_WORDS_IN_A_NAME), 0, -1)
    runs = ("".join(words[at : at + length]) for length in lengths for at in range(len(words) - length + 1))
    return next((index[run] for run in runs if run in index), set())
