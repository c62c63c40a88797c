from types import SimpleNamespace

import pytest

from srmlib import InputError
from srmlib.analysis import picker
from srmlib.analysis.files import analyze_file
from srmlib.analysis.upload import upload
from srmlib.data.german_credit import R_SCORES_FILE
from tests.analysis.samples import LOAN_OPTIONS, write_messy


def fill(form, **values):
    for key, value in values.items():
        form.fields[key].value = value


def test_a_messy_workbook_in_the_form_gives_the_clean_figures(tmp_path):
    form = upload()
    form.guarded(form.load)("book.xlsx", write_messy(tmp_path / "book.xlsx").read_bytes())
    fill(form, sheet="Scores", outcome="OUTCOME", score="GLM", fp="0", fn="Amount", tn="-30%*Amount")
    fill(form, positive=next(label for label in form.fields["positive"].options if label.lower() == "bad"))
    form.button.click()
    assert form.error.value == ""
    assert form.result.to_dict() == analyze_file(R_SCORES_FILE, **LOAN_OPTIONS).to_dict()
    fill(form, fp="1")
    assert form.result is None


def test_each_thing_still_needed_is_asked_for():
    form = upload()

    def complaint():
        form.button.click()
        return form.error.value

    assert "Choose a file" in complaint()
    form.load("a.csv", b"y,p\n<b>,0.9\nno,0.2\nno,0.3\n")
    assert "Outcome column" in complaint()
    fill(form, outcome="p")
    assert "third label" in form.error.value
    fill(form, outcome="y", score="p", fp="1", fn="2", capacity="few")
    assert "Most rows you can flag" in complaint()
    fill(form, capacity="1")
    assert "Outcome to catch" in complaint()
    assert "&lt;b&gt;" in form.error.value
    fill(form, positive="<b>")
    assert (complaint(), form.result.positives) == ("", 1)


def test_a_file_arrives_piece_by_piece(monkeypatch):
    monkeypatch.setattr(picker, "PIECE_BYTES", 4)
    asked, arrived, content = [], [], b"0123456789"
    browser, transfer = (
        SimpleNamespace(send=asked.append),
        picker.Transfer(float, lambda *a: arrived.append(a)),
    )
    transfer.receive(browser, {"event": "chosen", "id": "new", "name": "a.csv", "size": 10}, [])
    transfer.receive(browser, {"event": "piece", "id": "old"}, [b"stale"])
    for wanted in asked:
        transfer.receive(browser, {"event": "piece", "id": "new"}, [content[wanted["start"] : wanted["end"]]])
    assert (len(asked), arrived) == (3, [("a.csv", content)])
    with pytest.raises(InputError, match="over the limit"):
        transfer.receive(browser, {"event": "chosen", "id": "big", "name": "b.csv", "size": 10**10}, [])
    assert len(asked) == 3
