"""Copy the course into a learner's folder, and remember where that is."""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_config_path

from srmlib import saving
from srmlib.core.inputs import InputError
from srmlib.course.folder import SECTIONS, STATE_DIRECTORY

DEFAULT_FOLDER_NAME = "srm-course"


@dataclass(frozen=True)
class Installed:
    """The files just added, and those kept although this release has a newer version."""

    added: list[Path]
    outdated: list[Path]


def course_files() -> Path:
    """Where the originals are: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "course_files" if (package / "course_files").is_dir() else package.parent


def install(folder: Path) -> Installed:
    """Add whatever the folder lacks. A file that is already there is never touched."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the course.")
    source, added, outdated = course_files(), [], []
    for original in sorted(path for section in SECTIONS for path in (source / section).rglob("*")):
        name = original.relative_to(source)
        if original.is_dir() or any(part.startswith(".") for part in name.parts):
            continue
        content = original.read_bytes()
        version = hashlib.sha256(content).hexdigest()
        copy, receipt = folder / name, folder / STATE_DIRECTORY / "copied" / f"{name}.sha256"
        if not os.path.lexists(copy):
            saving.replace(copy, content)
            saving.replace(receipt, version.encode())
            added.append(name)
        elif receipt.is_file() and receipt.read_bytes() != version.encode():
            outdated.append(name)
    (folder / STATE_DIRECTORY).mkdir(exist_ok=True)
    return Installed(added, outdated)


def last_folder() -> Path | None:
    """The folder that `srmlib start` last opened."""
    return Path(os.fsdecode(_memo().read_bytes())) if _memo().is_file() else None


def remember(folder: Path) -> None:
    """Make this the folder that a bare `srmlib start` returns to."""
    saving.replace(_memo(), os.fsencode(folder))


def _memo() -> Path:
    return Path(os.environ.get("SRMLIB_CONFIG_DIR") or user_config_path("srmlib")) / "course-folder"
