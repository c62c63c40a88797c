"""Install srmlib in .venv the first time, and run it. On Windows, type py for python3.

python3 run.py                  start the course
python3 run.py COMMAND ...      the same as `srmlib COMMAND ...`
python3 run.py test ...         run the tests
python3 run.py dev PROGRAM ...  run a program with the developers' tools installed
"""

# This runs on whatever Python a computer came with: 3.8 or later, perhaps without pip or ensurepip.
from __future__ import annotations

import hashlib
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
WINDOWS = os.name == "nt"
ENVIRONMENT = HERE / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if WINDOWS else "bin")
PYTHON = PROGRAMS / ("python.exe" if WINDOWS else "python")
INSTALLER = HERE / ".uv"
INDEX = os.environ.get("PIP_INDEX_URL")


def main(words: list[str]) -> None:
    if not words or (words[0].startswith("-") and words[0] not in ("--help", "--version")):
        words = ["start", *words]
    if words[0] == "test":
        os.chdir(HERE)
        words = ["dev", "pytest", *words[1:]]
    if words == ["dev"]:
        sys.exit(__doc__)
    developing = words[0] == "dev"
    try:
        install("[test,site,lint]" if developing else "")
    except (OSError, subprocess.CalledProcessError) as error:
        cause = error if isinstance(error, OSError) else "see the lines above"
        sys.exit(
            f"The installation did not finish ({cause}).\n"
            f"It needs the internet, 1 GB of space and the right to write in {HERE}. Then run it again."
        )
    os.environ["SRMLIB_COMMAND"] = as_typed()
    os.environ["PATH"] = os.pathsep.join([str(PROGRAMS), os.environ.get("PATH", ""), str(INSTALLER / "bin")])
    hand_over(words[1:] if developing else ["srmlib", *words])


def install(extras: str) -> None:
    """Do nothing, and so use no network, if these very requirements have been installed here."""
    requirements = hashlib.sha256((HERE / "pyproject.toml").read_bytes()).hexdigest()
    receipt, working = ENVIRONMENT / "installed.txt", works()
    if working and receipt.is_file() and receipt.read_text().startswith(requirements + extras):
        return
    print("Installing the course's tools. This takes a few minutes, once.", file=sys.stderr, flush=True)
    uv = [find_uv(), "--no-cache"]
    if receipt.is_file():
        receipt.unlink()
    if not working:  # if this Python is too old, uv finds or downloads a newer one
        python = sys.executable if sys.version_info >= (3, 11) else ">=3.11"
        run(*uv, "venv", "--quiet", "--allow-existing", "--python", python, str(ENVIRONMENT))
    options = ([] if working else ["--reinstall"]) + (["--default-index", INDEX] if INDEX else [])
    run(*uv, "pip", "install", "--python", str(PYTHON), "--compile-bytecode", *options, "-e", f".{extras}")
    receipt.write_text(requirements + extras)


def works() -> bool:
    """Moving this folder breaks the environment, and so does an upgrade of the Python that made it."""
    check = "import importlib.util; print(ascii(importlib.util.find_spec('srmlib').origin))"
    found = subprocess.run([PYTHON, "-Ic", check], capture_output=True).stdout if PYTHON.exists() else b""
    return found.decode().strip() == ascii(str(HERE / "srmlib" / "__init__.py"))


def find_uv() -> str:
    """uv in a folder of its own, so that nothing is added to the computer's Python."""
    if not shutil.which("uv", path=INSTALLER / "bin"):
        INSTALLER.mkdir(exist_ok=True)
        (INSTALLER / ".gitignore").write_text("*\n")
        pip = ["-m", "pip"] if importlib.util.find_spec("pip") else [str(borrow_pip() / "pip")]
        quiet = ["--quiet", "--no-cache-dir", "--disable-pip-version-check"]
        run(sys.executable, *pip, "install", *quiet, "--upgrade", "--target", str(INSTALLER), "uv>=0.8,<1")
    return str(INSTALLER / "bin/uv")


def borrow_pip() -> Path:
    """Debian's and Ubuntu's Python have no pip. apt fetches its wheel without root, and it runs from that."""
    lists = INSTALLER / "apt"  # the system's own lists may be stale, and only root can refresh them
    (lists / "partial").mkdir(parents=True, exist_ok=True)
    apt = ["apt-get", "-qq", "-o", f"Dir::State::Lists={lists}", "-o", f"Dir::Cache={lists}"]
    try:
        # Hooks that need root can make an update fail after it has fetched the lists.
        subprocess.run([*apt, "update"], capture_output=True)
        subprocess.run([*apt, "download", "python3-pip-whl"], check=True, cwd=lists)
        subprocess.run(["dpkg-deb", "-x", next(lists.glob("*.deb")), INSTALLER], check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(
            "This Python has no pip, and none could be fetched. Check the internet connection, or install\n"
            "pip (on Debian and Ubuntu: sudo apt install python3-pip). Then run this again."
        )
    finally:
        shutil.rmtree(lists)
    return next(INSTALLER.glob("usr/share/python-wheels/pip-*.whl"))


def run(*command: str) -> None:
    # pip's own settings may ask for a user or virtual environment, which --target rules out.
    settings = dict(os.environ, PIP_USER="0", PIP_REQUIRE_VIRTUALENV="0", PIP_ROOT_USER_ACTION="ignore")
    subprocess.run(command, check=True, cwd=HERE, env=settings, stdout=sys.stderr)


def as_typed() -> str:
    """How to run this script from any folder, for messages."""
    if WINDOWS:
        return f'{"py" if shutil.which("py") else "python"} "{HERE / "run.py"}"'
    python = "python3" if shutil.which("python3") else sys.executable
    return shlex.join([python, str(HERE / "run.py")])


def hand_over(command: list[str]) -> None:
    program = shutil.which(command[0]) or sys.exit(f"There is no program called {command[0]}.")
    if WINDOWS:  # which cannot replace a process, and sends Ctrl+C to both
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call([program, *command[1:]]))
    os.execv(program, [program, *command[1:]])


if __name__ == "__main__":
    main(sys.argv[1:])
