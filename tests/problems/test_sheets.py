"""The sheets as committed. nbval separately checks that running them gives these outputs."""

import re
from pathlib import Path

import nbformat
import pytest

from srmlib.problems.bank import BANK
from srmlib.problems.syllabus import LESSONS
from tools.build_notebooks import exercise_from

ROOT = Path(__file__).parents[2]
SHEETS = sorted(int(path.name[:2]) for path in ROOT.glob("solutions/*.ipynb"))

every_sheet = pytest.mark.parametrize("lesson", SHEETS)


def sheet(folder, lesson):
    return nbformat.read(ROOT / folder / LESSONS[lesson].link(), as_version=4)


def source(notebook, kind="code"):
    return "\n".join(cell.source for cell in notebook.cells if cell.cell_type == kind)


def printed(cell):
    return "\n".join(output["data"]["text/plain"] for output in cell.get("outputs", []))


def problems(notebook):
    calls = re.findall(r'srm\.problem\("(.+?)"(?:, seed=(\d+))?\)', source(notebook))
    return [BANK.problem(name, int(seed) if seed else None) for name, seed in calls]


def written(notebook):
    return re.findall(r'srm\.written\("(.+?)"\)', source(notebook))


def tasks(notebook):
    return [BANK.coding[name] for name in re.findall(r'srm\.coding\("(.+?)"\)', source(notebook))]


@every_sheet
def test_the_exercises_are_current(lesson):
    generated, committed = exercise_from(sheet("solutions", lesson)), sheet("exercises", lesson)
    assert [cell.source for cell in committed.cells] == [cell.source for cell in generated.cells]


@every_sheet
def test_a_sheet_asks_good_questions_on_what_has_been_taught(lesson):
    for problem in problems(sheet("exercises", lesson)):
        _, seeded, seed = problem.id.partition("/")
        assert problem.lesson <= lesson
        assert not seeded or BANK.family(problem.family).flaw(int(seed)) == "", problem.id


@every_sheet
def test_the_headings_are_numbered_as_the_summary_numbers_them(lesson):
    notebook = sheet("exercises", lesson)
    numbers = re.findall(r"^##+ (\d+)\. ", source(notebook, "markdown"), flags=re.MULTILINE)
    numbered = len(problems(notebook) + written(notebook) or tasks(notebook))
    assert numbers == [str(number) for number in range(1, numbered + 1)]


def test_sheet_6_has_the_five_worked_examples():
    assert [problem.id for problem in problems(sheet("exercises", 6))] == [f"cyu-{n}" for n in range(1, 6)]


@every_sheet
def test_every_solution_passes_its_check_from_its_own_working(lesson):
    notebook = sheet("solutions", lesson)
    checks = [cell for cell in notebook.cells if cell.cell_type == "code" and ".check(" in cell.source]
    assert len(checks) == len(problems(notebook)) + len(tasks(notebook))
    for cell in checks:
        assert all(re.match(r"(.+: )?Right\.", line) for line in printed(cell).splitlines()), cell.source
        assert printed(cell)
    assert ".answers" not in source(notebook)
    assert "nothing left to do" in printed(notebook.cells[-1]) or written(notebook)
    assert all(task.solution in source(notebook) for task in tasks(notebook))


@every_sheet
def test_a_blank_sheet_passes_nothing(lesson):
    notebook = sheet("exercises", lesson)
    headline, *rows = printed(notebook.cells[-1]).splitlines()
    assert headline.startswith(f"0 of {len(problems(notebook) or tasks(notebook))} ")
    assert len(rows) == len(problems(notebook) + tasks(notebook) + written(notebook))
    assert all(row.endswith("not attempted") for row in rows)


@every_sheet
def test_the_exercises_hold_no_answers(lesson):
    notebook = sheet("exercises", lesson)
    assert not re.search(r"q\d+\.", source(notebook))
    assert all("exercise" not in cell.metadata for cell in notebook.cells)
    assert "The point" not in source(notebook, "markdown")
    assert all(task.stub in source(notebook) for task in tasks(notebook))
    shown = "\n".join(
        text for cell in notebook.cells for o in cell.get("outputs", []) for text in o.data.values()
    )
    statements = "\n".join(problem.statement for problem in problems(notebook))
    for problem in problems(notebook):
        assert all(f"`{part.name}`" in shown for part in problem.parts)
        for text in (problem.solution, *problem.hints):
            assert all(
                line not in shown for line in text.splitlines() if len(line) > 50 and line not in statements
            )


@every_sheet
@pytest.mark.parametrize("folder", ["exercises", "solutions"])
def test_titles_and_links_suit_each_copy(folder, lesson):
    prose = source(sheet(folder, lesson), "markdown")
    assert prose.startswith(f"# {folder.capitalize()} {lesson}. {LESSONS[lesson].title}\n")
    links = re.findall(r"\]\((.+?)\)", prose)
    assert {f"../notebooks/{LESSONS[n].link()}" for n in (lesson, lesson + 1) if n in LESSONS} <= set(links)
    assert [link for link in links if not (ROOT / folder / link).exists()] == []
