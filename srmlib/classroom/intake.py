"""List the files handed in, from a folder or a zip. Archives are read in memory, never unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from srmlib.classroom.roster import one_line
from srmlib.core.inputs import InputError

MAX_FILE_BYTES = 50 * 10**6
MAX_ZIP_BYTES = 2 * 10**9
MAX_FILES = 50_000

# What systems and editors leave behind. The index is Brightspace's list of its zip.
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\.virtual_documents/|\._|~\$"
    r"|(\.DS_Store|Thumbs\.db|desktop\.ini|index\.html)?$)",
    re.IGNORECASE,
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)
_TOO_LARGE = f"is over {MAX_FILE_BYTES // 10**6} MB, the limit for one file"


@dataclass(frozen=True)
class HandedIn:
    """A file's path among the submissions, and its content or the reason why there is none."""

    path: str
    content: bytes = b""
    fault: str = ""


def handed_in(source: Path, leave_out: Collection[Path] = ()) -> Iterator[HandedIn]:
    """Each file in `source`, except in the folders to leave out."""
    source = source.resolve()
    if source.is_file() and source.suffix.lower() == ".zip":
        for file in _from_zip(source, ""):
            if not file.path:
                raise InputError(f"{source.name} {file.fault}.")
            yield file
        return
    skipped = [folder for folder in map(Path.resolve, leave_out) if source in folder.parents]
    paths = sorted(source.rglob("*")) if source.is_dir() else [source]
    if len(paths) > MAX_FILES:
        raise InputError(f"{source} has over {MAX_FILES:,} files, the limit. Name the folder of submissions.")
    for path in paths:
        name = one_line(path.relative_to(source).as_posix() if path != source else path.name)
        if not (path.is_dir() or _CLUTTER.search(name) or any(map(path.is_relative_to, skipped))):
            yield from _from_disk(path, name)


def _from_disk(path: Path, name: str) -> Iterator[HandedIn]:
    try:
        if path.is_symlink() or not path.is_file():
            yield HandedIn(name, fault="is a link, which is not followed")
        elif name.lower().endswith(".zip"):
            yield from _from_zip(path, name)
        elif path.stat().st_size > MAX_FILE_BYTES:
            yield HandedIn(name, fault=_TOO_LARGE)
        else:
            yield HandedIn(name, path.read_bytes())
    except OSError as error:
        yield HandedIn(name, fault=f"cannot be opened ({error.strerror})")


def _from_zip(source: Path | io.BytesIO, name: str) -> Iterator[HandedIn]:
    """A zip on disk may be a whole class's. One inside it is a student's, and is opened no further."""
    on_disk = isinstance(source, Path)
    try:
        archive = zipfile.ZipFile(source)
    except _ZIP_ERRORS:
        yield HandedIn(name, fault="is not a whole zip file, and must be downloaded again")
        return
    with archive:
        entries, most = archive.infolist(), MAX_ZIP_BYTES if on_disk else MAX_FILE_BYTES
        if not entries:
            yield HandedIn(name, fault="is an empty zip")
        elif len(entries) > MAX_FILES or sum(entry.file_size for entry in entries) > most:
            yield HandedIn(name, fault=f"is past the limit of {MAX_FILES:,} files or {most // 10**6:,} MB")
            return
        for entry in sorted(entries, key=lambda entry: entry.filename):
            path = one_line(f"{name}/{entry.filename}".replace("\\", "/").removeprefix("/"))
            if not _CLUTTER.search(path):
                file = _from_entry(archive, entry, path)
                inner = on_disk and file.content and path.lower().endswith(".zip")
                yield from _from_zip(io.BytesIO(file.content), path) if inner else [file]


def _from_entry(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, path: str) -> HandedIn:
    if entry.file_size > MAX_FILE_BYTES:
        return HandedIn(path, fault=_TOO_LARGE)
    # Only with these two methods does zipfile stop at the size that it is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return HandedIn(path, fault="is compressed by an unusual method")
    try:
        with archive.open(entry) as file:
            return HandedIn(path, file.read(entry.file_size))
    except _ZIP_ERRORS:
        return HandedIn(path, fault="is damaged or has a password")
