"""Save notebooks with each widget's still picture in place of the live view."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILLS = {"image/png", "text/markdown", "text/html"}


def keep_stills(notebook: dict[str, Any]) -> None:
    """Drop the widget views that have a still beside them: without its kernel a view is only an error."""
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.keys() & STILLS:
                data.pop(WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's pre-save hook, so that a notebook reopened tomorrow shows pictures, not broken widgets."""
    if model["type"] == "notebook" and model.get("content"):
        keep_stills(model["content"])
