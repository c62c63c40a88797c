"""An analysis, with the ways to show and save it."""

from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from srmlib import saving
from srmlib.analysis import outputs
from srmlib.analysis.findings import Findings
from srmlib.analysis.json_form import as_dict
from srmlib.analysis.wording import Passage
from srmlib.core.costs import Costs
from srmlib.core.inputs import Flags

if TYPE_CHECKING:
    from srmlib.views.explorer import Explorer
    from srmlib.views.picture import Picture


class Analysis(Findings):
    """The answer to "which threshold, and how sure?". In a notebook it shows as the summary."""

    def to_dict(self) -> dict[str, Any]:
        """Everything, as values that standard JSON can hold."""
        return as_dict(self)

    def recommendation(self) -> Passage:
        """What to do, why, what it is worth and how sure that is, in plain words."""
        return Passage(self, "recommendation")

    def losses(self) -> Passage:
        """The table of rules and their losses."""
        return Passage(self, "losses")

    def comparison(self) -> Passage:
        """The models side by side, if several scores were given."""
        return Passage(self, "comparison")

    def plot_calibration(self) -> "Picture":
        """The reliability diagram, with the verdict of the calibration check."""
        return _pictures().calibration(self)

    def plot_uncertainty(self) -> "Picture":
        """What each rule costs beyond the advice, and where the best threshold lands in resamples."""
        return _pictures().uncertainty(self)

    def plot_cost_ratio(self) -> "Picture":
        """How the advice moves if the cost ratio is wrong, and what keeping to it would lose."""
        return _pictures().cost_ratio(self)

    def explore(self) -> "Explorer":
        """Drag a threshold across these cases."""
        return _pictures().explorer(self)

    def decide(self, score: ArrayLike, costs: Costs | None = None) -> Flags:
        """True for each new case that the advice flags. Give its `costs` if they differ from case to case."""
        return np.asarray(self.apply(score, costs)[0])

    def save_decisions(
        self, path: str | PathLike[str], apply_to: str | PathLike[str] | None = None
    ) -> tuple[int, int]:
        """Write these rows, or those of `apply_to`, with decisions. Gives the rows flagged and in all."""
        new = None if apply_to is None else Path(apply_to)
        outputs.check_destination(Path(path), "file of decisions", self.source and self.source.content, new)
        content, flagged, rows = outputs.decisions_csv(self, new)
        saving.replace(Path(path), content)
        return flagged, rows

    def save_report(self, path: str | PathLike[str]) -> None:
        """Write one self-contained HTML page. It replaces an earlier report, but no other file."""
        outputs.check_destination(Path(path), "report", self.source and self.source.content)
        saving.replace(Path(path), outputs.report_page(self))

    def __repr__(self) -> str:
        return repr(Passage(self, "summary"))

    def _repr_html_(self) -> str:
        return Passage(self, "summary")._repr_html_()


def _pictures() -> ModuleType:
    from srmlib.analysis import pictures  # matplotlib is slow to import

    return pictures
