"""The refusals that a command or a form may want to put in its own words."""

from collections.abc import Sequence

from srmlib.core.inputs import InputError
from srmlib.tables.naming import Wanted, alternatives, listed, quoted


class UnsettledError(InputError):
    """The file leaves open what `setting` would say. A command or a form adds its own name for that."""

    def __init__(self, cause: str, setting: str, fix: str = "") -> None:
        super().__init__(f"{cause} {fix or f'Say which with {setting}=.'}")
        self.cause, self.setting = cause, setting


class NoRowsError(InputError):
    """The file has its header and nothing more."""


class MissingColumnError(InputError):
    def __init__(self, source: str, missing: Sequence[Wanted], header: Sequence[str]) -> None:
        absent = " and no column called ".join(" or ".join(map(quoted, alternatives(m))) for m in missing)
        found = listed([heading for heading in header if heading])
        super().__init__(f"{source} has no column called {absent}. Its columns are {found}.")
