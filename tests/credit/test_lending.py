import numpy as np
import pandas as pd
import pytest

from srmlib import Costs, InputError, credit


@pytest.mark.parametrize("container", [list, tuple, np.array, pd.Series])
def test_amounts_come_in_any_container(container):
    assert credit.loan_costs(container([1000, 2000])) == Costs(fp=0, fn=[1000, 2000], tn=[-300, -600])


def test_an_amount_that_is_no_number_is_named():
    with pytest.raises(InputError, match="amount must be numeric"):
        credit.loan_costs(["a lot", "a little"])
