"""Let formulas wrap on a narrow screen. Browsers never break a <math>, so each becomes several."""

import re
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import Element, fromstring

#: Where a line may break, best first. A wide space between formulas is better than any of these.
_BREAK_BEFORE = ("=≈≠<>≤≥⇒⟹⟺", "+−", "×·⋅")
_GAP = re.compile(r"[1-9]\d*(\.\d+)?em")


def with_line_breaks(html: str) -> str:
    """The HTML, with each formula in nested boxes, of which the outer ones part first."""
    return re.sub(r"<math\b.*?</math>", lambda found: _formula(found[0]), html, flags=re.DOTALL)


@lru_cache(maxsize=1024)
def _formula(mathml: str) -> str:
    # A dollar sign comes in a <span>, which hides it from MathJax; the site has none.
    math = fromstring(re.sub(r' xmlns="[^"]*"|</?span>', "", mathml))
    displayed = math.get("display") == "block"
    while len(math) == 1 and math[0].tag == "mrow":
        math = math[0]
    formulas: list[list[Element]] = [[]]
    for term in math:
        if term.tag == "mspace" and _GAP.fullmatch(term.get("width", "")) and displayed:
            formulas.append([])
        else:
            formulas[-1].append(term)
    boxes = "".join(_box(terms, _BREAK_BEFORE, displayed) for terms in formulas if terms)
    return f'<span class="srm-formula{" srm-displayed" if displayed else ""}">{boxes}</span>'


def _box(terms: list[Element], levels: tuple[str, ...], displayed: bool) -> str:
    if not levels:
        style = ' displaystyle="true"' if displayed else ""
        return f"<math{style}><mrow>{''.join(map(_text, terms))}</mrow></math>"
    boxes = [_box(piece, levels[1:], displayed) for piece in _split(terms, levels[0])]
    return f"<span>{'<wbr>'.join(boxes)}</span>" if len(boxes) > 1 else boxes[0]


def _split(terms: list[Element], operators: str) -> list[list[Element]]:
    """Cut before each of the operators that joins two things outside any brackets."""
    pieces: list[list[Element]] = [[]]
    depth, after_operand = 0, False
    for term in terms:
        sign = (term.text or " ") if term.tag == "mo" else " "
        if sign in operators and after_operand and not depth:
            pieces.append([Element("mi")])  # with nothing before it, it would be spaced as a sign
        pieces[-1].append(term)
        text = "".join(term.itertext())
        depth += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
        after_operand = sign not in "".join(_BREAK_BEFORE) + ","
    return pieces


def _text(element: Element) -> str:
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in element.items())
    contents = escape(element.text or "") + "".join(map(_text, element))
    return f"<{element.tag}{attributes}>{contents}</{element.tag}>"
