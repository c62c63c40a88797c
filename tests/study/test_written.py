import pytest

import srmlib as srm
from srmlib.markup import to_html
from srmlib.problems.bank import BANK
from tests.study.learner import displayed, outcomes, press, restart_kernel, text

NAME, TASK = next(iter(BANK.written.items()))
ANSWER = "\nEnrol at 0.10,\n</textarea><b>not</b> 0.5."


def shows_model(widget):
    return [
        to_html(each) in widget.page["html"] for each in (TASK.model_answer, TASK.weak_answer, TASK.why_weak)
    ]


def test_the_model_answer_waits_for_the_learner_s_own():
    shown = srm.written(NAME)
    assert TASK.model_answer not in str(shown._repr_mimebundle_()[0])
    widget = displayed(shown)
    assert "Write your own answer first" in press(widget, "compare", answer=" \n")
    press(widget, "type", answer=ANSWER)
    assert not any(shows_model(widget))
    press(widget, "compare")
    assert all(shows_model(widget))


def test_the_answer_is_saved_as_it_was_typed():
    press(displayed(srm.written(NAME)), "type", answer=ANSWER)
    restart_kernel()
    page = displayed(srm.written(NAME)).page["html"]
    assert ">\n\nEnrol at 0.10,\n&lt;/textarea&gt;&lt;b&gt;not&lt;/b&gt; 0.5.</textarea>" in page


def test_the_score_is_the_learner_s_own_and_is_shown_as_such():
    srm.problem("cyu-1")
    widget, summary = displayed(srm.written(NAME)), displayed(srm.summary())
    assert "Not yet assessed" in press(widget, "compare", answer=TASK.model_answer)
    assert f"2. {TASK.title} written, not yet assessed" in text(summary)
    score = f"{TASK.rubric[0].marks + TASK.rubric[2].marks} of {TASK.marks} points"
    assert f"Self-assessed: {score}" in press(widget, "type", points="0, 2")
    assert "0 of 1 question right, 1 of 1 written task self-assessed; 1 left" in text(summary)
    assert f"{score}, self-assessed" in text(summary)
    assert f"Self-assessed: 0 of {TASK.marks}" in press(widget, "type", points="none")
    assert outcomes() == []


def test_revising_keeps_the_words_and_clears_the_score():
    widget = displayed(srm.written(NAME))
    press(widget, "compare", answer="First try.")
    press(widget, "type", points="0")
    assert "First try." in press(widget, "revise")
    assert not any(shows_model(widget))
    assert "Not yet assessed" in press(widget, "compare", answer="Second try.")


def test_the_wrong_kind_of_exercise_is_named():
    with pytest.raises(srm.InputError, match="is a written task"):
        srm.coding(NAME)
    with pytest.raises(srm.InputError, match="is a coding exercise"):
        srm.written("classify")
