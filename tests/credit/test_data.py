import csv
import hashlib

from srmlib.data import load_german_credit, load_r_scores
from srmlib.data.german_credit import R_SCORES_FILE

UCI_SHA256 = "b21f3d81db8071257d5ff1deaeba1fd4303b62712e6fcc9715c7a86202cb5871"


def test_the_loans_are_those_that_uci_publishes():
    loans = load_german_credit().drop(columns="split")
    loans["outcome"] = loans["outcome"].map({"Good": 1, "Bad": 2})
    as_published = loans.to_csv(sep=" ", header=False, index=False, lineterminator="\n")
    assert hashlib.sha256(as_published.encode("ascii")).hexdigest() == UCI_SHA256


def test_the_recorded_scores_belong_to_the_test_loans():
    test = load_german_credit().query("split == 'test'")
    assert load_r_scores()[["outcome", "amount"]].equals(test[["outcome", "amount"]])


def test_every_recorded_score_is_read_to_its_last_digit():
    with R_SCORES_FILE.open(encoding="utf-8", newline="") as file:
        written = [[float(cell) for cell in row[3:]] for row in list(csv.reader(file))[1:]]
    assert load_r_scores().iloc[:, 2:].to_numpy().tolist() == written
