"""Neither tests nor nbval may save progress, even in a clone that is someone's course folder."""

import os

os.environ["SRMLIB_PROGRESS"] = "off"
