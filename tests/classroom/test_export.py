"""Read the exports back by the rules that the importers apply."""

import html
import io
import re
import zipfile
from decimal import Decimal
from xml.etree import ElementTree

import pytest

from srmlib.classroom.export.items import draw_versions, make_pools
from srmlib.classroom.export.lms import moodle_xml, qti_package
from srmlib.problems.bank import BANK
from tests.classroom.school import FAMILIES, refusal, repeatable_seeds, run

TITLE = "Q&A <1> 50/50"


@pytest.fixture(scope="module", params=[False, True], ids=["written", "five-choice"])
def pools(request):
    with repeatable_seeds():
        return make_pools(draw_versions(list(BANK.families), 2), five_choice=request.param)


def items(pools):
    return [item for pool in pools for item in pool.items]


def as_typed(part, value):
    return Decimal(re.sub("[$,]", "", part.show(value)).replace("−", "-"))


def test_moodle_marks_the_right_answer_and_names_each_mistake(pools):
    quiz = ElementTree.fromstring(moodle_xml(TITLE, pools))
    categories = [text.text for text in quiz.findall("question/category/text")]
    assert len(set(categories)) == len(pools)
    assert categories[0].startswith("$course$/top/Q&A <1> 50//50/Q1")
    questions = [question for question in quiz if question.get("type") != "category"]
    for question, item in zip(questions, items(pools), strict=True):
        answers, part = question.findall("answer"), item.part
        assert question.findtext("questiontext/text").lstrip().startswith("<")
        if item.options:
            right = [answer.findtext("text") for answer in answers if answer.get("fraction") == "100"]
            assert sorted(right) == sorted(f"<p>{part.show(v)}</p>" for v in {part.answer, *part.also_right})
            continue

        def first_match(value, answers=answers):
            for answer in answers:
                text, tolerance = answer.findtext("text"), Decimal(answer.findtext("tolerance"))
                if text == "*" or abs(Decimal(text) - value) <= tolerance:
                    return answer.get("fraction"), answer.findtext("feedback/text")
            raise AssertionError("There is no catch-all answer.")

        assert first_match(as_typed(part, part.answer))[0] == "100"
        assert first_match(as_typed(part, part.answer + 2 * 10**-part.decimals))[0] == "0"
        for mistake in part.mistakes:
            fraction, feedback = first_match(as_typed(part, mistake.value))
            assert fraction == "0"
            assert mistake.explanation in html.unescape(feedback)


def test_canvas_gets_a_group_for_each_pool_and_no_condition_for_a_wrong_number(pools):
    package = zipfile.ZipFile(io.BytesIO(qti_package(TITLE, pools)))
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    quiz, settings = (
        ElementTree.fromstring(package.read(f.get("href"))) for f in manifest.iterfind(".//{*}file")
    )
    assert settings.findtext("{*}title") == TITLE
    groups = quiz.findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == [len(pool.items) for pool in pools]
    for element, item in zip(quiz.iterfind(".//{*}item"), items(pools), strict=True):
        part = item.part
        feedback = {
            fb.get("ident"): fb.findtext(".//{*}mattext") for fb in element.iterfind("{*}itemfeedback")
        }
        assert {link.get("linkrefid") for link in element.iterfind(".//{*}displayfeedback")} == set(feedback)
        scoring = element.findall(".//{*}respcondition[{*}setvar]")
        if item.options:
            shown = {
                o.get("ident"): o.findtext(".//{*}mattext") for o in element.iterfind(".//{*}response_label")
            }
            right = {shown[condition.findtext(".//{*}varequal")] for condition in scoring}
            assert right == {f"<p>{part.show(value)}</p>" for value in (part.answer, *part.also_right)}
            continue
        assert len(scoring) == len(element.findall(".//{*}varequal")) == 1
        low, high = (Decimal(element.findtext(f".//{{*}}{bound}")) for bound in ("vargte", "varlte"))
        assert low <= as_typed(part, part.answer) <= high
        assert float(high - low) == pytest.approx(2 * part.tolerance, abs=1e-9)
        for mistake in part.mistakes:
            assert mistake.explanation in html.unescape(feedback["general_incorrect_fb"])


def test_a_pool_asks_for_one_part_throughout(pools):
    assert all(len({item.part.name for item in pool.items}) == 1 for pool in pools)


def test_each_paper_has_a_key_whose_letters_are_the_right_choices(tmp_path):
    run("export", "paper", "--out", tmp_path / "quiz.html", "--families", FAMILIES, "--versions", 3)
    papers, keys = ((tmp_path / name).read_text("utf-8") for name in ("quiz.html", "quiz-key.html"))
    assert re.findall(r"SRM-[\w-]+", papers) == re.findall(r"SRM-[\w-]+", keys)
    choices = re.findall(r'<ul class="choices">(.*?)</ul>', papers, re.DOTALL)
    right = re.findall(r"<b>(\([A-E]\))</b>&nbsp;(.*?) </td>", keys)
    assert len(choices) == 9
    for listed, (letter, text) in zip(choices, right, strict=True):
        assert listed.count("<li>") == 5
        assert f"<li>{letter} {text}</li>" in listed
    assert 'class="solution"' not in papers


def test_a_written_paper_has_a_line_for_each_part(tmp_path):
    run("export", "paper", "--out", tmp_path / "quiz.html", "--families", FAMILIES, "--written")
    assert (tmp_path / "quiz.html").read_text("utf-8").count('class="working"') == 4 * 9


@pytest.mark.parametrize(("kind", "name"), [("moodle", "a.xml"), ("qti", "a.zip"), ("paper", "a.html")])
def test_an_export_is_never_overwritten(tmp_path, kind, name):
    run("export", kind, "--out", tmp_path / name, "--variants", 2)
    before = (tmp_path / name).read_bytes()
    assert "there already" in refusal("export", kind, "--out", tmp_path / name)
    assert (tmp_path / name).read_bytes() == before
    assert "must end in" in refusal("export", kind, "--out", tmp_path / "a.pdf")


def test_exports_cannot_be_drawn_again_and_hold_no_seed():
    first, second = (draw_versions(FAMILIES.split(","), 3) for _ in range(2))
    assert [p.statement for version in first for p in version] != [p.statement for v in second for p in v]
    exported = moodle_xml(TITLE, make_pools(first, five_choice=False)).decode()
    assert not any(problem.id.partition("/")[2] in exported for version in first for problem in version)
