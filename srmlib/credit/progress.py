"""A progress bar for the fits that take a few seconds."""

import sys
from collections.abc import Collection, Iterable
from typing import TypeVar

from tqdm import tqdm

Step = TypeVar("Step")


def with_progress(steps: Collection[Step], label: str) -> Iterable[Step]:
    """Show a bar while `steps` are used up.

    It is text with no clock, so a saved notebook holds no dead widget and is the same on every run.
    """
    return tqdm(steps, desc=label, bar_format="{desc} |{bar:30}| {n}/{total}", file=sys.stdout)
