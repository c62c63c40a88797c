"""The lessons' explorers. Make one the last line of a cell to show it."""

from srmlib.views.explorers.cost_lines import cost_lines
from srmlib.views.explorers.decision_rule import decision_rule
from srmlib.views.explorers.gain_and_lift import gain_and_lift
from srmlib.views.explorers.loan_profit import loan_profit
from srmlib.views.explorers.miscalibration import miscalibration
from srmlib.views.explorers.outcomes import outcomes
from srmlib.views.explorers.population import population
from srmlib.views.explorers.rare_events import rare_events
from srmlib.views.explorers.sample_size import sample_size

__all__ = [
    "cost_lines",
    "decision_rule",
    "gain_and_lift",
    "loan_profit",
    "miscalibration",
    "outcomes",
    "population",
    "rare_events",
    "sample_size",
]
