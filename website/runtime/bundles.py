"""Pack the runtime into a few compressed files, each named for its contents.

Everything is compiled here, since compiling is most of what Python does when it starts in a browser. The
files carry their own compression, so that their size does not depend on the host.
"""

import gzip
import json
import shutil
import tarfile
import zipfile
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from website import ROOT
from website.rendering import fingerprint, write
from website.runtime.downloads import NUMPY, PYODIDE, run

HERE = Path(__file__).parent
CACHE = ROOT / "build" / "runtime"

#: What neither the course nor a learner's function has a use for in a browser.
_UNUSED_STDLIB = (
    "encodings/cp[0-9]*.py encodings/iso*.py encodings/mac_*.py _pyrepl multiprocessing unittest "
    "http/cookiejar.py http/server.py xmlrpc "
    "wsgiref pdb.py doctest.py pydoc.py _pyio.py _pydatetime.py pickletools.py optparse.py mailbox.py "
    "imaplib.py smtplib.py ftplib.py poplib.py xml/dom bdb.py plistlib.py pstats.py trace.py"
)
_UNUSED_NUMPY = (
    "**/tests **/*_tests.*.so **/*.pyi **/*.pxd **/*.a _core/include f2py testing _pyinstaller "
    "conftest.py random fft linalg/lapack_lite.*"
)
_COMPILE_LIBRARIES = """
import compileall
for folder in "/stdlib", "/numpy":
    assert compileall.compile_dir(folder, quiet=1, legacy=True, optimize=2, invalidation_mode=UNCHECKED)
"""
# The course keeps its sources, as a coding exercise's solution is read from them. Running it shows that
# nothing it imports was left out.
_COMPILE_COURSE = """
import compileall, sys
assert compileall.compile_dir("/course", quiet=1, invalidation_mode=UNCHECKED)
sys.path[:0] = "/course", "/numpy"
from runtime import host, rehearsal
host.keep_compiled_templates()
rehearsal.rehearse()
"""
#: What the screens import. The libraries are the build's own copies, so both run the same versions.
_COURSE = "srmlib/*.py srmlib/core srmlib/problems srmlib/study questions"
_LIBRARIES = (
    "fsrs jinja2 latex2mathml markdown-it-py markupsafe mdit-py-plugins mdurl simpleeval typing-extensions"
)
_UNUSED_COURSE = (
    "**/__pycache__ **/*.so **/*.pyd **/*.c **/*.pyi */RECORD questions/*/verify.py questions/_examples"
)


def write_runtime(static: Path) -> None:
    """Write the runtime into the site's folder of static files, with the list of it that screens.js reads."""
    base = prepared()
    contents = {path.stem: path.read_bytes() for path in sorted(base.glob("*.gz"))}
    with TemporaryDirectory() as scratch:
        _gather_course(course := Path(scratch, "course"))
        _in_pyodide(base, "stdlib.zip", _COMPILE_COURSE, course=course, numpy=base / "numpy")
        contents["course.tar"] = _compress(_tar(course))
    files = {}
    (static / "runtime").mkdir(parents=True)
    for name, data in contents.items():
        path = f"runtime/{name}.{fingerprint(data)}.bin"  # not .gz, which some hosts have the browser unpack
        (static / path).write_bytes(data)
        files[name] = {"path": f"{static.name}/{path}", "fingerprint": fingerprint(data), "size": len(data)}
    write(static / "runtime" / "files.js", f"export default {json.dumps(files, indent=1)};")


def prepared() -> Path:
    """A folder with Pyodide and numpy, unpacked and packed. It is kept until a pin or this file changes."""
    recipe = sha256(f"{PYODIDE.sha256}{NUMPY.sha256}".encode() + Path(__file__).read_bytes())
    base = CACHE / f"prepared-{recipe.hexdigest()[:12]}"
    if not base.exists():
        pyodide, numpy = PYODIDE.fetch(CACHE), NUMPY.fetch(CACHE)
        with TemporaryDirectory(dir=CACHE) as scratch:
            _prepare(Path(scratch, "base"), pyodide, numpy)
            for outdated in CACHE.glob("prepared-*"):
                shutil.rmtree(outdated)
            Path(scratch, "base").rename(base)
    return base


def _in_pyodide(base: Path, stdlib: str, code: str, /, **mounts: Path) -> None:
    """Run the code in Pyodide, with each folder mounted at its keyword."""
    code = f"from py_compile import PycInvalidationMode\nUNCHECKED = PycInvalidationMode.UNCHECKED_HASH{code}"
    pairs = [text for name, folder in mounts.items() for text in (f"/{name}", str(folder))]
    run(
        ("node", HERE / "in_pyodide.mjs", base / "package", base / stdlib, code, *pairs),
        "compile the runtime",
        cwd=base,
    )


def _prepare(base: Path, pyodide: Path, numpy: Path) -> None:
    shutil.unpack_archive(pyodide, base, filter="data")
    shutil.unpack_archive(base / "package" / "python_stdlib.zip", base / "stdlib")
    shutil.unpack_archive(numpy, base / "numpy", "zip")
    _remove(base / "stdlib", _UNUSED_STDLIB)
    _remove(base / "numpy" / "numpy", _UNUSED_NUMPY)
    _in_pyodide(
        base, "package/python_stdlib.zip", _COMPILE_LIBRARIES, stdlib=base / "stdlib", numpy=base / "numpy"
    )
    _remove(base, "stdlib/**/*.py numpy/**/*.py numpy/*/RECORD")

    contents = {"numpy.tar": _tar(base / "numpy"), "python_stdlib.zip": _zip(base / "stdlib")}
    (base / "stdlib.zip").write_bytes(contents["python_stdlib.zip"])
    for name in ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm"):
        contents[name] = (base / "package" / name).read_bytes()
    # Pyodide must have its list of packages, but the site offers none of them.
    listed = json.loads((base / "package" / "pyodide-lock.json").read_bytes())
    contents["pyodide-lock.json"] = json.dumps(listed | {"packages": {}}).encode()
    for name, data in contents.items():
        (base / f"{name}.gz").write_bytes(_compress(data))


def _gather_course(course: Path) -> None:
    for path in (path for pattern in _COURSE.split() for path in ROOT.glob(pattern)):
        _copy(path, course / path.relative_to(ROOT))
    for name in ("__init__.py", "host.py", "line_breaks.py", "rehearsal.py"):
        _copy(HERE / name, course / "runtime" / name)
    for library in _LIBRARIES.split():
        for file in distribution(library).files or []:
            if file.parts[0] != ".." and file.suffix != ".pyc":
                _copy(Path(file.locate()), course / file)
    _remove(course, _UNUSED_COURSE)


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copytree(source, target) if source.is_dir() else shutil.copyfile(source, target)


def _remove(folder: Path, patterns: str) -> None:
    for pattern in patterns.split():
        for path in list(folder.glob(pattern)):
            shutil.rmtree(path) if path.is_dir() else path.unlink()


def _files(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


# Archives hold no dates or owners, so that a file which has not changed is not downloaded again.
def _tar(folder: Path) -> bytes:
    with tarfile.open(fileobj=(packed := BytesIO()), mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for name, data in _files(folder).items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            archive.addfile(entry, BytesIO(data))
    return packed.getvalue()


def _zip(folder: Path) -> bytes:
    with zipfile.ZipFile(packed := BytesIO(), "w") as archive:
        for name, data in _files(folder).items():
            archive.writestr(zipfile.ZipInfo(name), data)
    return packed.getvalue()


def _compress(data: bytes) -> bytes:
    return gzip.compress(data, mtime=0)
