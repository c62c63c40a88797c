import re
from xml.etree import ElementTree

import pytest

from srmlib import explore
from srmlib.course.stills import WIDGET_VIEW


def extremes(control):
    if hasattr(control, "options"):
        return [option[1] if isinstance(option, tuple) else option for option in control.options]
    return [control.min, control.max]


def assert_sound(explorer):
    assert explorer.error.value == ""
    scene = explorer.board.scene
    assert len(scene["readout"]) == len(scene["stops"])
    assert not re.search(r"\bnan\b|\binf\b", " ".join(scene["readout"]))
    for panel in scene["panels"]:
        svg = ElementTree.fromstring(panel["svg"].replace("xlink:", ""))
        marks = {group.get("data-mark"): group for group in svg.findall(".//g[@data-mark]")}
        assert marks.keys() == panel["table"].keys()
        for name, change in panel["table"].items():
            ((kind, states),) = change.items()
            assert len(states) == len(scene["stops"])
            if kind == "shown":
                assert len(marks[name].findall(".//use")) == len(states[0])


@pytest.mark.parametrize("name", explore.__all__)
def test_every_control_at_its_extremes(name):
    explorer = getattr(explore, name)()
    assert any(panel["handles"] for panel in explorer.board.scene["panels"])
    for others_at in (0, -1):
        for control in explorer.controls.values():
            control.value = extremes(control)[others_at]
        for control in explorer.controls.values():
            resting, scenes = control.value, []
            for value in extremes(control):
                control.value = value
                assert_sound(explorer)
                scenes.append(explorer.board.scene)
            assert others_at == 0 or scenes[0] != scenes[-1], f"{control.description} changes nothing"
            control.value = resting
    for stop in (0, -1):
        explorer.board.value = explorer.board.scene["stops"][stop]
        assert explorer.readout == explorer.board.scene["readout"][stop]
        assert {"image/png", "text/plain", WIDGET_VIEW} <= explorer._repr_mimebundle_()[0].keys()


def test_the_cursor_lands_on_exact_decimals_and_on_typed_values():
    explorer = explore.outcomes()
    explorer.board.value = 0.25
    assert "4 FP × $600 + 2 FN × $2,400 = $7,200" in explorer.readout
    explorer.board.value = 0.2501
    assert explorer.readout.startswith("At t = 0.2501 the loss is 3 FP")


def test_a_callback_error_shows_as_text_and_clears():
    explorer = explore.outcomes()
    working = explorer.build

    def broken(*_, **__):
        raise ZeroDivisionError("<b>oops</b>")

    explorer.build = broken
    explorer.controls["fp"].value = 700
    assert "ZeroDivisionError: &lt;b&gt;oops" in explorer.error.value
    explorer.build = working
    explorer.controls["fp"].value = 800
    assert explorer.error.value == "" and "$800" in explorer.readout
