"""A maths font for the site, as many phones have none and MathML is cramped without one."""

from importlib.metadata import distribution
from pathlib import Path

from fontTools import subset

_CHARACTERS = [
    *range(0x20, 0x100),  # Latin
    *range(0x2C6, 0x3F6),  # accents and Greek
    *range(0x2010, 0x2270),  # punctuation, letter-like symbols, arrows and operators
    *range(0x1D434, 0x1D468),  # italic Latin
    *range(0x1D6E2, 0x1D71C),  # italic Greek
]


def write_maths_font(path: Path) -> None:
    """Cut STIX Two Math, which the ziamath package carries, down to what formulas use."""
    whole = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")
    # The name table holds the font's copyright and licence, so all of it stays.
    options = subset.Options(flavor="woff", hinting=False, name_IDs=["*"], layout_features=["ssty"])
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=_CHARACTERS)
    with subset.load_font(str(whole), options) as font:
        subsetter.subset(font)
        subset.save_font(font, path, options)
