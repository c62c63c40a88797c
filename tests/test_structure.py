"""The shape that docs/architecture.md describes."""

import ast
import re
import sys
import tomllib
from collections import Counter
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

ROOT = Path(__file__).parents[1]
TREES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): ast.parse(
        path.read_bytes()
    )
    for path in (ROOT / "srmlib").rglob("*.py")
}


def imported_by(module):
    """Late imports and those for type checking count too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            paths = (f"{node.module}.{name.name}" for name in node.names)
            yield from (path if path in TREES else node.module for path in paths)


def test_no_files_import_each_other_in_a_circle():
    graph = {module: set(imported_by(module)) & set(TREES) for module in TREES}
    assert set(TopologicalSorter(graph).static_order()) == set(TREES)


def test_the_architecture_page_says_what_each_package_imports():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    rows = re.findall(r"^\| `srmlib/(\w+)/` \|.*\| ([\w, ]+) \|$", page, re.MULTILINE)
    packages = {path.parent.name for path in ROOT.glob("srmlib/*/__init__.py")}
    uses = {package: set() for package in packages}
    for module in TREES:
        if (package := module.partition(".")[2].partition(".")[0]) in packages:
            ours = (name.split(".")[1] for name in imported_by(module) if name.startswith("srmlib."))
            uses[package] |= set(ours) & packages - {package}
    assert {package: set(listed.split(", ")) - {"nothing"} for package, listed in rows} == uses


def test_no_two_files_or_classes_share_a_name():
    files = [module.rpartition(".")[2] for module in TREES]
    nodes = (node for tree in TREES.values() for node in tree.body)
    classes = [node.name for node in nodes if isinstance(node, ast.ClassDef)]
    # A package keeps its part of the command line in command.py.
    assert [name for name, count in Counter(files + classes).items() if count > 1] in ([], ["command"])


def test_every_library_that_is_imported_is_declared():
    declared = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    names = {re.match(r"[\w-]+", line)[0].lower() for line in declared}
    imported = {name.partition(".")[0] for module in TREES for name in imported_by(module)}
    providers = packages_distributions()
    libraries = imported - sys.stdlib_module_names - {"srmlib"}
    assert [
        name for name in libraries if not names & {p.lower().replace("_", "-") for p in providers[name]}
    ] == []
