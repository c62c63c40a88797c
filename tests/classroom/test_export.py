"""Read the exports back by the rules that the importers apply."""

import base64
import errno
import html
import io
import os
import re
import zipfile
from dataclasses import replace
from decimal import Decimal
from xml.etree import ElementTree

import pytest

from srmlib import saving
from srmlib.classroom.exporting import PosedPart, deal_quiz, moodle_xml, papers, qti_package
from srmlib.problems.bank import BANK
from srmlib.problems.figures import Figure
from srmlib.problems.five_choice import Option
from tests.classroom.school import FAMILIES, refusal, repeatable_seeds, run

TITLE = "Q&A <1> 50/50"
# The Cloze syntax, as question/type/multianswer/questiontype.php reads it.
FIELD = re.compile(r"\{1:(NUMERICAL|SHORTANSWER|MULTICHOICE_V):(.*?)(?<!\\)\}", re.DOTALL)
ALTERNATIVE = re.compile(r"(=|%0%)(.+?)(?<!\\)#(.*)", re.DOTALL)


def every_family(*, written):
    with repeatable_seeds():
        return deal_quiz(list(BANK.families.values()), 2, written=written)


@pytest.fixture(scope="module")
def written():
    return every_family(written=True)


@pytest.fixture(scope="module")
def five_choice():
    return every_family(written=False)


def moodle_questions(quiz, *, written):
    tree = ElementTree.fromstring(moodle_xml(TITLE, quiz, written=written))
    categories = [text.text for text in tree.findall("question/category/text")]
    assert len(set(categories)) == len(quiz)
    assert categories[0].startswith("$course$/top/Q&A <1> 50//50/Q1")
    questions = [question for question in tree if question.get("type") != "category"]
    return zip(questions, (parts for variants in quiz for parts in variants), strict=True)


def cloze_fields(question):
    """Each field's alternatives, as (right, answer, feedback) in the words that a student would see."""

    def shown(text):
        return html.unescape(html.unescape(text).replace("\\}", "}").replace("\\#", "#"))

    assert question.get("type") == "cloze"
    fields = (body.split("~") for _, body in FIELD.findall(question.findtext("questiontext/text")))
    found = ([ALTERNATIVE.fullmatch(text).groups() for text in field] for field in fields)
    return [[(sign == "=", shown(answer), shown(words)) for sign, answer, words in field] for field in found]


def moodle_marks(alternatives, typed):
    """Moodle takes a lone comma for the decimal point, and the first alternative that matches."""
    if ":" not in alternatives[0][1]:  # a short answer is compared as text
        return next(((right, words) for right, answer, words in alternatives if answer == typed), (False, ""))
    thousands = "." in typed or typed.count(",") > 1
    value = Decimal(typed.replace(",", "" if thousands else "."))
    for right, answer, feedback in alternatives:
        assert re.fullmatch(r"-?[\d.]+:[\d.]+", answer)
        centre, tolerance = map(Decimal, answer.split(":"))
        if abs(value - centre) <= tolerance:
            return right, feedback
    return False, ""


def lettered(posed):
    return [
        (it.right, f"({letter}) {it.text}") for letter, it in zip("ABCDEFGH", posed.options, strict=False)
    ]


def as_typed(part, value, comma=""):
    return part.show(value).replace("$", "").replace("−", "-").replace(",", comma)


def test_moodle_gets_one_cloze_question_for_each_variant_and_takes_thousands_with_a_comma(written):
    with_commas = 0
    for question, parts in moodle_questions(written, written=True):
        for alternatives, posed in zip(cloze_fields(question), parts, strict=True):
            part = posed.part
            if posed.options:
                assert [it[:2] for it in alternatives] == lettered(posed)
                assert any(right for right, *_ in alternatives)
                continue
            with_commas += abs(part.answer) >= 1000
            for comma in ("", ","):
                assert moodle_marks(alternatives, as_typed(part, part.answer, comma))[0]
                near = part.answer + part.tolerance + 2 * 10**-part.decimals
                assert not moodle_marks(alternatives, as_typed(part, near, comma))[0]
                for slip in posed.marks[1:]:
                    right, feedback = moodle_marks(alternatives, as_typed(part, slip.value, comma))
                    assert not right
                    assert feedback.startswith("Wrong. ")
    assert with_commas > 5


