"""Save notebooks with each widget's still picture in place of the live view."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
STILLS = {"image/png", "text/markdown", "text/html"}
NO_STILL = "*Choose Run ▸ Run All Cells to show this cell's controls.*"


def keep_stills(notebook: dict[str, Any]) -> None:
    """Leave a still, or else words, for each widget view: without its kernel a view is only an error."""
    has_state = "widgets" in notebook.get("metadata", {})  # JupyterLab can be told to save it
    for cell in notebook["cells"]:
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if data.keys() & STILLS:
                data.pop(WIDGET_VIEW, None)
            elif WIDGET_VIEW in data and not has_state:
                output["data"] = {"text/markdown": NO_STILL}


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Jupyter's pre-save hook, so that a notebook reopened tomorrow shows pictures, not broken widgets."""
    if model["type"] == "notebook" and model.get("content"):
        keep_stills(model["content"])
