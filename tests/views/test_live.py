"""A live chart may do whatever a still one may, and leaves no trace on the next."""

import re

import numpy as np
import pytest

from srmlib.views import live
from srmlib.views.picture import Picture
from srmlib.views.stage import Scale, chart

STOPS = np.array([0.0, 0.5, 1.0])
#: What a chart does to its Axes, and what must then be in its SVG.
DEEDS = {
    "imshow": (lambda ax: ax.imshow([[0, 1]], extent=(0, 1, 0, 1)), "<image"),
    "set_xlabel": (lambda ax: ax.set_xlabel("Own label"), "Own label"),
    "set_xticks": (lambda ax: ax.set_xticks([0.5], ["Half"]), "Half"),
    "set_xlim": (lambda ax: ax.set_xlim(0, 50), ">50<"),
    "set_title": (lambda ax: ax.set_title("Aside", loc="left"), "Aside"),
    "legend": (lambda ax: ax.legend(ax.plot([0, 1]), ["Key"]), "Key"),
    "twinx": (lambda ax: ax.twinx().set_ylabel("Second"), "Second"),
    "returned": (lambda ax: ax.text(0, 0, "Early").set_text("Late"), "Late"),
    "indexed": (lambda ax: ax.plot([0, 1])[0].set_color("#654321"), "#654321"),
    "plot": (lambda ax: ax.plot([0, 1], color="#123456"), "#123456"),
}


@chart
def drawn(stage, deed=None):
    stage.frame("Title", Scale("Across"), Scale("Up"))
    stage.ax.plot([0, 1], [1, 0])
    if deed:
        DEEDS[deed][0](stage.ax)
    stage.cursor()


def svg(deed=None):
    live._mark.cache_clear()
    live._frame.cache_clear()
    return re.sub(r"\b[mp][0-9a-f]{10}\b", "id", live.render(drawn(deed), STOPS)["svg"])


@pytest.mark.parametrize("deed", DEEDS)
def test_what_a_chart_does_to_its_axes_shows_there_and_nowhere_else(deed):
    before = svg()
    assert DEEDS[deed][1] in svg(deed) and DEEDS[deed][1] not in before
    assert svg() == before


def test_a_still_keeps_a_charts_own_label_too():
    assert Picture([drawn("set_xlabel")], "").figure.axes[0].get_xlabel() == "Own label"
