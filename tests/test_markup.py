import pytest

from srmlib.markup import to_html


@pytest.mark.parametrize(
    "markdown",
    [
        "<img src=x>",
        r"$\text{<img src=x>}$",
        r"$\text{&lt;img src=x&gt;}$",
        r"$$\href{javascript:x}{y}$$",
        r"$\style{position:fixed}{y}$",
        "[a link](data:image/svg+xml;base64,PHN2Zy8+)",
    ],
)
def test_an_authors_text_stays_text(markdown):
    html = to_html(markdown)
    assert "<img" not in html and "href=" not in html and "style=" not in html


def test_signs_in_a_formula_are_escaped_once():
    assert "<mo>&lt;</mo>" in to_html("$p < t$") and "<mo>×</mo>" in to_html(r"$a \times b$")
