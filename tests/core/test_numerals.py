import math
import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srmlib import InputError
from srmlib.core import formatting
from srmlib.core.calculator import ARITHMETIC, calculate
from srmlib.core.numerals import read_numeral, tidy


@pytest.mark.parametrize(
    ("text", "value", "places", "unit"),
    [
        ("2,700", 2700, 0, ""),
        ("$2000", 2000, 0, "$"),
        ("€8400", 8400, 0, "€"),
        ("USD 214.9", "214.9", 1, "usd"),
        ("1.200,50 €", "1200.5", 2, "€"),
        ("1'200.5", "1200.5", 1, ""),
        ("1\u202f200,5", "1200.5", 1, ""),
        ("1,20,000", 120000, 0, ""),
        ("1.000.000", 10**6, 0, ""),
        ("0,150", "0.15", 3, ""),
        ("32.3%", "0.323", 3, "%"),
        ("85,714 %", "0.85714", 5, "%"),
        ("0.142 857 143", "0.142857143", 9, ""),
        ("−$12.50", "-12.5", 2, "$"),
        ("€-6150", -6150, 0, "€"),
        ("$ (75.00)", -75, 2, "$"),
        ("-6.15k", -6150, 0, ""),
        ("1.2 million", 1200000, 0, ""),
        ("1E-3", "0.001", 3, ""),
        ("８４００", 8400, 0, ""),
        ("\u202a0.25\u202c", "0.25", 2, ""),
        ("1½", "3/2", None, ""),
        ("1 1/2", "3/2", None, ""),
        ("12½%", "1/8", None, "%"),
    ],
)
def test_a_written_number(text, value, places, unit):
    numeral = read_numeral(text)
    assert (numeral.value, numeral.places, numeral.unit) == (Fraction(value), places, unit)


@pytest.mark.parametrize(
    "text",
    ["", "-", "1.2.3", "12,34,5", "--5", "(-5)", "(5", "$5%", "10²", "1/4", "2027-01-02", "1e999", "nan"],
)
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(InputError):
        read_numeral(text)


@pytest.mark.parametrize(
    ("text", "with_point", "with_comma"),
    [
        ("1,200", 1200, 1.2),
        ("1.000", 1, 1000),
        ("0.5", 0.5, 0.5),
        ("1,5", 1.5, 1.5),
        ("1,200.5", 1200.5, 1200.5),
    ],
)
def test_the_decimal_mark_settles_only_what_is_ambiguous(text, with_point, with_comma):
    assert [float(read_numeral(text, mark).value) for mark in ".,"] == [with_point, with_comma]


@given(st.integers(-(10**11), 10**11))
def test_whatever_the_course_prints_is_read_back(cents):
    for text in (formatting.money(cents / 100), formatting.fixed(cents / 100)):
        assert calculate(text).value == Fraction(cents, 100)
    assert calculate(formatting.percent(cents % 10**4 / 10**4)).value == Fraction(cents % 10**4, 10**4)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("100/(100+600)", 1 / 7),
        ("1,000 × 0.68", 680),
        ("$600/$2,400", 0.25),
        ("200(0.9)(0.1) + 1,000(0.1)(0.2)", 38),
        ("(1-0.32) 1000", 680),
        ("(2) - 3", -1),
        ("1/(1+exp(1.5))", 1 / (1 + math.exp(1.5))),
        ("1/(1 + e^−1.5)", 1 / (1 + math.exp(-1.5))),
        ("ln(0.25/0.75)", math.log(1 / 3)),
        ("10²", 100),
        ("-2^2", -4),
        ("1/½", 2),
    ],
)
def test_a_calculation(text, value):
    result = calculate(text)
    assert float(result.value) == pytest.approx(value, rel=1e-14) and result.places is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("6/0", "divides by zero"),
        ("9**9**9", "too large"),
        ("9" * 120 + "e99/1e-99", "too large"),
        ("ln(0)", "logarithm"),
        ("1+" * 101, "200 characters"),
        ("1,250+" * 33 + "?", "Type one number"),
        ("(1)-" * 49 + "?", "Type one number"),
        ("(1+2", "Type one number"),
        ("1 2", "Type one number"),
        ("abs(1)", "Type one number"),
    ],
    ids=lambda text: text[:12],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        calculate(text)


PIECES = [*"12()+-*/^xe$%., ", "0", "250", "**", "ln(", "k", "½"]


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=7).map("".join), min_size=30, max_size=30))
def test_the_pattern_tells_a_page_what_can_be_calculated(texts):
    for text in texts:
        try:
            calculate(text)
            well_formed = True
        except InputError as error:
            well_formed = "Type one number" not in str(error)
        assert well_formed == bool(re.fullmatch(ARITHMETIC, tidy(text), re.ASCII))
