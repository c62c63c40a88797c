"""A form that analyzes a learner's own file, with no Python to write."""

import base64
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets

from srmlib.analysis.files import analyze_file, read_number
from srmlib.analysis.picker import FilePicker, Transfer
from srmlib.analysis.report import report_html
from srmlib.analysis.result import Analysis
from srmlib.analysis.wording import Wording
from srmlib.core.bootstrap import Progress
from srmlib.core.inputs import InputError
from srmlib.tables.errors import AmbiguousNumberError, UnnamedPositiveError
from srmlib.tables.naming import quoted
from srmlib.tables.table import read_table, sheet_titles
from srmlib.views.explorer import Explorer
from srmlib.views.widget import Bundle, CourseWidget

_STILL = "A form for your own file of scores. Run this cell (Shift+Enter) to use it."
_LOOK = {"style": {"description_width": "14.5em"}, "layout": {"width": "34em", "max_width": "98%"}}
_COSTS = {
    "fp": "Cost of a false alarm",
    "fn": "Cost of a miss",
    "tp": "Cost of flagging a positive",
    "tn": "Cost of passing a negative",
}
_PREVIEW_ROWS = 1000


class UploadForm(CourseWidget):
    """Choose a file, its columns and the costs. `result` holds the analysis on show, if there is one."""

    def __init__(self) -> None:
        self.result: Analysis | None = None
        self._name, self._content = "", b""
        self._loading = False
        self.fields = _fields()
        self.picker = FilePicker()
        self.button = ipywidgets.Button(description="Analyze", button_style="primary")
        self._bar = ipywidgets.FloatProgress(max=1, style={"description_width": "initial"})
        self._bar.layout = {"display": "none", "width": "29em", "max_width": "98%"}
        self._answer = ipywidgets.VBox()
        fields = list(self.fields.values())
        more = ipywidgets.Accordion([ipywidgets.VBox(fields[6:])], titles=["More options"])
        super().__init__([self.picker, *fields[:6], more, self.button, self._bar])
        self.children += (self._answer,)  # below the place for errors
        self.layout.max_width = "920px"
        self._offer("sheet", [])

        self.picker.on_msg(self.guarded(Transfer(self._uploading, self.load).receive))
        self.button.on_click(self.guarded(lambda _: self.run()))
        for field in fields:
            field.observe(self._on_change, "value")

    def still(self) -> Bundle:
        """A line of text: a picture of an empty form would say no more."""
        return {"text/plain": _STILL, "text/markdown": f"*{_STILL}*"}, {}

    def load(self, name: str, content: bytes) -> None:
        """Take a file, and offer its columns. Choices that still fit it are kept."""
        self._clear()
        self._name, self._content = name, content
        with self._busy("Reading", None):
            titles = sheet_titles(content, name)
            self._offer("sheet", titles if len(titles) > 1 else [])
            self._offer_columns()

    def run(self) -> None:
        """Analyze the file as the form says, and show the answer."""
        self._clear()
        if not self._name:
            raise InputError("Choose a file first.")
        given = {key: field.value for key, field in self.fields.items()}
        for key in ("outcome", "score", "fp", "fn"):
            if not (given[key] or "").strip():
                raise InputError(f"Fill in “{self.fields[key].description}”.")
        given |= {key: given[key].strip() or 0 for key in ("tp", "tn")}
        given |= {key: self._number(key) for key in ("capacity", "prevalence")}
        with self._busy("Analyzing", None):
            try:
                result = analyze_file(self._content, name=self._name, progress=self._busy, **given)
            except UnnamedPositiveError as error:
                raise InputError(f"{error.cause} Choose the “Outcome to catch”.") from None
            except AmbiguousNumberError as error:
                raise InputError(f"{error.cause} Set “Decimal mark” under “More options”.") from None
            report = base64.b64encode(report_html(result).encode(errors="replace")).decode()
            link = Wording(result).render("download.html", report=report)
            self._answer.children = [ipywidgets.HTML(link + result._repr_html_()), result.explore()]
        self.result = result

    def _on_change(self, change: Any) -> None:
        self._clear()  # an answer must never sit under settings that did not produce it
        if self._loading:
            return
        if change.owner is self.fields["sheet"]:
            self.guarded(self._offer_columns)()
        elif change.owner is self.fields["outcome"]:
            self.guarded(self._offer_labels)()

    def _offer_columns(self) -> None:
        header: list[str] = []
        try:
            header = self._read(first_rows=_PREVIEW_ROWS).header
        finally:
            for key in ("outcome", "score", *_COSTS):
                self._offer(key, header)
        self._offer_labels()

    def _offer_labels(self) -> None:
        outcome, labels = self.fields["outcome"].value, []
        try:
            if outcome is not None and self._name:
                with self._busy("Reading", None):
                    table = self._read([outcome])
                    found = table.labels(outcome)
                    table.outcomes(outcome, found[0])  # refuses a column that does not have two labels
                    labels = found
        finally:
            self._offer("positive", labels)

    def _offer(self, key: str, options: list[str]) -> None:
        field, self._loading = self.fields[key], True
        chosen = field.value
        field.options = list(dict.fromkeys(options))
        if key not in _COSTS:
            field.value = chosen if chosen in options else None
        if key == "sheet":
            field.layout.display = None if options else "none"
        self._loading = False

    def _read(self, *wanted: Any, **options: Any) -> Any:
        return read_table(
            self._content, *wanted, name=self._name, sheet=self.fields["sheet"].value, **options
        )

    def _number(self, key: str) -> float | None:
        field = self.fields[key]
        number = read_number(field.value)
        if number is None and field.value.strip():
            raise InputError(
                f"“{field.description}” is {quoted(field.value)}. Type a number, or leave it empty."
            )
        return number

    def _uploading(self, share: float) -> None:
        self._clear()
        self._name, self._content = "", b""
        self._bar.description, self._bar.value = "Uploading", share
        self._bar.layout.display = None if 0 < share < 1 else "none"

    @contextmanager
    def _busy(self, task: str, total: int | None) -> Iterator[Progress]:
        bar = self._bar
        before = bar.description, bar.value, bar.layout.display
        bar.description, bar.value, bar.layout.display = task, 0, None

        def step(done: int) -> None:
            bar.value += done / total if total else (1 - bar.value) / 50  # with no total, it only creeps

        try:
            yield step
        finally:
            bar.description, bar.value, bar.layout.display = before

    def _clear(self) -> None:
        shown, self.result, self._answer.children = self._answer.children, None, ()
        for widget in shown:  # an open widget is never freed, and an explorer holds every case
            if isinstance(widget, Explorer):
                widget.board.close()
            widget.close()


