"""List the files handed in, from a folder or a zip. Archives are read in memory, never unpacked."""

import io
import re
import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath

from srmlib.core.inputs import InputError
from srmlib.tables.naming import quoted

MAX_FILE_BYTES = 50 * 10**6
MAX_TOTAL_BYTES = 2 * 10**9
MAX_FILES = 50_000

# An LMS's zip, and a student's own zip inside it.
_MAX_ZIP_DEPTH = 2
_CLUTTER = re.compile(
    r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.git/|\.virtual_documents/|\._|~\$"
    r"|(\.DS_Store|Thumbs\.db|desktop\.ini)$)",
    re.IGNORECASE,
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)


@dataclass(frozen=True)
class Upload:
    """A file's path among the submissions, and its content or the reason why there is none."""

    path: str
    content: bytes = b""
    fault: str = ""


class _Allowance:
    """What is left of the limits, which hold for all the files and archives together."""

    def __init__(self) -> None:
        self.files, self.size = MAX_FILES, MAX_TOTAL_BYTES

    def spend(self, name: str, sizes: Collection[int]) -> None:
        if len(sizes) > self.files or sum(sizes) > self.size:
            raise InputError(
                f"{name} is refused: it takes the submissions past the limit of {MAX_FILES:,} files or "
                f"{MAX_TOTAL_BYTES // 10**9} GB unpacked. Grade a folder that holds only the notebooks."
            )
        self.files -= len(sizes)
        self.size -= sum(sizes)


def uploads(source: Path, leave_out: Collection[Path] = ()) -> Iterator[Upload]:
    """Each file in `source`, without what systems and editors leave behind or the folders to leave out."""
    allowance = _Allowance()
    if source.is_file() and source.suffix.lower() == ".zip":
        yield from _from_zip(source, source.name, "", allowance, depth=1)
        return
    source = source.resolve()
    root = source if source.is_dir() else source.parent
    skipped = [folder for folder in map(Path.resolve, leave_out) if source in folder.parents]
    found = {
        path.relative_to(root).as_posix(): path
        for path in sorted(source.rglob("*") if source.is_dir() else [source])
        if (path.is_symlink() or path.is_file()) and not any(map(path.is_relative_to, skipped))
    }
    sizes = {name: path.lstat().st_size for name, path in found.items() if not _CLUTTER.search(name)}
    allowance.spend(source.name, [size for size in sizes.values() if size <= MAX_FILE_BYTES])
    for name, size in sizes.items():
        yield from _unpacked(_from_disk(_printable(name), found[name], size), allowance, depth=1)


def _from_disk(name: str, path: Path, size: int) -> Upload:
    if path.is_symlink():
        return Upload(name, fault="is a link to another file, which is not followed")
    try:
        return _too_large(name) if size > MAX_FILE_BYTES else Upload(name, path.read_bytes())
    except OSError as error:
        return Upload(name, fault=f"cannot be opened ({error.strerror})")


def _unpacked(upload: Upload, allowance: _Allowance, depth: int) -> Iterator[Upload]:
    if upload.fault or not upload.path.lower().endswith(".zip") or depth > _MAX_ZIP_DEPTH:
        yield upload
        return
    try:
        inside = _from_zip(io.BytesIO(upload.content), "it", upload.path + "/", allowance, depth)
        yield next(inside, Upload(upload.path, fault="is an empty zip"))
        yield from inside
    except InputError as error:
        yield Upload(upload.path, fault=f"was not opened, because {str(error).partition('. ')[0]}")


def _from_zip(
    source: Path | io.BytesIO, name: str, prefix: str, allowance: _Allowance, depth: int
) -> Iterator[Upload]:
    try:
        archive = zipfile.ZipFile(source)
    except _ZIP_ERRORS:
        raise InputError(f"{name} is not a whole zip file. Download it again.") from None
    with archive:
        for entry in archive.infolist():
            path = PureWindowsPath(entry.filename)  # which knows drives and both kinds of slash
            if path.anchor or ".." in path.parts:
                raise InputError(
                    f"{name} is refused: its entry {quoted(entry.filename)} points outside the archive. "
                    "Download it from the LMS again, or grade a folder that holds only the notebooks."
                )
        allowance.spend(name, [entry.file_size for entry in archive.infolist()])
        for entry in sorted(archive.infolist(), key=lambda entry: entry.filename):
            inner = prefix + _printable(entry.filename.replace("\\", "/"))
            if not inner.endswith("/") and not _CLUTTER.search(inner):
                yield from _unpacked(_from_entry(inner, archive, entry), allowance, depth + 1)


def _from_entry(name: str, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Upload:
    if entry.file_size > MAX_FILE_BYTES:
        return _too_large(name)
    # Only with these two methods does zipfile stop at the size that it is asked for.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        return Upload(name, fault="is compressed by an unusual method")
    try:
        with archive.open(entry) as file:
            return Upload(name, file.read(entry.file_size))
    except _ZIP_ERRORS:
        return Upload(name, fault="is damaged or has a password")


def _too_large(name: str) -> Upload:
    return Upload(name, fault=f"is over {MAX_FILE_BYTES // 10**6} MB, the limit for one file")


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() else " " for character in name)