def test_a_total_with_a_comma_is_told_from_the_average_of_a_thousand_cases():
    problem = BANK.problem("cyu-4")
    total = problem.part("total_loss")
    part = replace(total, answer=316600, mistakes=(replace(total.mistakes[0], value=316.6),))
    [(question, _)] = moodle_questions([[[PosedPart(problem, part, [])]]], written=True)
    [alternatives] = cloze_fields(question)
    typed = ["316,600", "316600", "316,600.00", "316.6", "316.60", "317"]
    assert [moodle_marks(alternatives, text)[0] for text in typed] == [True] * 3 + [False] * 3


def test_cloze_syntax_in_a_teachers_words_stays_text():
    problem, words = BANK.problem("cyu-1"), "=a #1 {b} <c> & d"
    options = [Option(words, True, f"{words} ~ it's", []), Option("%50%", False, "", [])]
    quiz = [[[PosedPart(problem, problem.parts[1], options)]]]
    [(question, _)] = moodle_questions(quiz, written=True)
    assert cloze_fields(question) == [
        [(True, f"(A) {words}", f"Right. {words} ∼ it’s"), (False, "(B) %50%", "Wrong. ")]
    ]


def test_moodle_gets_five_choices_in_their_order(five_choice):
    for question, [posed] in moodle_questions(five_choice, written=False):
        answers = [
            (it.get("fraction") == "100", html.unescape(it.findtext("text")))
            for it in question.iter("answer")
        ]
        assert answers == [(option.right, f"<p>{option.text}</p>") for option in posed.options]
    assert all(len({parts[0].part.name for parts in variants}) == 1 for variants in five_choice)


def canvas_files(package):
    manifest = ElementTree.fromstring(package.read("imsmanifest.xml"))
    return [package.read(file.get("href")) for file in manifest.iterfind(".//{*}file")]


@pytest.mark.parametrize("form", ["written", "five_choice"])
def test_canvas_gets_a_group_for_each_part_and_no_condition_for_a_wrong_number(request, form):
    quiz = request.getfixturevalue(form)
    tree, settings = map(
        ElementTree.fromstring, canvas_files(zipfile.ZipFile(io.BytesIO(qti_package(TITLE, quiz))))[:2]
    )
    pools = [pool for variants in quiz for pool in zip(*variants, strict=True)]
    assert (settings.findtext("{*}title"), settings.findtext("{*}points_possible")) == (
        TITLE,
        str(len(pools)),
    )
    groups = tree.findall(".//{*}section/{*}section")
    assert [len(group.findall("{*}item")) for group in groups] == list(map(len, pools))
    for item, posed in zip(tree.iterfind(".//{*}item"), (it for pool in pools for it in pool), strict=True):
        part = posed.part
        feedback = {it.get("ident"): it.findtext(".//{*}mattext") for it in item.iterfind("{*}itemfeedback")}
        assert {link.get("linkrefid") for link in item.iterfind(".//{*}displayfeedback")} == set(feedback)
        scoring = item.findall(".//{*}respcondition[{*}setvar]")
        if posed.options:
            shown = {
                it.get("ident"): it.findtext(".//{*}mattext") for it in item.iterfind(".//{*}response_label")
            }
            right = {html.unescape(shown[condition.findtext(".//{*}varequal")]) for condition in scoring}
            assert right == {f"<p>{text}</p>" for is_right, text in lettered(posed) if is_right} != set()
            continue
        assert len(scoring) == len(item.findall(".//{*}varequal")) == 1
        low, high = (Decimal(item.findtext(f".//{{*}}{bound}")) for bound in ("vargte", "varlte"))
        assert low <= Decimal(as_typed(part, part.answer)) <= high
        assert float(high - low) == pytest.approx(2 * part.tolerance, abs=1e-9)
        for mistake in part.mistakes:
            assert mistake.explanation in html.unescape(feedback["general_incorrect_fb"])


