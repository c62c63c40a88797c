"""Read what a handed-in file holds: an answer file, or a format 1 notebook. Nothing in it is ever run."""

import json
import re
from dataclasses import dataclass, field, replace

from srmlib.classroom.key import CODE, Key
from srmlib.classroom.notebook_answers import find_answers, plain_text, typed_ids
from srmlib.classroom.roster import one_line
from srmlib.problems.reading import is_blank

ANSWER_FORMAT = 1
MAX_TEXT_LENGTH = 1_000_000
NOT_ANSWERS = "is not an answer file"
ANOTHER_ASSIGNMENT = "is for another assignment"

_OPENING = re.compile(r"srmlib answers, format (\d{1,3})")
# A text box may turn line breaks into anything or nothing, so the labels alone divide an answer file.
_LABEL = re.compile(r"(Assignment|Student id|Saved|Variants|Q\d{1,2}[a-z]):")
_ENDING = "End of answers"
_LONGEST_FIELD = 300
_MOST_LINES = 1000
_MOST_PASTED = 20


@dataclass(frozen=True)
class Submission:
    """One attempt or, with a `fault`, as much as could be told of it."""

    path: str
    fault: str = ""
    #: The ids in it, as typed.
    ids: list[str] = field(default_factory=list)
    #: When it was saved, by the student's clock.
    saved: str = ""
    variants: list[int] = field(default_factory=list)
    #: Every answer given for each tag. A blank has an empty list, and a lost line no entry.
    answers: dict[str, list[str]] = field(default_factory=dict)
    #: The run of `srmlib grade` that first saw it.
    run: int = 0


def read_submissions(path: str, content: bytes | str, key: Key) -> list[Submission]:
    """The attempts in a file, whatever its name. A text box into which two were pasted has two."""
    if isinstance(content, str):
        return [Submission(path, content)]
    text = content.decode(json.detect_encoding(content), errors="replace")
    if key.notebooks:
        found = [_notebook(path, text, key)]
    else:
        markup = re.sub(r"</?[a-zA-Z][^<>]{0,2000}>", " ", text[:MAX_TEXT_LENGTH])
        _, *pieces = _OPENING.split(" ".join(plain_text(markup).split()), maxsplit=_MOST_PASTED)
        pairs = zip(map(int, pieces[::2]), pieces[1::2], strict=True)
        found = [_answer_file(path, version, body, key) for version, body in pairs]
    return [
        it if it.fault or any(it.answers.values()) else replace(it, fault="has every answer blank")
        for it in found or [Submission(path, NOT_ANSWERS)]
    ]


def _answer_file(path: str, version: int, body: str, key: Key) -> Submission:
    body, ending, _ = body.partition(_ENDING)
    _, *pieces = _LABEL.split(body, maxsplit=_MOST_LINES)
    fields: dict[str, list[str]] = {}
    # Where the file was cut short, its last value may have been too.
    for label, value in zip(pieces[::2], pieces[1 : None if ending else -1 : 2], strict=False):
        fields.setdefault(label, []).extend([] if is_blank(value) else [one_line(value[:_LONGEST_FIELD])])
    code, student, saved, named = (
        " ".join(fields.pop(label, [])) for label in ("Assignment", "Student id", "Saved", "Variants")
    )
    ids, variants = [student] if student else [], [int(number) for number in re.findall(r"\d{1,9}", named)]
    if version > ANSWER_FORMAT:
        return Submission(path, "is in the format of a later release", ids)
    if re.fullmatch(CODE, code) and code != key.code:
        return Submission(path, ANOTHER_ASSIGNMENT, ids)
    dealt = [1 <= variant <= len(pool) for variant, pool in zip(variants, key.pools, strict=False)]
    if code != key.code or len(variants) != len(key.pools) or not all(dealt):
        return Submission(path, "is damaged", ids)
    return Submission(path, "" if ending else "is cut short", ids, saved, variants, fields)


def _notebook(path: str, text: str, key: Key) -> Submission:
    try:
        sources = ("".join(cell.get("source") or "") for cell in json.loads(text, strict=False)["cells"])
        # JSON can hold half of a character, which could not be written out again.
        cells, fault = [source.encode(errors="replace").decode() for source in sources], ""
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cells = [*re.findall(r'"(Student id:[^"\\]{1,200})', text), *set(re.findall(CODE, text))]
        fault = "is damaged or cut short" if path.lower().endswith(".ipynb") else NOT_ANSWERS
    if sum(map(len, cells)) > MAX_TEXT_LENGTH:
        return Submission(path, f"has over {MAX_TEXT_LENGTH:,} characters of text, the limit")
    codes = sorted(set(re.findall(CODE, "\n".join(cells))))
    issued = [key.notebooks[code] for code in codes if code in key.notebooks]
    ids = list(
        dict.fromkeys(filter(None, [*(it.student for it in issued), *map(one_line, typed_ids(cells))]))
    )
    if not issued:
        return Submission(path, fault or (ANOTHER_ASSIGNMENT if codes else "has no sheet code in it"), ids)
    if len(codes) > 1:
        return Submission(path, "mixes the cells of several notebooks", ids)
    variants = [issued[0].variant] * len(key.pools)
    return Submission(path, fault, ids, "", variants, find_answers(cells, issued[0], key.problems(variants)))
