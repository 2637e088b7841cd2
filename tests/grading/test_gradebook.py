"""What is made of a sheet that is unusual, or of a class that does not fit it."""

import pytest

from course.grading.gradebook import fill
from course.grading.sheets import read_roster, read_sheet
from course.grading.standings import Standing
from course.submissions import Student
from tests.grading.spreadsheets import REWRITINGS, as_text

CANVAS = [
    ["Student", "ID", "SIS Login ID", "Section", "Quiz (11)", "Week 1 (12)", "Current Score"],
    ["Points Possible", "", "", "", "5", "10", "(read only)"],
    ["Müller, Zoë", "1001", "zm1", "A", "4.5", "", "90"],
    ["Lee, Sam", "1002", "sl2", "A", "3", "", "60"],
    ["Lee, Sam", "1003", "sl3", "B", "", "", ""],
]
WORKSHEET = ["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]
GRADE_CENTRE = ["Last Name", "First Name", "Username"]


def standing(name, id="", platform="", total=7.5, **entered):
    status = "graded" if total is not None else "hw.pdf is a PDF"
    return Standing(Student(name, id, platform), status, {"q": total}, total, [], entered, {}, name)


@pytest.fixture
def filled(tmp_path):
    def saved(name, content):
        (tmp_path / name).write_bytes(
            content if isinstance(content, bytes) else as_text(content).encode()
        )
        return tmp_path / name

    def from_content(
        content, *standings, column=None, title="week1", scale=True, out_of=None, roster=None
    ):
        sheet = read_sheet(saved("sheet.csv", content), column, title, out_of)
        roster = roster and read_roster(saved("roster.csv", roster))
        return fill(sheet, standings, 10, scale=scale, roster=roster)

    return from_content


def test_who_is_missing_unmatched_or_waiting(filled):
    students = [
        standing("zoe_muller", total=None),
        standing("Sam Lee"),
        standing("nobody", "9", "canvas"),
    ]
    result = filled(CANVAS, *students)
    assert (result.marks, result.missing) == ({}, [])
    assert result.waiting == ["zoe_muller: hw.pdf is a PDF"]
    assert result.unmatched == [
        "Sam Lee: rows 4 and 5 could each be theirs; name the file by a login or an id",
        "nobody: no row has the id 9",
    ]
    result = filled(CANVAS, standing("sl3"), standing("zm1"), standing("Zoë Müller"))
    assert result.marks == {5: "7.5"}
    assert (result.missing, len(result.unmatched)) == (["Lee, Sam (1002)"], 2)


@pytest.mark.parametrize(
    ("listed", "file", "line"),
    [
        (["Ann Ali", "Anna Li"], "anna_li", 3),
        (["Ann Ali", "Anna Li"], "annali", None),
        (["Ann Ali"], "Anna Li", None),
        (["José Gil", "Jose Gil"], "José Gil", 2),
        (["José Gil", "Jose Gil"], "Jose Gil", None),
        (["Lee Kim", "Kim Lee"], "kim_lee", None),
        (["Văn Hưng"], "Văn Hùng", None),
        (["Van Hung"], "Văn Hùng", 2),
        (["Lee", "Dee Lee"], "Lee", None),
        (["Amy Ash", "Amy Ash Li"], "amy_ash_week_1", 2),
        (["Amy Ash"], "Amy Ash Li", None),
        (["1004", "1"], "1004_hw1", 2),
        (["李明", "王芳"], "王芳", 3),
        (["李明"], "王芳", None),
        (["0123", "0124"], "123", 2),
        (["s1-23", "s12-3"], "s12_3", 3),
    ],
)
def test_names_that_are_nearly_alike(filled, listed, file, line):
    result = filled([["Student", "week1"], *([name, ""] for name in listed)], standing(file))
    assert result.marks == ({line: "7.5"} if line else {})
    assert [text.split(":")[0] for text in result.unmatched] == [file] * (not line)


def test_somebody_elses_name_in_a_row_is_not_its_owners(filled):
    rows = [["Name", "Partner name", "Tutor email", "week1"], ["Al Ng", "Bo Wu", "cy@x.org", ""]]
    rows = [[*rows[0], "Marked by (name)", "Student seen with"], [*rows[1], "Di Oy", "Ed Yu"]]
    result = filled(rows, *map(standing, ("Bo Wu", "cy", "Di Oy", "Ed Yu")))
    assert (result.marks, len(result.unmatched)) == ({}, 4)


def test_half_a_name_is_enough_only_if_nobody_else_has_it(filled):
    rows = [["Forename", "Surname", "week1"], ["James", "Cole", ""], ["Dee", "James", ""]]
    result = filled([*rows, ["Al", "Ng", ""]], *map(standing, ("Cole", "James", "Ng")))
    assert (result.marks, len(result.unmatched)) == ({2: "7.5", 4: "7.5"}, 1)


def test_a_header_of_two_rows(filled):
    rows = [["", "Week 1", "", "Week 2", ""], ["Name", "In", "Mark", "In", "Mark"], ["Al"]]
    with pytest.raises(ValueError, match="--column: 'Week 1 In', 'Week 1 Mark'"):
        filled(rows, column="Week 1")
    assert filled(rows, standing("Al"), column="Week 1 Mark").table[2] == ["Al", "", "7.5"]


def test_having_no_group_is_not_a_group(filled):
    roster = [["Login", "Group"], ["zm1", "N/A"], ["sl3", "N/A"], ["sl2", "Owls"]]
    assert filled(CANVAS, standing("zm1"), roster=roster).marks == {3: "7.5"}


def test_an_id_that_belongs_to_another_name_is_not_trusted(filled):
    result = filled(CANVAS, standing("mullerzoe", "1002", "canvas"))
    assert result.unmatched == ["mullerzoe: the name is in row 3, but the id is Lee, Sam (1002)"]
    rows = [WORKSHEET, ["Participant 4", "Al Ng", "", "10.00", "-"]]
    result = filled(rows, standing("Larks", "4", "moodle"))
    assert (result.marks, len(result.unmatched)) == ({}, 1)


def test_a_group_gets_no_mark_if_two_members_handed_in(filled):
    roster = [["Login", "Group"], ["zm1", "Larks"], ["sl3", "Larks"], ["sl2", "Owls"]]
    assert filled(CANVAS, standing("zm1"), roster=roster).marks == {3: "7.5", 5: "7.5"}
    result = filled(CANVAS, standing("zm1"), standing("sl3", total=2), roster=roster)
    assert result.marks == {}
    assert result.unmatched[0].startswith("zm1: row 3 matches sl3 too")


def test_a_mark_that_is_replaced_is_named_and_an_excused_student_stays_so(filled):
    rows = [*CANVAS[:2], [*CANVAS[2][:5], "EX", ""], [*CANVAS[3][:5], "9", ""]]
    result = filled(rows, standing("zm1", total=0), standing("sl2"))
    assert [row[-1] for row in result.table[2:]] == ["EX", "7.5"]
    assert result.notes == [
        "Müller, Zoë (1001) is excused in the sheet, and stays so.",
        "Lee, Sam (1002) had 9 in the sheet, and now has 7.5.",
    ]


@pytest.mark.parametrize("saving", REWRITINGS)
def test_a_plain_sheet_keeps_what_the_spreadsheet_made_of_it(filled, tmp_path, saving):
    rows = [["Name", "Quiz", "week1"], ["Zoë", "1.5", ""], ["Mean", "1.5", ""]]
    before = filled(REWRITINGS[saving](rows)).table
    after = filled(REWRITINGS[saving](rows), standing("Zoë")).table
    (zoe,) = [row for row in before if row[0] == "Zoë"]
    zoe[2:3] = ["7.5"]
    assert after == before
    assert zoe[1] == ("1,5" if saving == "decimal commas" else "1.5")
    assert (before[0] == ["Marks, term 1"]) == (saving == "a title row")


def test_a_platforms_headers_in_other_letter_case(filled):
    rows = [[*map(str.upper, CANVAS[0][:4]), *CANVAS[0][4:]], *CANVAS[1:]]
    assert filled(rows, standing("zm1")).table == filled(CANVAS, standing("zm1")).table


def test_a_worksheet_in_another_language(filled):
    header = ["ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung"]
    header += ["Zuletzt geändert (Bewertung)", "Feedback als Kommentar"]
    rows = [header, ["Teilnehmer/in1001", "Zoë Müller", "", "", "20,00", "-", ""]]
    zoe = standing("Zoë Müller", "1001", "moodle", comment="a < b")
    assert filled(rows, zoe).table[1][3:] == ["15", "20.00", "-", "a &lt; b"]
    assert filled(rows, zoe, scale=False).table[1][3] == "7.5"
    header[3] = "Einkunn"
    with pytest.raises(ValueError, match="--column"):
        filled(rows, zoe)
    assert filled(rows, zoe, column="einkunn").table[1][3] == "15"


@pytest.mark.parametrize("before", ["- late", " 1,5 off ", "<p>Good &amp; clear</p>", "=)"])
def test_an_existing_comment_is_added_to_once_and_never_altered(filled, before):
    rows = [[*WORKSHEET, "Feedback comments"], ["Participant 4", "Al", "", "10.00", "-", before]]
    assert filled(rows, standing("Al", "4", "moodle")).table[1][-1] == before
    commented = standing("Al", "4", "moodle", comment="Neat")
    once = filled(rows, commented).table
    assert once[1][-1] == f"{before}\nNeat"
    assert filled(once, commented).table == once


@pytest.mark.parametrize(
    ("stated", "mark"),
    [("20", "15"), ("20,00", "15"), ("1,000.00", "750"), ("1.000,00", "750"), ("1 000,00", "750")],
)
def test_a_maximum_as_each_language_writes_it(filled, stated, mark):
    rows = [WORKSHEET, ["Participant 4", "Al", "", stated, "-"]]
    assert filled(rows, standing("Al", "4", "moodle")).marks == {2: mark}
    assert filled(rows, standing("Al", "4", "moodle"), out_of=2).marks == {2: "1.5"}


def test_a_plain_sheet_states_no_maximum(filled):
    rows = [["Name", "week1 (out of 50)", "Maximum"], ["Out of", "50", ""], ["Al", "", "50"]]
    result = filled(rows, standing("Al"))
    assert (result.marks, result.missing) == ({3: "7.5"}, [])
    assert "seems to be out of 50. If so, give --out-of 50" in result.reading[2]


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (CANVAS, {"title": "hw"}, r"2 columns .* --column: 'Quiz \(11\)', 'Week 1 \(12\)'"),
        (CANVAS, {"column": "Essay"}, "no column like 'Essay'"),
        (CANVAS, {"column": "Current"}, "no column like 'Current'"),
        ([*CANVAS, ["Ng, Al", "1.2E+11"]], {}, "row 6 .* rounded"),
        ([*CANVAS, ["Ng", "Al", "1004", "an", "A", "1", "", "2"]], {}, "row 6 .* more cells"),
        ([["name", "mark"], ["amy", ""]], {}, "is a plain sheet, .* --column: 'name', 'mark'"),
        ([["name", "Week 10"], ["amy", ""]], {"column": "Week 1"}, "no column like 'Week 1'"),
        (
            [
                [*WORKSHEET[:3], "Scale", WORKSHEET[4]],
                ["Participant 4", "Al", "", "Fail\nPass", "-"],
            ],
            {},
            "a scale of words",
        ),
        ([WORKSHEET, ["Participant 4", "Al", "", "Fail, Pass", "-"]], {}, "a scale of words"),
        (
            [[*GRADE_CENTRE, "Week 1 [Total Pts: 20 Percentage] |7"], ["Ng", "Al", "an", ""]],
            {},
            "shown as Percentage",
        ),
        (
            [
                [*GRADE_CENTRE, "Week 1 [Gesamtpunktzahl: 1.000 Ergebnis] |7"],
                ["Ng", "Al", "an", ""],
            ],
            {},
            "'1.000', which is not clearly a number",
        ),
        (CANVAS, {"roster": [["name", "seat"], ["amy", "1"]]}, "no column called Group or Team"),
        (b"PK\x03\x04", {}, "damaged, or is not an Excel workbook"),
        (b"\xd0\xcf\x11\xe0", {}, "an old or a locked Excel workbook"),
        ([["Name", "week1", "In"], ["Al"], ["Name", "In", "week1"]], {}, "row 3 .* second header"),
        ([["Name", "week1", "week1"], ["Al"]], {}, "give one another header"),
        (b"\n\n", {}, "is empty"),
    ],
)
def test_a_sheet_that_is_unclear_is_refused_with_the_reason(filled, content, options, cause):
    with pytest.raises(ValueError, match=cause):
        filled(content, **options)
