import os
import subprocess
import sys

import pytest

from srmlib import saving

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has neither modes nor size limits")


def test_a_file_is_created_once_but_an_empty_one_does_not_block(tmp_path):
    path = tmp_path / "key.json"
    path.touch()
    saving.create(path, b"first")
    with pytest.raises(FileExistsError):
        saving.create(path, b"second")
    assert path.read_bytes() == b"first"


def test_a_kill_before_the_end_leaves_nothing_under_the_name(tmp_path):
    script = (
        "import os, pathlib; from srmlib import saving; pathlib.Path.replace = lambda *_: os._exit(9);"
        "saving.create(pathlib.Path('key.json'), b'key')"
    )
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=False).returncode == 9
    assert not (tmp_path / "key.json").exists()


@posix
def test_a_private_file_is_its_owners_alone(tmp_path):
    saving.replace(tmp_path / "key", b"")
    saving.replace(tmp_path / "key", b"secret", private=True)
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600


@posix
def test_a_write_that_runs_out_of_room_names_the_file_and_keeps_the_old_one(tmp_path):
    (tmp_path / "marks").write_text("old")
    script = (
        "import pathlib, resource; from srmlib import saving;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (10, 10));"
        "saving.replace(pathlib.Path('marks'), bytes(99))"
    )
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=False)
    assert b"File too large: 'marks'" in result.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
