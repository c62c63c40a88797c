"""The course as a static site. `python -m website` builds it; docs/site.md says how it works."""

from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
