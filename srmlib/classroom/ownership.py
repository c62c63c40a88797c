"""Decide whose each file is: by the LMS's own identifier, then by the name on it, then by the id in it."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from srmlib.classroom.roster import Ids, Roster, Student, loosely
from srmlib.classroom.submission import Submission
from srmlib.classroom.systems import Stamp, read_stamp
from srmlib.tables.naming import quoted

_MOST_WORDS_IN_A_NAME = 8
# File names are full of dates and serial numbers, which a short id could equal by chance.
_DISTINCTIVE_ID = re.compile(r"(?=.*\D).{4,}|\d{5,}")


@dataclass(frozen=True)
class Claim:
    """A file and its LMS's stamp. A `doubt` about whose it is holds it back, and a `note` does not."""

    file: Submission
    stamp: Stamp
    student: Student | None = None
    doubt: str = ""
    note: str = ""

    @property
    def trouble(self) -> str:
        """Why the file is not marked, or nothing."""
        reason = self.file.fault or self.doubt
        return reason and f"{self.file.path} {reason}."


def claim_files(roster: Roster, files: Iterable[Submission]) -> list[Claim]:
    """Each file with its student, who need not be on the roster, or with none and the reason."""
    by_sender: dict[tuple[str, ...], list[Claim]] = defaultdict(list)
    for file in files:
        stamp = read_stamp(file.path, roster.layout.system)
        by_sender[stamp.system, stamp.name, stamp.account or file.path].append(Claim(file, stamp))
    register, claims, accounts = _Register(roster), [], defaultdict[Student, set[str]](set)
    for sent in sorted(by_sender.values(), key=lambda sent: not sent[0].stamp.system):
        owners, note = register.owners(sent)
        if len(owners) != 1:
            doubt = f"could be the work of {_who(owners, 'or')}" if owners else "has no student's id"
            claims += [replace(claim, doubt=doubt) for claim in sent]
            continue
        [owner] = owners
        accounts[owner].update(filter(None, [sent[0].stamp.account]))
        for claim in sent:
            others = _who(register.typed([claim]) - owners, "and")
            claims.append(
                replace(claim, student=owner, doubt=others and f"has the id of {others}", note=note)
            )
    contested = {owner for owner in accounts if len(accounts[owner]) > 1}
    doubt = "is one of several under this name or id, from different accounts"
    return [
        replace(it, doubt=it.doubt or doubt) if it.note and it.student in contested else it for it in claims
    ]


class _Register:
    def __init__(self, roster: Roster) -> None:
        self._roster, self._ids = roster, Ids(roster.students)
        self._newcomers: dict[str, Student] = {}
        self._accounts = {roster.account(it): it for it in roster.students if roster.layout.account}
        self._by_name: dict[str, set[Student]] = defaultdict(set)
        for student in roster.students:
            for spelling in _spellings(student.name):
                self._by_name[spelling].add(student)

    def typed(self, claims: list[Claim]) -> set[Student]:
        return {student for claim in claims for student in map(self._ids.find, claim.file.ids) if student}

    def owners(self, sent: list[Claim]) -> tuple[set[Student], str]:
        """Those whom one sender may be, and a note if that is less than certain."""
        stamp, typed = sent[0].stamp, self.typed(sent)
        ids = [typed_id for claim in sent for typed_id in claim.file.ids]
        # In Blackboard's names nothing shows where the title ends and the username begins.
        accounts = [stamp.account[cut.end() :].casefold() for cut in re.finditer("^|_", stamp.account)]
        sender = stamp.name or accounts[-1]
        listed = self._accounts and stamp.system == self._roster.layout.system
        known = map(self._accounts.get if listed else self._ids.find, accounts)
        if (listed or stamp.system == "Blackboard") and (student := next(filter(None, known), None)):
            return {student}, ""
        named = set() if listed else self._named(stamp.name or sent[0].file.path)
        if len(named) > 1 and len(named & typed) == 1:
            return named & typed, "Told from a namesake only by the id typed in the file."
        if named:
            return named, f"Known by name: the id typed is {quoted(ids[0])}." if ids and not typed else ""
        if not listed and (typed or not (ids or stamp.system)):
            return typed, stamp.system and f"Known by the id typed: the LMS says {sender}."
        name = ids[0] if ids and not typed else stamp.account
        if stamp.system and loosely(name) in self._newcomers:
            name = f"{name} ({stamp.account})"
        newcomer = self._newcomers.setdefault(loosely(name), Student(name, sender))
        return {newcomer}, "Not on the roster." if self._roster.students else ""

    def _named(self, path: str) -> set[Student]:
        """Those whom the outermost folder or file that names anybody names."""
        for piece in path.split("/"):
            whole = self._ids.exact.get(piece.rpartition(".")[0] or piece)
            by_id = [whole, *map(self._ids.find, filter(_DISTINCTIVE_ID.fullmatch, _words(piece)))]
            if found := _mentioned(piece, self._by_name) or set(filter(None, by_id)):
                return found
        return set()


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
