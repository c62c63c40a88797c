"""The refusals that a command or a form may want to put in its own words."""

from collections.abc import Sequence

from srmlib.core.inputs import InputError
from srmlib.tables.naming import Wanted, alternatives, listed, quoted


class TableError(InputError):
    """`cause` names no option, so that a caller can add its own way to mend it."""

    def __init__(self, cause: str, fix: str = "") -> None:
        super().__init__(f"{cause} {fix}".strip())
        self.cause = cause


class NoRowsError(TableError):
    """The file has its header and nothing more."""


class AmbiguousNumberError(TableError):
    """Nothing shows which mark is the decimal one."""


class MissingColumnError(TableError):
    def __init__(self, source: str, missing: Sequence[Wanted], header: Sequence[str]) -> None:
        absent = " and no column called ".join(" or ".join(map(quoted, alternatives(m))) for m in missing)
        found = listed([heading for heading in header if heading])
        super().__init__(f"{source} has no column called {absent}. Its columns are {found}.")


class SeveralSheetsError(TableError):
    """More than one worksheet could be meant."""


class UnnamedPositiveError(TableError):
    """The labels do not say which is the event."""
