"""What an analysis found. Displaying it needs heavier libraries, which are imported only then."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from srmlib.analysis.calibration import CalibrationCheck
from srmlib.analysis.cases import Cases
from srmlib.analysis.uncertainty import Estimate
from srmlib.core.bootstrap import Interval
from srmlib.core.confusion import Confusion

if TYPE_CHECKING:
    from srmlib.analysis.wording import Passage
    from srmlib.views.explorer import Explorer
    from srmlib.views.picture import Picture

Reason = Literal[
    "calibrated",
    "too_few_to_tune",
    "clearly_cheaper",
    "miscalibrated",
    "cheapest_despite_calibration",
    "not_probabilities",
]


@dataclass(frozen=True)
class Rule:
    """One way to decide, and how it did."""

    #: nobody, everyone, half (0.5), cost (t*), capped (t* under a cap), best (in-sample) or tuned.
    key: str
    #: inf flags nobody and -inf everyone. None if the rule is not one cut on the score.
    threshold: float | None
    #: The total loss, the number flagged and the share of positives flagged, at any target prevalence.
    loss: Estimate
    flagged: float
    sensitivity: float
    within_cap: bool
    #: Plain counts of rows. None for the tuned rule, which is an average over several splits.
    table: Confusion | None


@dataclass(frozen=True)
class Choice:
    """The rule recommended, the cheaper of flagging nobody and everyone, and why."""

    rule: Rule
    baseline: Rule
    reason: Reason


@dataclass(frozen=True)
class Source:
    """The file that the cases came from, and the names that it uses."""

    name: str
    outcome: str
    score: str
    positive: str
    #: How each cost that comes from a column was given, such as "-0.3*amount".
    cost_columns: dict[str, str]
    path: Path | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """The answer to "which threshold, and how sure?". In a notebook it shows as the summary."""

    cases: Cases
    rules: dict[str, Rule]
    choice: Choice
    #: None if the scores are not probabilities.
    calibration: CalibrationCheck | None
    auc: Estimate
    average_precision: float
    best_threshold_range: Interval
    prevalence: float | None = None
    currency: str = ""
    source: Source | None = None

    @property
    def rows(self) -> int:
        """The number of cases."""
        return len(self.cases)

    @property
    def positives(self) -> int:
        """The number of positive cases."""
        return int(self.cases.events.sum())

    @property
    def cost_threshold(self) -> float | None:
        """t* as a cut on these scores; None if it varies by case or the scores are not probabilities."""
        return self.rules["cost"].threshold if "cost" in self.rules else None

    @property
    def best_threshold(self) -> float:
        """The cut that lost least on these cases, within any cap; inf if that is to flag nobody."""
        return cast(float, self.rules["best"].threshold)

    @property
    def best_loss(self) -> float:
        """The total loss at `best_threshold`. It is optimistic, because these cases chose the cut."""
        return self.rules["best"].loss.value

    @property
    def roc_auc(self) -> float:
        """The area under the ROC curve."""
        return self.auc.value

    def to_dict(self) -> dict[str, Any]:
        """Everything, as values that standard JSON can hold."""
        from srmlib.analysis.export import as_dict

        return as_dict(self)

    def losses(self) -> "Passage":
        """The table of rules and their losses."""
        from srmlib.analysis.wording import passage

        return passage(self, "losses")

    def recommendation(self) -> "Passage":
        """What to do, why, what it is worth and how sure that is, in plain words."""
        from srmlib.analysis.wording import passage

        return passage(self, "recommendation")

    def plot_calibration(self) -> "Picture":
        """The reliability diagram, with the verdict of the calibration check."""
        from srmlib.analysis.pictures import calibration

        return calibration(self)

    def plot_uncertainty(self) -> "Picture":
        """Each rule's loss with its interval, and where the best threshold lands in resamples."""
        from srmlib.analysis.pictures import uncertainty

        return uncertainty(self)

    def explore(self) -> "Explorer":
        """Drag a threshold across these cases."""
        from srmlib.analysis.pictures import explorer

        return explorer(self)

    def save_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page. It replaces an earlier report, but no other file."""
        from srmlib.analysis.report import save_report

        save_report(self, Path(path))

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()

    def _summary(self) -> "Passage":
        from srmlib.analysis.wording import passage

        return passage(self, "summary")