def upload() -> UploadForm:
    """Analyze your own CSV or Excel file. It goes only to the Python session behind this notebook."""
    return UploadForm()


def _fields() -> dict[str, Any]:
    """The form's fields, named as `analyze_file` names its arguments. The first six are always on show."""

    def pick(label: str, options: Any = ()) -> Any:
        return ipywidgets.Dropdown(description=label, options=options, **_LOOK)

    def cost(cell: str, hint: str) -> Any:
        return ipywidgets.Combobox(description=_COSTS[cell], placeholder=hint, **_LOOK)

    def text(label: str, hint: str) -> Any:
        return ipywidgets.Text(description=label, placeholder=hint, **_LOOK)

    return {
        "sheet": pick("Worksheet"),
        "score": pick("Score column"),
        "outcome": pick("Outcome column"),
        "positive": pick("Outcome to catch"),
        "fp": cost("fp", "a number or a column"),
        "fn": cost("fn", "a number or a column"),
        "tp": cost("tp", "0"),
        "tn": cost("tn", "0; a gain is negative"),
        "capacity": text("Most rows you can flag", "no cap"),
        "prevalence": text("Prevalence in real use", "as in the file"),
        "decimal": pick("Decimal mark", {"As the file shows": None, "Point: 0.5": ".", "Comma: 0,5": ","}),
        "currency": text("Currency sign", "none"),
        "ranking_only": ipywidgets.Checkbox(description="The scores are not probabilities", **_LOOK),
    }
