"""Write files whole or not at all."""

import os
from pathlib import Path


def create(path: Path, content: bytes) -> None:
    """Write a new file. If one is there already, it is left alone and `FileExistsError` is raised."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(exist_ok=False)
    try:
        replace(path, content)
    except BaseException:
        path.unlink()
        raise


def replace(path: Path, content: bytes) -> None:
    """Write a file, over any earlier one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
