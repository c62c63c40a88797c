"""The credit-scoring study of lessons 8 and 9.

`models` and `splits` need scikit-learn, which is slow to load, so they are imported only by name.
"""

from srmlib.credit.league import curves, league_table
from srmlib.credit.lending import GRID, loan_costs, profit
from srmlib.credit.printing import printed, side_by_side

__all__ = ["GRID", "curves", "league_table", "loan_costs", "printed", "profit", "side_by_side"]
