"""run.py on a Python with no pip, with stand-ins for apt and for a project that needs nothing."""

import inspect
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

import run

UV = shutil.which("uv")
BUNDLED = Path(sysconfig.get_path("stdlib"), "ensurepip/_bundled")
PLACES = (BUNDLED, Path("/usr/share/python-wheels"), run.INSTALLER / "usr/share/python-wheels")
PIP = next((found for place in PLACES for found in place.glob("pip-*.whl")), None)
PROJECT = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n'

pytestmark = pytest.mark.skipif(os.name == "nt" or not UV or not PIP, reason="needs sh, uv and pip")


def wheel(folder, name, files):
    import zipfile

    info = f"{name}-0.9.dist-info"
    files[f"{info}/METADATA"] = f"Metadata-Version: 2.1\nName: {name}\nVersion: 0.9\n"
    files[f"{info}/WHEEL"] = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"
    with zipfile.ZipFile(f"{folder}/{name}-0.9-py3-none-any.whl", "w") as archive:
        for member, text in (files | {f"{info}/RECORD": ""}).items():
            entry = zipfile.ZipInfo(member)
            entry.external_attr = 0o100755 << 16
            archive.writestr(entry, text)
    return f"{name}-0.9-py3-none-any.whl"


def build_editable(folder, *_, **__):
    from pathlib import Path

    scripts = "[console_scripts]\nsrmlib = srmlib:main\npytest = srmlib:main\n"
    return wheel(
        folder, "srmlib", {"srmlib.pth": str(Path.cwd()), "srmlib-0.9.dist-info/entry_points.txt": scripts}
    )


def stand_ins(folder):
    """A folder that offers uv, and an apt that offers pip."""
    folder.mkdir()
    wheel(folder, "uv", {"uv-0.9.data/scripts/uv": f'#!/bin/sh\nexec "{UV}" "$@"\n'})
    unpack = f'mkdir -p "$3/usr/share/python-wheels"; cp "{PIP}" "$3/usr/share/python-wheels"'
    for name, script in {
        "apt-get": f'test -e "{folder}/online" && touch pip.deb',
        "dpkg-deb": unpack,
    }.items():
        (folder / name).write_text(f"#!/bin/sh\ncase $* in *update) exit 100;; esac\n{script}\n")
        (folder / name).chmod(0o755)
    path = f"{folder}{os.pathsep}{os.defpath}"
    return {"PATH": path, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder), "UV_OFFLINE": "1"}


def test_from_nothing_to_the_next_evening(tmp_path):
    project = tmp_path / "mes études"
    (project / "srmlib").mkdir(parents=True)
    (project / "srmlib/__init__.py").write_text("import sys\ndef main(): print(sys.argv[1:])")
    (project / "backend.py").write_text(inspect.getsource(wheel) + inspect.getsource(build_editable))
    (project / "pyproject.toml").write_text(PROJECT)
    shutil.copy(run.__file__, project)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "stock"], check=True)
    (tmp_path / "empty").mkdir()
    environment = stand_ins(tmp_path / "system") | {"PIP_CONFIG_FILE": os.devnull}

    def call(*words, code=0):
        command = [tmp_path / "stock/bin/python", project / "run.py", *words]
        done = subprocess.run(
            command, env=environment, cwd=tmp_path / "empty", capture_output=True, text=True
        )
        assert done.returncode == code, done.stderr
        return done.stdout.strip(), done.stderr

    assert "sudo apt install python3-pip" in call(code=1)[1]
    (tmp_path / "system/online").touch()
    assert call()[0] == "['start']"
    assert call("test", "-x")[0] == "['-x']"

    (tmp_path / "system/online").unlink()
    assert call("--no-launch") == ("['start', '--no-launch']", "")
    assert call("analyze", "a b.csv") == ("['analyze', 'a b.csv']", "")
    assert call("test") == ("[]", "")
    assert not list(tmp_path.glob("stock/lib/*/site-packages/*"))

    project = project.rename(tmp_path / "moved")
    assert call()[0] == "['start']"
    (project / "pyproject.toml").write_text(PROJECT + "# new requirements\n")
    assert "Installing" in call()[1]
