"""The situations in which a question can be asked. They are in questions/_shared/settings.toml."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Setting:
    """One setting's words, and the figures that are believable in it. Templates know it as `s`."""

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
    #: Other words accepted for each decision.
    flag_words: list[str]
    pass_words: list[str]
    #: Predictors, each a name and its meaning: one raises the risk, one lowers it, one is 0 or 1.
    rising: list[str]
    falling: list[str]
    indicator: list[str]
    #: The least and the most that can be believed.
    fp_range: list[float]
    fn_range: list[float]
    prevalence_range: list[float]
    #: Which error can be the costlier: "miss", "false alarm" or "either".
    costlier: str

    def allows(
        self, fp: float | None = None, fn: float | None = None, prevalence: float | None = None
    ) -> bool:
        """Whether these costs of a false alarm and a miss, and this prevalence, are believable here."""
        if fp and fn and fp != fn and self.costlier not in ("either", "miss" if fn > fp else "false alarm"):
            return False
        figures = (fp, self.fp_range), (fn, self.fn_range), (prevalence, self.prevalence_range)
        return all(value is None or least <= value <= most for value, (least, most) in figures)
