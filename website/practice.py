"""The practice page, and its questions: each with the feedback for all five choices already written."""

from pathlib import Path

from srmlib.problems.bank import BANK
from srmlib.problems.choices import five_choice
from srmlib.problems.syllabus import LAST_EXAM_LESSON, LESSONS
from website.rendering import embedded, render, write_json

VARIANTS = 25


def write_questions(folder: Path) -> None:
    """A file for each family, holding the HTML of its variants."""
    for family in BANK.families.values():
        questions = [five_choice(family.variant(seed)) for seed in range(VARIANTS)]
        write_json(folder / f"{family.id}.json", [render("question.html", question=q) for q in questions])


def practice_page() -> str:
    """The page's Markdown."""
    families = list(BANK.families.values())
    lessons = {number: [family for family in families if family.lesson == number] for number in LESSONS}
    form = embedded(
        "practice.html",
        families=families,
        lessons={number: taught for number, taught in lessons.items() if taught},
        last_exam_lesson=LAST_EXAM_LESSON,
    )
    return render("practice.md", form=form, kinds=len(families), variants=VARIANTS)
