"""Use the study widgets as the browser does, and look at what was saved."""

import re
from html import unescape

from srmlib.study import attempts, notebook_host, practice
from srmlib.study.notebook_host import current_host


def restart_kernel():
    notebook_host._host.cache_clear()


def displayed(shown):
    """The widget that appears when a question, say, is a cell's value."""
    from ipywidgets import Widget, widget_serialization

    view = shown._repr_mimebundle_()[0]["application/vnd.jupyter.widget-view+json"]
    widget = widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)
    assert isinstance(widget, Widget)
    return widget


def open_drill():
    return displayed(practice.drill())


def open_test():
    return displayed(practice.timed_test())


def open_progress():
    return displayed(practice.progress())


def press(widget, action, value="", scene=None, **boxes):
    scene = scene or widget.page["scene"]
    widget.receive({"id": "1", "scene": scene, "action": action, "value": str(value), "boxes": boxes})
    assert "Something went wrong" not in text(widget)
    return text(widget)


def text(widget):
    return " ".join(unescape(re.sub("<[^>]*>", "", widget.page["html"])).split())


def query(sql):
    return current_host().store.run(lambda database: database.execute(sql).fetchall())


def outcomes():
    return [outcome for (outcome,) in query("SELECT outcome FROM attempts ORDER BY id")]


def mistakes():
    return dict(current_host().store.run(lambda database: attempts.frequent_mistakes(database, 100)))


def skill(family):
    return current_host().store.run(lambda database: attempts.skill(database, family))
