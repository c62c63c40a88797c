from srmlib.tables.table import read_table
from tests.classroom.school import POINTS, read_csv
from tests.classroom.simulation import IN_PERSON, SimulatedClass


def test_from_roster_to_the_exact_gradebook_and_on_through_the_overrides(tmp_path):
    school = SimulatedClass(tmp_path)
    school.start()
    school.hand_in(IN_PERSON, school.filled(IN_PERSON), "graded", POINTS)
    school.check_gradebook()
    assert "Graded: 106. Missing: 3. To review: 11." in school.printed
    assert "index.html is not a notebook" in school.printed
    assert len(list((school.out / "feedback").glob("*.html"))) == 120

    book, rows = read_table(school.out / "gradebook.xlsx"), read_csv(school.out / "gradebook.csv")
    for heading in rows[0]:
        assert book.column(heading).tolist() == [row[heading] for row in rows]

    final = next(name for name in school.files if name.endswith("final.ipynb"))
    own = next(name for name in school.files if "Bo Abara" in name)
    school.override(
        ("5", "Q2c", school.right_answers("005")["Q2c"]),
        ("006", "Q1a", "", "0.5"),
        ("007", "", "", "", final),
        ("008", "Q3", "", "0"),
        ("011", "", "", "", own),
    )
    school.expected |= dict.fromkeys(("005", "007", "011"), ("graded", POINTS))
    school.expected |= {"006": ("graded", [1.5, 4, 3]), "008": ("graded", [2, 4, 0])}
    school.check_gradebook()
