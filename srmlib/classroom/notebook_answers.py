"""Find the answers in a notebook that format 1 handed out, however its lines and cells were rearranged."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import filterfalse

from srmlib.classroom.key import CODE, IssuedNotebook, tagged_parts
from srmlib.core.numerals import RESPELLINGS
from srmlib.problems.marking import mark_part
from srmlib.problems.model import Problem
from srmlib.problems.reading import is_blank

# No answer is this long, and the patterns below stay quick on lines that are cut to it.
_LONGEST_LINE = 1000
_DECORATION = "*_` \t"
_RESPELLINGS = str.maketrans(RESPELLINGS)
_ID_LINE = re.compile(r"^[ \t#>*_`-]{0,20}student[ _]{0,5}id\b[*_` \t]{0,20}[:=]?(.{0,200})", re.I | re.M)
_FENCE = re.compile(r"[\s#]*(`{3,}|~{3,}|\"{3}|'{3})(text)?\s*$")
_LINE_BREAK = re.compile(r"\r\n|[\r\n\u2028\u2029]|<br ?/?>", re.IGNORECASE)
_HTML_TAG = re.compile(r"</?(b|strong|i|em|u|mark|span|font|p|div|code)\b[^<>]{0,200}>", re.IGNORECASE)
_TAG = re.compile(
    r"[\s#>*_`|+-]*(?:(?:q|question) ?(\d{1,3})[ .(]{0,2}|(\d{1,3})(?:\.| ?\()?)([a-z])(?![a-z\d]|-\d)\)?",
    re.IGNORECASE,
)
_LATER_TAG = re.compile(r"(?<=\s)(?=[*_`]{0,3}Q\d{1,3}[a-z]\b)")
_MATHS = re.compile(r"\$\$?((?:\\\$|[^$])+)\$\$?|\\\((.+)\\\)")
_LATEX_FRACTION = re.compile(r"\\[dt]?frac ?\{([^{}]*)\} ?\{([^{}]*)\}")


def find_answers(
    cells: Sequence[str], issued: IssuedNotebook, problems: Sequence[Problem]
) -> dict[str, list[str]]:
    """Cells of any type count, in any order. An answer is beside its label or on the lines under it."""
    parts = {tag: part for pair in enumerate(problems, 1) for tag, part in tagged_parts(*pair).items()}
    handed_out = {
        _gist(line)
        for cell in issued.cells
        for line in _lines(cell["source"])
        if _gist(line) and not (cell["question"] and cell["typed_in"] and _split_tag(line)[0])
    }
    in_boxes: dict[str, list[str]] = {}
    elsewhere: dict[str, list[str]] = {}
    astray = set[str]()
    for cell in cells:
        found: dict[str, list[str]] = {}
        above, stray = None, False
        for line in _lines(cell):
            tag, rest = _split_tag(line)
            if _FENCE.match(line) or _ID_LINE.match(line) or _gist(line) in handed_out:
                above = None
            elif tag in parts:
                above = tag
                found.setdefault(tag, []).append(_value(_after_label(rest, parts[tag].label)))
            elif line.strip(_DECORATION + "#->"):
                stray = True
                if above:
                    found[above].append(_value(_after_label(line.lstrip("#> "), "")))
        box = re.search(CODE, cell)
        for tag, texts in found.items():
            (in_boxes if box else elsewhere).setdefault(tag, []).extend(filterfalse(is_blank, texts))
            astray.update([tag] if box and stray else [])
    # A line in a new cell is working, unless it is a readable answer to a part that has no other.
    for tag, texts in elsewhere.items():
        readable = [text for text in texts if mark_part(parts[tag], text).value is not None]
        in_boxes[tag] = in_boxes.get(tag) or (readable if tag in in_boxes else texts)
    # Beside stray text, a blank may only be an answer that slipped off its line.
    return {tag: list(dict.fromkeys(texts)) for tag, texts in in_boxes.items() if texts or tag not in astray}


def typed_ids(cells: Sequence[str]) -> Iterator[str]:
    """Each id after its label or, where that is blank, alone on the next line."""
    for cell in cells:
        for line in _ID_LINE.finditer(cell):
            below = cell[line.end() : line.end() + 200].strip().partition("\n")[0]
            yield line[1].strip("*` \t\r") or (below.strip("*` \t\r") if len(below.split()) == 1 else "")


def plain_text(markup: str) -> str:
    """Text without HTML's character references, of which one with thousands of digits would raise."""
    return html.unescape(re.sub(r"&#(?=\d{8})", "&amp;#", markup))


def _lines(cell: str) -> Iterator[str]:
    for raw in _LINE_BREAK.split(cell):
        line = plain_text(_HTML_TAG.sub("", raw)).translate(_RESPELLINGS)
        line = " ".join(line.split())[:_LONGEST_LINE]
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


def _after_label(rest: str, label: str) -> str:
    """The answer in what follows a tag, where the label may be respelled or gone."""
    letters = r"[\s*_`\\]*".join(map(re.escape, "".join(label.translate(_RESPELLINGS).split())))
    if match := re.match(rf"[\s*_`.):|-]*{letters}(?![a-z])" if label else "", rest, re.IGNORECASE):
        rest = rest[match.end() :]
    else:
        head, _, tail = rest.partition(":")
        if tail.strip(_DECORATION) and not re.search(r"\d", head):
            rest = ":" + tail
    rest = rest.lstrip(_DECORATION)
    if rest.startswith((":", "=", "|")):
        return rest.lstrip(":=|" + _DECORATION)
    # With no colon before it, a spaced dash may be a bullet or a minus sign. As a bullet it is unreadable.
    return re.sub(r"^- (?=\$?\.?\d)", "• ", rest).removeprefix("- ").removeprefix(". ")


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
