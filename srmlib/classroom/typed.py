"""Find a student's answers in a notebook's text, however its lines and cells were rearranged."""

import html
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import filterfalse

from srmlib.classroom.sheet import Sheet, tagged_parts
from srmlib.classroom.submission import ID_LINE
from srmlib.problems.reading import is_blank

# No answer is this long, and the patterns below stay quick on lines that are cut to it.
_LONGEST_LINE = 1000
_DECORATION = "*_` \t"
_FENCE = re.compile(r"[\s#]*(`{3,}|~{3,}|\"{3}|'{3})(text)?\s*$")
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]|<br ?/?>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?(b|strong|i|em|u|mark|span|font|p|div|code)\b[^<>]{0,200}>", re.IGNORECASE)
_TAG = re.compile(
    r"[\s#>*_`|+-]*(?:(?:q|question) ?(\d{1,3})[ .(]{0,2}|(\d{1,3})(?:\.| ?\()?)([a-z])(?![a-z\d]|-\d)\)?",
    re.IGNORECASE,
)
_LATER_TAG = re.compile(r"(?<=\s)(?=[*_`]{0,3}Q\d{1,3}[a-z]\b)")
_MENTION = re.compile(
    r"(?:\bq|\bquestion|\bproblem|#) ?(\d{1,3})|^\W*(\d{1,3})(?:[.:)]\s| ?\(?[a-z]\b)", re.I
)
_MATHS = re.compile(r"\$\$?((?:\\\$|[^$])+)\$\$?|\\\((.+)\\\)")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")


@dataclass(frozen=True)
class Typed:
    """What a student added to a sheet."""

    #: Every answer given for each tag. A blank line has an empty list, and a lost line no entry.
    answers: dict[str, list[str]]
    #: Added text that is not beside a label, by the question that it is under or names; 0 for none.
    loose: dict[int, list[str]]


def find_answers(cells: Sequence[str], sheet: Sheet) -> Typed:
    """Cells of any type count, in any order. An answer is beside its label or on the lines under it."""
    labels = {
        tag: (number, part.label)
        for number, problem in enumerate(sheet.problems, 1)
        for tag, part in tagged_parts(number, problem).items()
    }
    handed_out = _handed_out_lines(sheet)
    answers: dict[str, list[str]] = {}
    loose: dict[int, list[str]] = defaultdict(list)
    question = 0
    for cell in cells:
        above = None
        for line in _lines(cell):
            tag, rest = _split_tag(line)
            if _FENCE.match(line) or ID_LINE.match(line):
                above = None
            elif _gist(line) in handed_out:
                above, place = None, handed_out[_gist(line)]
                question = question if place is None else place
            elif tag in labels:
                above, (question, label) = tag, labels[tag]
                answers.setdefault(tag, []).append(_value(_after_label(rest, label)))
            elif line.strip(_DECORATION + "#->"):
                if above:
                    answers[above].append(_value(_after_label(line.lstrip("#> "), "")))
                for number in {question, *(int(a or b) for a, b in _MENTION.findall(line))}:
                    loose[number].append(line)
    given = {tag: list(dict.fromkeys(filterfalse(is_blank, texts))) for tag, texts in answers.items()}
    return Typed(given, dict(loose))


def _handed_out_lines(sheet: Sheet) -> dict[str, int | None]:
    """The gist of each line but the answer lines, with its question, or None if it is in several."""
    places: dict[str, int | None] = {}
    for cell in sheet.cells:
        for line in _lines(cell.source):
            if _gist(line) and not (cell.question and cell.typed_in and _split_tag(line)[0]):
                first = places.setdefault(_gist(line), cell.question)
                places[_gist(line)] = first if first == cell.question else None
    return places


def _lines(cell: str) -> Iterator[str]:
    for raw in _LINE_BREAK.split(cell):
        line = unicodedata.normalize("NFKC", html.unescape(_HTML_TAG.sub("", raw)))
        line = " ".join(line.replace("\u200b", "").replace("\ufeff", "").split())[:_LONGEST_LINE]
        # Some editors join a paragraph's lines into one.
        yield from _LATER_TAG.split(line) if _TAG.match(line) else [line]


def _gist(line: str) -> str:
    """A line without the marks that an editor or a change of cell type adds at its ends."""
    return line.strip(_DECORATION + "#>").replace("\\", "").casefold()


def _split_tag(line: str) -> tuple[str, str]:
    match = _TAG.match(line)
    if not match:
        return "", line
    return f"Q{int(match[1] or match[2])}{match[3].lower()}", line[match.end() :]


@cache
def _label_pattern(label: str) -> re.Pattern[str]:
    letters = r"[\s*_`\\]*".join(map(re.escape, "".join(unicodedata.normalize("NFKC", label).split())))
    return re.compile(rf"[\s*_`.):|-]*{letters}(?![a-z])" if label else "", re.IGNORECASE)


def _after_label(rest: str, label: str) -> str:
    """The answer in what follows a tag, where the label may be respelled or gone."""
    if match := _label_pattern(label).match(rest):
        rest = rest[match.end() :]
    else:
        head, _, tail = rest.partition(":")
        if tail.strip(_DECORATION) and not re.search(r"\d", head):
            rest = ":" + tail
    rest = rest.lstrip(_DECORATION)
    if rest.startswith((":", "=", "|")):
        return rest.lstrip(":=|" + _DECORATION)
    # With no colon before it, a spaced dash may be a bullet or a minus sign. As a bullet it is unreadable.
    return re.sub(r"^[-–—] (?=\$?\.?\d)", "• ", rest).removeprefix("- ").removeprefix(". ")


def _value(text: str) -> str:
    r"""An answer without the Markdown and LaTeX around it.

    >>> _value(r"**\$1,250**"), _value(r"$\frac{1}{6}$"), _value("$400/$1,600")
    ('$1,250', '1/6', '$400/$1,600')
    """
    text = text.rstrip(_DECORATION + ":|\\").lstrip(_DECORATION)
    if maths := _MATHS.fullmatch(text):
        text = maths[1] or maths[2]
    text = _LATEX_FRACTION.sub(r"\1/\2", text.replace("{,}", ","))
    return re.sub(r"\\+(?=[$%.-])", "", text).strip()
