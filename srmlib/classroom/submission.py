"""Open one handed-in file, and find what it says about whose it is. Nothing in it is ever run."""

import json
import re
from dataclasses import dataclass

from srmlib.classroom.intake import Upload
from srmlib.classroom.sheet import SHEET_CODE

MAX_TEXT_LENGTH = 1_000_000

ID_LINE = re.compile(r"^[ \t#>*_`-]{0,20}student[ _]{0,5}id\b[*_` \t]{0,20}[:=]?(.*)$", re.I | re.M)
_ID_IN_DAMAGED_FILE = re.compile(r'"Student id:([^"\\]{1,200})')


@dataclass(frozen=True)
class Submission:
    """The text of a notebook's cells or, in `fault`, why there is none. `ids` are as typed."""

    path: str
    cells: tuple[str, ...]
    codes: tuple[str, ...]
    ids: tuple[str, ...]
    fault: str = ""

    @property
    def is_attachment(self) -> bool:
        """Whether this is no attempt at a notebook: a PDF, a photograph or an LMS's receipt."""
        return bool(self.fault) and not self.path.lower().endswith((".ipynb", ".zip"))


def open_submission(upload: Upload) -> Submission:
    """Read a file as a notebook, whatever its name. One that is not may still show whose it is."""
    cells, fault = _cells(upload)
    if fault:
        remains = upload.content.decode("latin-1")
        codes, typed_ids = (
            _unique(pattern.findall(remains)) for pattern in (SHEET_CODE, _ID_IN_DAMAGED_FILE)
        )
        return Submission(upload.path, (), codes, typed_ids, fault)
    ids = [typed for cell in cells for typed in _typed_ids(cell)]
    return Submission(upload.path, cells, _unique(SHEET_CODE.findall("\n".join(cells))), _unique(ids))


def _cells(upload: Upload) -> tuple[tuple[str, ...], str]:
    if upload.fault or not upload.content.strip():
        return (), upload.fault or "is empty"
    if upload.content.startswith(b"%PDF"):
        return (), "is a PDF, not a notebook"
    damaged = (), "is damaged or cut short" if upload.path.lower().endswith(".ipynb") else "is not a notebook"
    if b"{" not in upload.content[:100]:
        return damaged
    try:
        text = upload.content.decode(json.detect_encoding(upload.content), errors="replace")
        notebook = json.loads(text, strict=False)
        cells = tuple("".join(cell.get("source") or "") for cell in notebook["cells"])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return damaged
    if sum(map(len, cells)) > MAX_TEXT_LENGTH:
        return (), f"has over {MAX_TEXT_LENGTH:,} characters of text, the limit"
    # JSON can hold half of a character, which could not be written out again.
    return tuple(cell.encode(errors="replace").decode() for cell in cells), ""


def _typed_ids(cell: str) -> list[str]:
    """Each id after its label or, where that is blank, alone on the next line."""
    ids = []
    for line in ID_LINE.finditer(cell):
        below = cell[line.end() : line.end() + 200].strip().partition("\n")[0]
        ids.append(line[1].strip("*` \t\r") or (below.strip("*` \t\r") if len(below.split()) == 1 else ""))
    return ids


def _unique(texts: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, texts))))
