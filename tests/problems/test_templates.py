"""The macros that print a question everywhere."""

import pytest

import srmlib as srm
from srmlib.templating import environment


def printed(source, **context):
    return environment().from_string('{% import "problems/question.html" as q %}' + source).render(context)


@pytest.fixture
def problem():
    return srm.problem("cyu-1").problem


def test_a_problem_gives_its_answers_only_when_asked_to(problem):
    asked, answered = (printed("{{ q.problem(p, answers) }}", p=problem, answers=a) for a in (False, True))
    assert all(words in asked for words in ("1,600", "(a)", "(b)", "decimal places"))
    assert ("0.20" in asked, "<b>0.20" in answered) == (False, True)


def test_a_box_keeps_what_was_typed_as_text(problem):
    box = printed("{{ q.box(part, 'Q1a', typed) }}", part=problem.parts[0], typed='"><b>')
    assert 'name="Q1a" value="&#34;&gt;&lt;b&gt;"' in box


def test_choices_give_nothing_away_until_revealed():
    choices = [{"text": "1", "right": False}, {"text": "2", "right": True}]
    assert "right" not in printed("{{ q.choice_list(c) }}{{ q.choice_buttons(c, 'pick') }}", c=choices)
    wrong, right = printed("{{ q.choice_list(c, true, '1') }}", c=choices).split("(B)")
    assert ("yours" in wrong, "right answer" in right) == (True, True)


def test_a_solution_names_the_section_with_or_without_a_link(problem):
    place = f"Lesson 2, “{problem.section}”"
    assert f"To reread: {place}" in printed("{{ q.solution(p) }}", p=problem)
    assert f'<a href="there" target="_blank">{place}</a>' in printed(
        "{{ q.solution(p, 'there') }}", p=problem
    )
