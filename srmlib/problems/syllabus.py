"""The lessons' titles and files, for linking a question back to what teaches it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lesson:
    """A lesson. Its exercise sheet and solutions have the same file name in their own folders."""

    stem: str
    title: str

    def link(self, section: str = "") -> str:
        """The notebook's file name, with the anchor that JupyterLab gives the heading `section`."""
        return f"{self.stem}.ipynb" + ("#" + section.replace(" ", "-") if section else "")


#: The exam route is the lessons up to this one.
LAST_EXAM_LESSON = 7

LESSONS = {
    1: Lesson("01_decision_rule", "Why a probability needs a decision rule"),
    2: Lesson("02_cost_threshold", "Deriving the cost-minimizing threshold"),
    3: Lesson("03_confusion_matrix", "Evaluating a threshold with outcomes"),
    4: Lesson("04_expected_loss", "Expected loss across a population"),
    5: Lesson("05_checks_and_traps", "Practical checks and common traps"),
    6: Lesson("06_check_your_understanding", "Check your understanding"),
    7: Lesson("07_accuracy_and_auc", "What accuracy and ROC-AUC miss"),
    8: Lesson("08_german_credit", "Profit on German Credit: nine models"),
    9: Lesson("09_choosing_honestly", "Choosing a threshold honestly"),
    10: Lesson("10_your_own_scores", "Your own scores"),
    11: Lesson("11_write_the_recommendation", "A case: write the recommendation"),
    12: Lesson("12_build_it_yourself", "Build it yourself"),
}
