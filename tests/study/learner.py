"""Use the study widgets as the browser does, and look at what was saved."""

import re
from html import unescape

from srmlib.study import attempts, changes, question, sheet, store


def restart_kernel():
    store._store_at.cache_clear()
    for state in (sheet._exercises, sheet._optional, changes._watchers, question._warned):
        state.clear()


def displayed(shown):
    """The widget that appears when a question or a summary is a cell's value."""
    from ipywidgets import Widget, widget_serialization

    view = shown._repr_mimebundle_()[0]["application/vnd.jupyter.widget-view+json"]
    widget = widget_serialization["from_json"](f"IPY_MODEL_{view['model_id']}", None)
    assert isinstance(widget, Widget)
    return widget


def press(panel, action, value="", scene=None, **boxes):
    scene = scene or panel.page["scene"]
    panel.receive({"id": "1", "scene": scene, "action": action, "value": str(value), "boxes": boxes})
    assert "Something went wrong" not in text(panel)
    return text(panel)


def text(panel):
    return " ".join(unescape(re.sub("<[^>]*>", "", panel.page["html"])).split())


def query(sql):
    return store.current_store().run(lambda database: database.execute(sql).fetchall())


def outcomes():
    return [outcome for (outcome,) in query("SELECT outcome FROM attempts ORDER BY id")]


def mistakes():
    return dict(store.current_store().run(lambda database: attempts.frequent_mistakes(database, 100)))


def skill(family):
    return store.current_store().run(lambda database: attempts.skill(database, family))
