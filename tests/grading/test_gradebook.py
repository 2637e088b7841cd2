import csv
import io

import pytest

from course.grading.gradebook import fill
from course.grading.sheets import read_sheet
from course.grading.standings import Standing
from course.submissions import Student

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Quiz (11)", "Week 1 (12)", "Current Score"],
    ["Points Possible", "", "", "", "5", "10", "(read only)"],
    ["Müller, Zoë", "1001", "zm1", "A", "4.5", "", "90"],
    ["Lee, Sam", "1002", "sl2", "A", "3", "", "60"],
    ["Lee, Sam", "1003", "sl3", "B", "", "", ""],
]
MOODLE = [
    [
        "Identifier",
        "Full name",
        "Status",
        "Grade",
        "Maximum Grade",
        "Last modified (grade)",
        "Feedback comments",
    ],
    ["Participant 1001", "Zoë Müller", "Submitted", "", "100.00", "-", ""],
    ["Participant 1002", "Sam Lee", "No submission", "", "100.00", "-", ""],
]
BLACKBOARD = [
    ["Last Name", "First Name", "Username", "Week 1 [Total Pts: 20 Score] |77"],
    ["Müller", "Zoë", "1001", "Needs Grading"],
    ["Lee", "Sam", "sl2", ""],
]


def as_text(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def with_commas(rows):
    return [[cell.replace(".", ",") for cell in row] for row in rows]


SAVINGS = {
    "semicolons and decimal commas": lambda rows: as_text(with_commas(rows), ";").encode(),
    "BOM": lambda rows: as_text(rows).encode("utf-8-sig"),
    "UTF-16 with tabs": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "Windows-1252": lambda rows: as_text(rows).encode("cp1252"),
    "blank rows": lambda rows: as_text([[], rows[0], [""] * 4, *rows[1:], [], [""] * 9]).encode(),
    "a title row": lambda rows: as_text([["Marks, term 1"], [], *rows], ";").encode(),
    "a sep line": lambda rows: f"sep=;\r\n{as_text(rows, ';')}".encode(),
    "other case": lambda rows: as_text(
        [[c if c[-1] in ")7e" and "d (" not in c else c.upper() for c in rows[0]], *rows[1:]]
    ).encode(),
}


def standing(name, id="", platform="", total=7.5, **entered):
    status = "graded" if total is not None else "hw.pdf is a PDF"
    return Standing(Student(name, id, platform), status, {"q": total}, total, [], entered, "", name)


@pytest.fixture
def filled(tmp_path):
    def from_content(content, *standings, column=None, title="week1", scale=True):
        (path := tmp_path / "sheet.csv").write_bytes(
            content if isinstance(content, bytes) else as_text(content).encode()
        )
        return fill(read_sheet(path, column, title), standings, 10, scale=scale)

    return from_content


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize(
    ("rows", "platform", "place", "grade"),
    [
        (CANVAS, "canvas", (2, 5), "7.5"),
        (MOODLE, "moodle", (1, 3), "75"),
        (BLACKBOARD, "blackboard", (1, 3), "15"),
    ],
    ids=["Canvas", "Moodle", "Blackboard"],
)
def test_only_the_grade_changes_however_the_sheet_was_saved(
    filled, rows, platform, place, grade, saving
):
    result = filled(SAVINGS[saving](rows), standing("someone", "1001", platform))
    expected = [list(row) for row in rows]
    expected[place[0]][place[1]] = grade
    assert result.table == expected
    assert len(result.missing) == len(rows) - place[0] - 1


def test_who_is_missing_unmatched_or_waiting(filled):
    students = [
        standing("zoe_muller", total=None),
        standing("Sam Lee"),
        standing("nobody", "9", "canvas"),
    ]
    result = filled(CANVAS, *students)
    assert (result.table, result.missing) == (CANVAS, [])
    assert result.waiting == ["zoe_muller: hw.pdf is a PDF"]
    assert result.unmatched == [
        "Sam Lee: rows 4 and 5 could each be theirs; name the file by a login or an id",
        "nobody: no row has the id 9",
    ]
    result = filled(CANVAS, standing("sl3"), standing("zm1"), standing("Zoë Müller"))
    assert [row[5] for row in result.table[2:]] == ["", "", "7.5"]
    assert (result.missing, len(result.unmatched)) == (["Lee, Sam (1002)"], 2)


def test_an_excused_student_stays_excused(filled):
    rows = [*CANVAS[:2], [*CANVAS[2][:5], "EX", ""]]
    result = filled(rows, standing("zm1", total=0))
    assert (result.table, result.notes) == (rows, ["zm1 is excused in the sheet, and stays so."])


def test_a_worksheet_in_another_language(filled):
    header = [
        "ID",
        "Vollständiger Name",
        "Status",
        "Bewertung",
        "Bestwertung",
        "Zuletzt geändert (Bewertung)",
        "Feedback als Kommentar",
    ]
    rows = [header, ["Teilnehmer/in1001", "Zoë Müller", "", "", "20,00", "-", ""]]
    zoe = standing("Zoë Müller", "1001", "moodle", comment="a < b")
    assert filled(rows, zoe).table[1][3:] == ["15", "20.00", "-", "a &lt; b"]
    assert filled(rows, zoe, scale=False).table[1][3] == "7.5"
    header[3] = "Einkunn"
    with pytest.raises(ValueError, match="--column"):
        filled(rows, zoe)
    assert filled(rows, zoe, column="einkunn").table[1][3] == "15"


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (CANVAS, {"title": "hw"}, r"2 columns .* --column: 'Quiz \(11\)', 'Week 1 \(12\)'"),
        (CANVAS, {"column": "Essay"}, "no column like 'Essay'"),
        ([*CANVAS, ["Ng, Al", "1.2E+11"]], {}, "row 6 .* rounded"),
        ([*CANVAS, ["Ng", "Al", "1004", "an", "A", "1", "", "2"]], {}, "row 6 .* more cells"),
        ([["name", "mark"], ["amy", ""]], {}, "not a Canvas gradebook"),
        (b"PK\x03\x04", {}, "save it as CSV"),
        (b"\n\n", {}, "is empty"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_with_the_reason(filled, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        filled(content, **options)