def test_a_figure_goes_with_its_text_as_a_file_in_an_lms_and_inside_a_paper():
    figure = Figure('<svg xmlns="http://www.w3.org/2000/svg"/>', "A tree (two leaves) at $5.")
    problem = replace(BANK.problem("cyu-1"), statement=figure.markdown, solution=figure.markdown)
    quiz = [[[PosedPart(problem, problem.parts[0], [])]]]
    image = re.compile(r'<img [^>]*src="([^"]*)" alt="A tree \(two leaves\) at &#36;5\."')
    [(question, _)] = moodle_questions(quiz, written=True)
    for element in (question.find("questiontext"), question.find("generalfeedback")):
        file = element.find("file")
        assert '<img style="max-width: 100%" ' in element.findtext("text")
        assert image.search(element.findtext("text"))[1] == f"@@PLUGINFILE@@/{file.get('name')}"
        assert base64.b64decode(file.text).decode() == figure.svg
    package = zipfile.ZipFile(io.BytesIO(qti_package(TITLE, quiz)))
    items, _, svg = canvas_files(package)
    link = image.search(ElementTree.fromstring(items).findtext(".//{*}mattext"))[1]
    assert package.read(link.removeprefix("%24IMS-CC-FILEBASE%24/")) == svg == figure.svg.encode()
    assert image.search(papers(TITLE, quiz, 1, written=True)[0].decode())[1].startswith("data:image/svg+xml")


def test_each_paper_has_a_key_whose_letters_are_the_right_choices(five_choice):
    paper, key = (
        page.decode().partition("</style>")[2] for page in papers(TITLE, five_choice, 2, written=False)
    )
    assert re.findall(r"SRM-[\w-]+", paper) == re.findall(r"SRM-[\w-]+", key)
    choices = paper.split('<div class="srm-choice-list">')[1:]
    right = re.findall(r"<td><b>(\([A-E]\))</b>&nbsp;(.*?) <", key)
    posed = [variants[at % len(variants)][0] for at in range(2) for variants in five_choice]
    for listed, (letter, text), asked in zip(choices, right, posed, strict=True):
        assert f"<b>{letter}</b> {text}\n" in listed
        assert html.unescape(text) in [option.text for option in asked.options if option.right]
    assert not any(word in paper for word in ("srm-solution", "srm-right"))


def test_a_written_paper_has_a_line_for_each_part(tmp_path):
    run("export", "paper", "--out", tmp_path / "quiz.html", "--families", FAMILIES, "--written")
    assert (tmp_path / "quiz.html").read_text("utf-8").count('class="srm-working"') == 4 * 9


@pytest.mark.parametrize(("kind", "name"), [("moodle", "a.xml"), ("qti", "a.zip"), ("paper", "a.html")])
def test_an_export_is_private_and_never_overwritten(tmp_path, kind, name):
    run("export", kind, "--out", tmp_path / name, "--variants", 2, "--title", "Week\x0b1\x1b\udc80")
    before = (tmp_path / name).read_bytes()
    assert os.name == "nt" or (tmp_path / name).stat().st_mode & 0o077 == 0
    if kind != "paper":
        text = before if kind == "moodle" else canvas_files(zipfile.ZipFile(tmp_path / name))[1]
        assert "Week 1" in "".join(ElementTree.fromstring(text).itertext())
    assert "there already" in refusal("export", kind, "--out", tmp_path / name)
    assert (tmp_path / name).read_bytes() == before
    assert "must end in" in refusal("export", kind, "--out", tmp_path / "a.pdf")


def test_a_paper_that_could_not_be_saved_leaves_no_key_to_block_the_next_run(tmp_path, monkeypatch):
    line, create = ("export", "paper", "--questions", 1, "--out", tmp_path / "p.html"), saving.create

    def with_room_for_one_file(path, content, **options):
        if any(tmp_path.iterdir()):
            raise OSError(errno.ENOSPC, "No space left on device")
        create(path, content, **options)

    with monkeypatch.context() as patch:
        patch.setattr(saving, "create", with_room_for_one_file)
        assert "No space left" in refusal(*line)
    run(*line)


def test_a_title_with_nothing_to_print_gives_way_to_the_usual_one(tmp_path):
    run(
        "export", "moodle", "--questions", 1, "--variants", 1, "--title", "\x01 ", "--out", tmp_path / "m.xml"
    )
    assert "$course$/top/Classification thresholds/Q1" in (tmp_path / "m.xml").read_text("utf-8")


def test_exports_hold_no_seed(written):
    exported = moodle_xml(TITLE, written, written=True).decode()
    assert not any(
        parts[0].problem.id.partition("/")[2] in exported for variants in written for parts in variants
    )
