"""The credit-scoring study of lessons 8 and 9.

`models` and `splits` need scikit-learn, which is slow to load, so they are imported only by name.
"""

from srmlib.credit.lending import GRID, loan_costs, profit
from srmlib.credit.printing import printed, side_by_side
from srmlib.credit.study import curves, league_table

__all__ = ["GRID", "curves", "league_table", "loan_costs", "printed", "profit", "side_by_side"]
