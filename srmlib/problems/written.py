"""A written task, which learners mark themselves against a rubric."""

import re
from dataclasses import dataclass

from srmlib.core.inputs import InputError
from srmlib.problems.question_file import QuestionFile, blaming, sections
from srmlib.problems.shelf import Shelf


@dataclass(frozen=True)
class Point:
    """Something that a good answer says, in Markdown, and what it is worth."""

    marks: int
    text: str


@dataclass(frozen=True, kw_only=True)
class WrittenTask:
    """Its long texts are Markdown. It is never marked by machine, nor dealt in a drill or a test."""

    name: str
    title: str
    lesson: int
    section: str
    prompt: str
    model_answer: str
    #: May be empty.
    why_model: str
    weak_answer: str
    why_weak: str
    rubric: tuple[Point, ...]

    @property
    def marks(self) -> int:
        """The most that an answer can earn."""
        return sum(point.marks for point in self.rubric)


def load_written(file: QuestionFile, shelf: Shelf) -> WrittenTask:
    """The task in this question.md."""
    with blaming(file.path):
        headings = "Prompt", "Model answer", "Weak answer", "Why it is weak", "Rubric"
        text = sections(shelf.render(file, {}), *headings, optional="Why it works")
        return WrittenTask(
            name=file.name,
            title=file.head["title"],
            lesson=file.head["lesson"],
            section=file.head.get("section", ""),
            prompt=text["Prompt"],
            model_answer=text["Model answer"],
            why_model=text["Why it works"],
            weak_answer=text["Weak answer"],
            why_weak=text["Why it is weak"],
            rubric=tuple(map(_point, re.split(r"\n+(?=[-*] )", text["Rubric"]))),
        )


def _point(item: str) -> Point:
    if not (match := re.fullmatch(r"[-*] (\d+) (?:mark|point)s?: (.+)", " ".join(item.split()))):
        raise InputError(f"The rubric has “{item[:40]}”. Write each item as “- 2 points: what earns them”.")
    return Point(int(match[1]), match[2])
