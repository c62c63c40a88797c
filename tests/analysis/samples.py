"""Cases with known probabilities, and the German Credit scores as a spreadsheet might export them."""

from decimal import Decimal

import numpy as np
import xlsxwriter

from srmlib.data import load_r_scores

LOAN_OPTIONS = {"outcome": "outcome", "score": "glm", "positive": "Bad", "fp": "0", "fn": "amount"}
LOAN_OPTIONS["tn"] = "-0.3*amount"
LOAN_ARGUMENTS = [f"--{name}={value}" for name, value in LOAN_OPTIONS.items()]


def logistic(z):
    return 1 / (1 + np.exp(-z))


def simulated(rows, seed=0, centre=-1.5):
    """Outcomes, and their true log-odds."""
    generator = np.random.default_rng(seed)
    z = generator.normal(centre, 1.4, rows)
    return generator.random(rows) < logistic(z), z


def messy_rows(decimal=","):
    """A title, empty rows, odd case and spaces, percentages and money, from the highest amount down."""
    rows = [["Crédit scores, März"], [], ["Loan", " OUTCOME ", "Amount ", "GLM"]]
    loans = load_r_scores().sort_values("amount", ascending=False)
    for position, (loan, row) in enumerate(loans.iterrows()):
        label = (row.outcome.upper(), f" {row.outcome.lower()}", f"{row.outcome} ")[position % 3]
        share = f"{Decimal(repr(row.glm)).scaleb(2):f}%".replace(".", decimal)
        rows += [[str(loan), label, f"${row.amount:,}", share]] + [["", "", "", ""]] * (position % 50 == 7)
    return rows


def write_messy(path, encoding="cp1252", separator=";"):
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as book:
            book.add_worksheet("Notes").write(0, 0, "See the next sheet")
            sheet = book.add_worksheet("Scores")
            for position, row in enumerate(messy_rows(".")):
                sheet.write_row(position + 1, 1, row)
    else:
        path.write_bytes("".join(separator.join(row) + "\r\n" for row in messy_rows()).encode(encoding))
    return path
