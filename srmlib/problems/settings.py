"""The settings in which a question can be asked. Their words are in settings.toml."""

import tomllib
from dataclasses import dataclass
from importlib.resources import files


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One setting's words. Templates know it as `s`."""

    #: Two opening sentences: what the model estimates, and what happens to a flagged case.
    model: str
    action: str
    case: str
    a_case: str
    cases: str
    event: str
    positives: str
    negatives: str
    are_positive: str
    are_negative: str
    #: The end of "this case ...", indexed by the outcome, 0 or 1.
    was: list[str]
    #: A sentence showing that a case's outcome is still to come.
    pending: str
    false_alarm: str
    miss: str
    #: Whether the cost of a miss is stated first, so that order is no guide to which cost is which.
    miss_first: bool
    #: Whether a false alarm that cost more than a miss would be absurd here.
    miss_always_dearer: bool
    #: Other words accepted for each decision.
    flag_words: list[str]
    pass_words: list[str]
    #: Predictors, each a name and its meaning: one raises the risk, one lowers it, one is 0 or 1.
    rising: list[str]
    falling: list[str]
    indicator: list[str]


SETTINGS = {
    name: Setting(**words)
    for name, words in tomllib.loads((files(__package__) / "settings.toml").read_text("utf-8")).items()
}
