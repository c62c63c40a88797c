import nbformat
from nbformat.v4 import new_code_cell, new_notebook, new_output

from srmlib.course.stills import NO_STILL, WIDGET_VIEW, keep_stills
from tools.build_notebooks import ROOT, mark_widget

LOCKED = {"editable": False, "deletable": False}


def marked(source, data, metadata=None, before=None):
    output = new_output("display_data", data, metadata=metadata or {})
    cell = new_code_cell(source, outputs=[output], metadata=nbformat.from_dict(before or {}))
    mark_widget(cell)
    return cell


def test_explorers_and_questions_are_tagged_and_locked():
    explorer = marked("explore.outcomes()", {WIDGET_VIEW: {}, "image/png": ""}, {"explorer": True})
    assert explorer.metadata == LOCKED | {"tags": ["explorer"]}
    question = marked("srm.question('cyu-1')", {WIDGET_VIEW: {}, "text/markdown": ""}, before={"tags": ["x"]})
    assert question.metadata == LOCKED | {"tags": ["widget", "x"]}


def test_code_for_the_reader_to_change_stays_editable():
    control = marked("@interact\ndef draw(t=0.5): ...", {WIDGET_VIEW: {}})
    assert control.metadata == {"deletable": False, "tags": ["nbval-ignore-output", "widget"]}
    stub = marked("def f():\n    ...\n\ntask.check(f)", {"text/plain": ""})
    assert stub.metadata == {"deletable": False, "tags": ["raises-exception"]}
    assert marked("1", {"text/plain": "1"}, before=LOCKED | {"tags": ["explorer"]}).metadata == {}


def test_a_widget_with_no_still_is_saved_as_words_unless_its_state_is_saved():
    for metadata, saved in [({}, {"text/markdown": NO_STILL}), ({"widgets": {}}, {WIDGET_VIEW: {}})]:
        notebook = new_notebook(cells=[marked("slider", {WIDGET_VIEW: {}})], metadata=metadata)
        keep_stills(notebook)
        assert notebook.cells[0].outputs[0].data == saved


def test_every_committed_explorer_and_question_is_locked():
    for path in sorted(ROOT.glob("*/*.ipynb")):
        for cell in nbformat.read(path, 4).cells:
            metadata = [output.get("metadata", {}) for output in cell.get("outputs", [])]
            if any(each.keys() & {"explorer", "srmlib"} for each in metadata) and "def " not in cell.source:
                assert LOCKED.items() <= cell.metadata.items(), f"{path.name}: {cell.source}"
