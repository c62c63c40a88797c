"""Run the manual's commands and examples as a reader would, page by page and in order.

Blocks marked `sh` or `bat` set up a machine, and are not run here. Nor are the README's two commands:
tests/course starts the course, and the other is this test run.
"""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from srmlib.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path.read_text("utf-8") for path in sorted(ROOT.glob("docs/*.md"))}
BLOCK = re.compile(r"^```(bash|python|csv|markdown)\n(.*?)^```$", re.S | re.M)
PROGRAMS = {
    "srmlib": ["-m", "srmlib"],
    "python3 run.py dev python": [],
    "python3 run.py test": ["-m", "pytest"],
    "mkdir": ["-c", "import os, sys; os.mkdir(sys.argv[1])"],
}


def python(folder, *words):
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, capture_output=True, text=True, errors="replace", check=False
    )
    assert done.returncode == 0, f"{words}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if BLOCK.search(text)])
def test_the_page_works_as_shown(page, tmp_path, monkeypatch):
    text = PAGES[page]
    shutil.copy(ROOT / "notebooks" / "sample_claims.csv", tmp_path)
    if "```bash\npython3 run.py" in text:  # it changes the checkout, so give it a copy
        unwanted = shutil.ignore_patterns(".*", "build", "__pycache__")
        shutil.copytree(ROOT, tmp_path, ignore=unwanted, dirs_exist_ok=True)
        monkeypatch.setenv("PYTHONPATH", os.fspath(tmp_path))
    for block in BLOCK.finditer(text):
        language, source = block.groups()
        if language == "bash":
            for line in source.splitlines():
                (program,) = (name for name in PROGRAMS if line.startswith(name))
                python(tmp_path, *PROGRAMS[program], *shlex.split(line.removeprefix(program)))
        elif language == "python":
            python(tmp_path, "-c", source)
        elif language == "csv":
            name = re.findall(r"`([\w/]+\.csv)`", text[: block.start()])[-1]
            (tmp_path / name).write_text(source, "utf-8")
        else:
            (tmp_path / "example").mkdir()
            (tmp_path / "example" / "question.md").write_text(source, "utf-8")
            python(tmp_path, "-m", "srmlib", "question", "check", "example")


def test_every_option_that_the_manual_names_exists():
    commands = [main.get_command(None, name) for name in main.list_commands(None)]
    commands += [inner for command in commands for inner in getattr(command, "commands", {}).values()]
    offered = {
        name for it in commands for option in it.params for name in option.opts + option.secondary_opts
    }
    prose = re.sub(r"```.*?```", "", "\n".join(PAGES.values()), flags=re.S)
    assert set(re.findall(r"(?<=[` ])--[a-z][\w-]+", prose)) - offered == set()
