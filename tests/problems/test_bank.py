import json
import re
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from simpleeval import SimpleEval

from srmlib import InputError
from srmlib.markup import to_html
from srmlib.problems.bank import BANK
from srmlib.problems.marking import FORMULA_FUNCTIONS, mark, mark_part
from srmlib.problems.model import Problem
from srmlib.problems.parts import PERCENT_SLIP
from srmlib.problems.syllabus import LESSONS
from tests.problems import exact
from tests.problems.variants import every_family, variants

ROOT = Path(__file__).parents[2]


def own_mistakes(part):
    return [slip for slip in part.mistakes if slip.name != PERCENT_SLIP]


@every_family
def test_answers_agree_with_exact_fractions(family):
    for problem in variants(family):
        expected = exact.answers(family, problem.parameters)
        assert list(expected) == list(problem.answers)
        for name, value in expected.items():
            wanted = value if isinstance(value, str) else pytest.approx(float(value), rel=1e-11, abs=1e-9)
            assert problem.answers[name] == wanted, (problem.id, name)


@every_family
def test_the_answer_printed_in_the_solution_is_accepted(family):
    for problem in variants(family):
        bold = [text.replace("\\", "") for text in re.findall(r"\*\*(.+?)\*\*", problem.solution)]
        printed = {part.name: part.show(part.answer) for part in problem.parts}
        assert set(printed.values()) <= set(bold), problem.id
        assert mark(problem, printed).correct, problem.id


@every_family
def test_each_mistake_is_rejected_and_diagnosed(family):
    for problem in variants(family):
        for part in problem.parts:
            for slip in part.mistakes:
                result = mark_part(part, part.show(slip.value))
                assert result.status == "wrong", (problem.id, slip)
                assert slip in result.mistakes and slip.explanation in result.message
                assert len(result.mistakes) == 1 or not part.tolerance, (problem.id, slip)


@every_family
def test_a_mistake_is_still_diagnosed_after_right_answers_to_the_other_parts(family):
    for problem in variants(family)[:25]:
        printed = {part.name: part.show(part.answer) for part in problem.parts}
        for part in problem.parts:
            for slip in part.mistakes:
                verdict = mark(problem, printed | {part.name: part.show(slip.value)})
                assert slip.name in verdict.mistakes and not verdict.correct, (problem.id, slip)


@every_family
def test_parts_have_enough_named_mistakes(family):
    for problem in variants(family):
        for part in problem.parts:
            if part.tolerance:
                assert len({slip.name for slip in own_mistakes(part)}) >= 3, (problem.id, part.name)
            elif part.options:
                assert part.mistakes or part.also_right, (problem.id, part.name)


@every_family
def test_follows_formulas_give_the_right_answer(family):
    for problem in variants(family)[:60]:
        earlier = {}
        for part in problem.parts:
            evaluate = SimpleEval(names=earlier, functions=FORMULA_FUNCTIONS).eval
            if isinstance(part.follows, dict):
                implied = {option for option, condition in part.follows.items() if evaluate(condition)}
                assert implied == {part.answer, *part.also_right}, (problem.id, part.name)
            elif part.follows:
                assert evaluate(part.follows) == pytest.approx(part.answer), (problem.id, part.name)
            earlier[part.name] = part.answer


@every_family
def test_whole_dollar_answers_need_no_rounding(family):
    for problem in variants(family):
        for part in problem.parts:
            if part.numeric and not part.decimals:
                assert part.answer == pytest.approx(round(part.answer), abs=1e-6), (problem.id, part.name)


@every_family
def test_a_class_gets_varied_questions(family):
    problems = variants(family)
    assert len({problem.statement for problem in problems}) >= 160
    assert {problem.parameters["setting"] for problem in problems} >= set(BANK.families[family].settings) - {
        "screening"
    }
    for position, part in enumerate(problems[0].parts):
        commonest = Counter(problem.parts[position].answer for problem in problems).most_common(1)[0][1]
        assert commonest <= (0.75 if len(part.options) == 2 else 0.55) * len(problems), part.name


@every_family
def test_a_problem_survives_json(family):
    for problem in variants(family)[:20]:
        assert Problem.from_dict(json.loads(json.dumps(problem.to_dict(), allow_nan=False))) == problem


@every_family
def test_text_renders_cleanly(family):
    for problem in variants(family)[:12]:
        assert len(problem.hints) >= 3
        for text in [problem.statement, problem.solution, *problem.hints, *(p.prompt for p in problem.parts)]:
            html = str(to_html(text))
            assert html.count("$") == text.count(r"\$"), text
            prose = re.sub(r"<math.*?</math>|<pre>.*?</pre>", "", html, flags=re.DOTALL)
            assert not re.search(r"[|*_{}^]|&lt;[%&]|\bNone\b|\bnan\b|\d\.\d{7}", prose), text
            assert "\\" not in html, text
            for formula in re.findall(r"<math.*?</math>", html):  # prose between two stray dollar signs
                assert not re.search(r"(<mi>[a-z]</mi>){3}", formula), text


@every_family
def test_the_section_is_a_heading_in_the_lesson(family):
    entry = BANK.families[family]
    notebook = nbformat.read(ROOT / "notebooks" / LESSONS[entry.lesson].link(), as_version=4)
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert entry.section in re.findall(r"^#+ (.+)$", prose, flags=re.MULTILINE)


def test_every_catalogued_mistake_can_happen():
    problems = (problem for family in BANK.families for problem in variants(family))
    assert {slip.name for problem in problems for part in problem.parts for slip in part.mistakes} == set(
        BANK.mistakes
    )


@pytest.mark.parametrize("family", ["loan-threshold", "portfolio-profit", "per-case-thresholds"])
def test_a_question_with_no_classes_gets_feedback_with_none(family):
    slips = {slip for problem in variants(family) for part in problem.parts for slip in part.mistakes}
    for slip in slips:
        said = f"{BANK.mistakes[slip.name].title} {slip.explanation}"
        assert not re.search(r"false alarm|\bmiss|positive|negative|flag|classif", said), slip


def test_every_result_is_sometimes_right_in_name_the_error():
    problems = variants("name-the-error")
    assert {problem.answers["cell"] for problem in problems} == set(problems[0].part("cell").options)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["cyu-9"], "cyu-1, cyu-2"),
        (["cyu-1", 3], "threshold-decision"),
        (["auc-pairs", -1], "whole number"),
        (["auc-pairs", 1.5], "whole number"),
        (["auc-pairs", ""], "whole number"),
    ],
)
def test_a_bad_request_names_its_cause(arguments, cause):
    with pytest.raises(InputError, match=cause):
        BANK.problem(*arguments)
