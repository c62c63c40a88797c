"""However a student mangles an answer, it is read as meant or sent to review."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmlib.classroom.overrides import Overrides
from srmlib.classroom.scoring import score_sheet
from srmlib.classroom.sheet import make_sheet
from srmlib.classroom.typed import find_answers
from srmlib.problems.bank import BANK

SHEET = make_sheet(
    "Test", "test", [BANK.problem("cyu-1"), BANK.problem("cyu-4"), BANK.problem("cyu-3")], None
)
RIGHT = {"Q1a": "0.2", "Q1b": "negative", "Q2a": "0.8", "Q2b": "6/7", "Q2c": "8400", "Q2d": "84"}
RIGHT |= {"Q3a": "350", "Q3b": "600", "Q3c": "positive"}


def cells(**lines):
    """The notebook's cells, with every answer right except that the given lines are replaced whole."""
    return [
        "\n".join(lines.get(line[:3], line + RIGHT.get(line[:3], "")) for line in cell.source.split("\n"))
        for cell in SHEET.cells
    ]


def points(texts):
    questions = score_sheet(SHEET, find_answers(texts, SHEET), Overrides(), "")
    return {part.tag: part.points for question in questions for part in question.parts}


ALL_RIGHT = dict.fromkeys(RIGHT, 1)


@pytest.mark.parametrize(
    "line",
    [
        "Q1a Threshold:0.2",
        pytest.param("Q1a Threshold:" + " " * 2000 + "0.2", id="far along the line"),
        "  q1a   THRESHOLD  :   20 %  ",
        "**Q1a Threshold:** **0.20**",
        "**Q1a** *Threshold*: `1/5`",
        "- Q1a Threshold: __0.2__",
        "> ### Q1a Threshold: 0,2",
        "# Q1a Threshold: 0.2",
        "| Q1a | Threshold | 0.2 |",
        "Q1a Threshold = .2",
        "Q1a Threshold 0.2",
        "Q1a Threshold 0.2:",
        "Q1a Treshold: 0.2",
        "Q1a: 0.2",
        "1a) 0.2",
        "1(a) 0.2",
        "Question 1 (a): 0.2",
        "Q1a Threshold:\n0.2",
        "Q1a Threshold: \r\n\r\n   **0.2**\r",
        "Q1a Threshold:<br><b>0.2</b>",
        "Q1a\u00a0Threshold：\u200b０.２&nbsp;",
        "Q1a Threshold: $0.2$",
        r"Q1a Threshold: $$\frac{400}{2{,}000}$$",
        r"Q1a Threshold: \(20\%\)",
        "Q1a Threshold: $400/$2,000",
        r"Q1a Threshold: \$400/\$2,000",
        "Q1a Threshold: 0.2\nQ1a Threshold: 20%\nQ1a Threshold: ",
        "Q1a Threshold: ...\n0.2",
    ],
)
def test_a_mangled_line_is_read(line):
    assert points(cells(Q1a=line)) == ALL_RIGHT


@pytest.mark.parametrize("answer", ["$8,400", r"\$8,400", r"$\$8{,}400$", "$8400$", "8 400 dollars"])
def test_money_is_read_however_its_dollar_signs_are_escaped(answer):
    assert points(cells(Q2c=f"Q2c Total loss: {answer}")) == ALL_RIGHT


def test_lines_that_an_editor_joined_or_commented_out_are_read():
    assert points(cells(Q1a="Q1a Threshold: 0.2 Q1b Decision: negative", Q1b="")) == ALL_RIGHT
    commented = ["# " + text.replace("\n", "\n# ") for text in cells(Q1a="Q1a Threshold:")]
    assert points(commented) == ALL_RIGHT | {"Q1a": 0}


@pytest.mark.parametrize(
    "line",
    [
        "",
        "Threshold: 0.2",
        "0.2 Q1a Threshold:",
        "0.2\nQ1a Threshold:",
        "Q1a Thre0.2shold:",
        "Q1a Threshold - 0.2",
        "Q1a Threshold:\n- 0.2",
        "Q1a Threshold: 400/(400+1600)",
        "Q1a Threshold: ~~0.8~~ 0.2",
        "Q1a Threshold: 2**3",
        "Q1a Threshold: 0.8\nno wait, 0.2",
        "Q1a Threshold: 0.8\n0.2",
        "Q1a Threshold: 0.2\nQ1a Threshold: 0.8",
        "Q1a Threshold: __import__('os').getcwd()",
        pytest.param("Q1a Threshold: 0.2" + "0" * 5000, id="very long"),
    ],
)
def test_what_could_be_misread_is_left_for_review(line):
    assert points(cells(Q1a=line)) == ALL_RIGHT | {"Q1a": None}


@pytest.mark.parametrize(
    ("position", "text", "expected"),
    [
        (2, "The threshold is 0.2", None),
        (3, "![working](attachment:photo.png)", None),
        (99, "0.2", None),
        (5, "Back to question 1: it is 0.2", None),
        (5, "24 / 30 = 0.8", 0),
        (3, "", 0),
    ],
)
def test_a_blank_is_zero_only_if_its_answer_cannot_be_somewhere_else(position, text, expected):
    texts = cells(Q1a="Q1a Threshold: ")
    texts.insert(position, text)
    assert points(texts) == ALL_RIGHT | {"Q1a": expected}


def test_working_in_a_new_cell_does_not_disturb_answers():
    assert points([*cells(), "400 / (400 + 1600)\n0.25", "As in Q1a, flag when p >= t"]) == ALL_RIGHT


def test_an_error_carried_forward_earns_its_point():
    slipped = cells(Q2c="Q2c Total loss: 9000", Q2d="Q2d Average loss: 90")
    assert points(slipped) == ALL_RIGHT | {"Q2c": 0}


@given(st.permutations(cells() * 2))
def test_the_order_of_cells_never_matters(shuffled):
    assert points(shuffled) == ALL_RIGHT


@given(st.sampled_from(range(2, 8, 2)), st.data())
def test_an_answer_typed_anywhere_in_its_box_is_never_a_silent_zero(box, data):
    tag = f"Q{box // 2}a"
    texts = cells(**{tag: f"{tag} {SHEET.problems[box // 2 - 1].parts[0].label}: "})
    at = data.draw(st.integers(0, len(texts[box])))
    texts[box] = texts[box][:at] + RIGHT[tag] + texts[box][at:]
    found = points(texts)
    assert found[tag] == 1 or None in found.values() or list(found.values()).count(0) > 1  # or spoilt another
