import io

import pytest
import xlsxwriter

from srmlib import InputError
from srmlib.analysis import picker
from srmlib.analysis.files import analyze_file
from srmlib.analysis.upload import upload
from srmlib.data.german_credit import R_SCORES_FILE
from tests.analysis.samples import LOAN_OPTIONS, write_messy


def fill(form, **values):
    for key, value in values.items():
        form.fields[key].value = value


def with_file(name, content):
    form = upload()
    form.guarded(form.picker.take)(name, content)
    return form


def test_a_messy_workbook_in_the_form_gives_the_clean_figures(tmp_path):
    form = with_file("book.xlsx", write_messy(tmp_path / "book.xlsx").read_bytes())
    assert form.fields["sheet"].value == "Scores"
    fill(form, outcome="OUTCOME", score="GLM", fp="0", fn="Amount", tn="−30%*Amount")
    fill(form, positive=next(label for label in form.fields["positive"].options if label.lower() == "bad"))
    form.button.click()
    assert form.error.value == ""
    assert form.result.to_dict()["rules"] == analyze_file(R_SCORES_FILE, **LOAN_OPTIONS).to_dict()["rules"]
    fill(form, fp="1")
    assert form.result is None


def test_a_second_worksheet_is_a_question():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        for title, top, rows in (("May", 0, 4), ("June", 2, 6)):
            sheet = book.add_worksheet(title)
            for row, cells in enumerate([["y", "p"], *([i % 2, i / 10] for i in range(rows))], top):
                sheet.write_row(row, 0, cells)
    form = with_file("months.xlsx", content.getvalue())
    assert (form.error.value, "Which “Worksheet”" in form.status.value) == ("", True)
    for title, rows in (("May", 4), ("June", 6)):
        fill(form, sheet=title, outcome="y", score="p", fp="1", fn="2")
        form.button.click()
        assert (form.error.value, form.status.value, form.result.rows) == ("", "", rows)


def test_the_header_can_be_chosen():
    form = with_file("a.csv", b"Outcome,Model\ny,p\n1,0.9\n0,0.2\n")
    for row, names in ((1, ("Outcome", "Model")), (2, ("y", "p"))):
        fill(form, header_row=row)
        assert form.fields["score"].options == names


def test_each_thing_still_needed_is_asked_for_in_the_forms_words_until_it_is_mended():
    form = upload()

    def complaint():
        form.button.click()
        return form.error.value

    assert "Choose a file" in complaint()
    form.picker.take("a.csv", b"y,p\n<b>,0.9\nno,0.2\nno,0.3\n")
    assert "Score column" in complaint()
    fill(form, outcome="p")
    assert "third label" in form.error.value
    fill(form, outcome="y", score="p", fp="1", fn="2")
    assert "Say which with “Outcome to catch”" in complaint()
    assert "&lt;b&gt;" in form.error.value
    fill(form, positive="<b>")
    for key, typed, words in [
        ("capacity", "few", "“Most rows you can flag” is"),
        ("capacity", "1.5", "“Most rows you can flag” must be a whole number"),
        ("prevalence", "5", "“Prevalence in real use” must be strictly between"),
        ("threshold", "25", "“Threshold in use today” is 25, but the scores run from 0 to 1"),
        ("tp", "2", "A miss never costs more than flagging a positive"),
    ]:
        fill(form, **{key: typed})
        assert words in complaint()
        fill(form, **{key: ""})
        assert form.error.value == ""
    assert (complaint(), form.result.positives) == ("", 1)


def test_boxes_take_numbers_as_the_lessons_print_them_and_every_option_arrives():
    form = with_file("scores.csv", R_SCORES_FILE.read_bytes())
    fill(
        form, outcome="outcome", positive="Good", score="glm", rivals=["(none)", "gam"], low_is_positive=True
    )
    fill(form, fp="$2,700", fn="2000", tn="−1.5", threshold="1/4", capacity="1,000", prevalence="10%")
    form.button.click()
    typed = {"fp": 2700, "fn": 2000, "tn": -1.5, "threshold": 0.25, "capacity": 1000, "prevalence": 0.1}
    columns = {"outcome": "outcome", "positive": "Good", "score": ["glm", "gam"]}
    assert (
        form.result.to_dict()
        == analyze_file(R_SCORES_FILE, **columns, **typed, low_is_positive=True).to_dict()
    )


def test_a_file_arrives_piece_by_piece(monkeypatch):
    monkeypatch.setattr(picker, "PIECE_BYTES", 4)
    asked, content, chooser = [], b"0123456789", picker.FilePicker("File", lambda: None)
    monkeypatch.setattr(chooser, "send", asked.append)
    chooser.receive(None, {"event": "chosen", "id": "new", "name": "a.csv", "size": 10}, [])
    chooser.receive(None, {"event": "piece", "id": "old"}, [b"stale"])
    for wanted in asked:
        chooser.receive(None, {"event": "piece", "id": "new"}, [content[wanted["start"] : wanted["end"]]])
    assert (len(asked), chooser.name, chooser.content) == (3, "a.csv", content)
    with pytest.raises(InputError, match="over the limit"):
        chooser.receive(None, {"event": "chosen", "id": "big", "name": "b.csv", "size": 10**10}, [])
    assert (len(asked), chooser.content) == (3, b"")
