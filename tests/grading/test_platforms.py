"""From each platform's download and sheet to its upload, through the command."""

# ruff: noqa: E501

from typing import NamedTuple

import openpyxl
import pytest
from typer.testing import CliRunner

from course.cli import app
from tests.grading.classroom import BLANK, ONLY_WINS, RIGHT, course, lay_out, notebook
from tests.grading.spreadsheets import REWRITINGS, SAVINGS, as_rows, as_text, as_workbook

TEN, SIX, NOUGHT = RIGHT, ONLY_WINS, notebook(BLANK)
WHEN = "attempt_2026-10-05-16-20-00"


class Class(NamedTuple):
    """`taken` is what the command says of the platform, column, maximum and matching."""

    files: dict
    sheet: str
    upload: str
    taken: tuple
    options: tuple = ()
    roster: str = ""


def rows(text):
    """A table written with bars between its cells."""
    lines = text.strip().splitlines()
    return [[cell.strip().replace("¦", "|") for cell in line.split("|")] for line in lines]


PLATFORMS = {
    "Canvas": Class(
        {"mullerzoe_71_801_hw.ipynb": TEN, "de_vriesjan_LATE_72_802_hw.ipynb": SIX},
        """
        Student         | ID | SIS User ID | Section | Essay (5) | Week 1 (6) | Current Score
        Points Possible |    |             |         | 50.00     | 1,000.00   | (read only)
        Müller, Zoë     | 71 | 00417       | A       | 41.50     |            | 83
        de_Vries, Jan   | 72 | 00418       | A       | 30.00     |            | 60
        Orr, Una        | 73 | 00419       | B       |           | 12.5       |
        """,
        """
        Student         | ID | SIS User ID | Section | Week 1 (6)
        Points Possible |    |             |         | 1000.00
        Müller, Zoë     | 71 | 00417       | A       | 1000
        de_Vries, Jan   | 72 | 00418       | A       | 600
        Orr, Una        | 73 | 00419       | B       | 12.5
        """,
        ("a Canvas gradebook", "Week 1 (6)", "1000. The set is out of 10", "2 by Canvas's ID"),
    ),
    "Canvas, with split names and groups": Class(
        {"night_owls_72_801_hw.ipynb": TEN, "team_2_73_802_hw.ipynb": SIX},
        """
        LastName        | FirstName | ID | Section | Week 1 (6)
        Points Possible |           |    |         | 10
        Müller          | Zoë       | 71 | A       |
        Vries           | Jan       | 72 | A       |
        Orr             | Una       | 73 | B       |
        """,
        """
        LastName        | FirstName | ID | Section | Week 1 (6)
        Points Possible |           |    |         | 10
        Müller          | Zoë       | 71 | A       | 10
        Vries           | Jan       | 72 | A       | 10
        Orr             | Una       | 73 | B       | 6
        """,
        ("a Canvas gradebook", "Week 1 (6)", "10, the same", "2 by group"),
        roster="""
        name       | canvas_user_id | group_name
        Zoë Müller | 71             | Night Owls
        Jan Vries  | 72             | Night Owls
        Una Orr    | 73             | Team 2
        """,
    ),
    "Moodle": Class(
        {
            "Zoë Müller_31_assignsubmission_file/hw.ipynb": TEN,
            "Jan Vries_32_assignsubmission_file_hw.ipynb": SIX,
        },
        """
        Identifier     | Full name  | Grade | Maximum Grade | Last modified (grade) | Feedback comments
        Participant 32 | Jan Vries  |       | 25.00         | -                     | - see me; soon
        Participant 31 | Zoë Müller |       | 25.00         | -                     |
        """,
        """
        Identifier     | Full name  | Grade | Maximum Grade | Last modified (grade) | Feedback comments
        Participant 32 | Jan Vries  | 15    | 25.00         | -                     | - see me; soon
        Participant 31 | Zoë Müller | 25    | 25.00         | -                     |
        """,
        ("a Moodle grading worksheet", "Grade", "25. The set", "2 by Moodle's Identifier"),
    ),
    "Moodle, with groups whose ids are participants' too": Class(
        {
            "Night Owls_2_assignsubmission_file/hw.ipynb": TEN,
            "Larks_1_assignsubmission_file/hw.ipynb": NOUGHT,
        },
        """
        Identifier    | Full name  | Group      | Grade | Maximum Grade | Last modified (grade)
        Participant 1 | Zoë Müller | Night_Owls |       | 10.00         | -
        Participant 2 | Jan Vries  | Larks      |       | 10.00         | -
        Participant 3 | Una Orr    | Night_Owls |       | 10.00         | -
        """,
        """
        Identifier    | Full name  | Group      | Grade | Maximum Grade | Last modified (grade)
        Participant 1 | Zoë Müller | Night_Owls | 10    | 10.00         | -
        Participant 2 | Jan Vries  | Larks      | 0     | 10.00         | -
        Participant 3 | Una Orr    | Night_Owls | 10    | 10.00         | -
        """,
        ("a Moodle grading worksheet", "Grade", "10, the same", "2 by group"),
    ),
    "Blackboard": Class(
        {f"Week 1_zm_4_{WHEN}_hw.ipynb": TEN, f"Week 1_00912_{WHEN}_hw.ipynb": SIX},
        """
        Last Name | First Name | Username | Essay [Total Pts: 5 Score] ¦8 | Week 1 [Total Pts: 1,000 Score] ¦9
        Müller    | Zoë        | zm_4     | 4.5                           | Needs Grading
        Vries     | Jan        | 00912    |                               | Needs Grading
        """,
        """
        Last Name | First Name | Username | Week 1 [Total Pts: 1,000 Score] ¦9
        Müller    | Zoë        | zm_4     | 1000
        Vries     | Jan        | 00912    | 600
        """,
        ("a Blackboard", "Week 1 [Total", "1000. The set", "2 by Blackboard's Username"),
    ),
    "Brightspace": Class(
        {
            "61-9 - Zoë Müller - Oct 5, 2026 420 PM/hw.ipynb": TEN,
            "62-9 - jv2 Jan Vries - Oct 5, 2026 1105 AM - hw.ipynb": SIX,
            "index.html": b"<html>",
        },
        """
        OrgDefinedId | Username | Last Name | First Name | Essay Points Grade <Numeric MaxPoints:5> | Week 1 Points Grade <Numeric MaxPoints:40 Weight:10> | End-of-Line Indicator
        #0041 | #zm4 | Müller | Zoë | 4.5 | | #
        #0042 | #jv1 | Vries  | Jan | 3   | | #
        #0043 | #jv2 | Vries  | Jan | 2   | | #
        """,
        """
        OrgDefinedId | Username | Last Name | First Name | Week 1 Points Grade <Numeric MaxPoints:40 Weight:10> | End-of-Line Indicator
        #0041 | #zm4 | Müller | Zoë | 40 | #
        #0042 | #jv1 | Vries  | Jan |    | #
        #0043 | #jv2 | Vries  | Jan | 24 | #
        """,
        ("a Brightspace", "Week 1 Points", "40. The set", "1 by name or id, 1 by Brightspace's"),
    ),
}
KEPT_WHOLE = {
    "Google Classroom": Class(
        {"Zoë Müller - Week 1.ipynb": TEN, "Week 1 - Jan Vries(1).ipynb": SIX},
        """
        Last Name | First Name | Email Address  | Essay | Week 1
        Date      |            |                | 1 Oct | 5 Oct
        Points    |            |                | 50    | 20
        Müller    | Zoë        | zm@example.org | 41.5  |
        Vries     | Jan        | jv@example.org | 30    |
        """,
        """
        Last Name | First Name | Email Address  | Essay | Week 1
        Date      |            |                | 1 Oct | 5 Oct
        Points    |            |                | 50    | 20
        Müller    | Zoë        | zm@example.org | 41.5  | 20
        Vries     | Jan        | jv@example.org | 30    | 12
        """,
        ("a Google Classroom", "Week 1", "20. The set", "2 by name or id"),
    ),
    "GitHub Classroom": Class(
        {"week-1-jan/hw.ipynb": SIX, "week-1-not-jan/hw.ipynb": TEN},
        """
        identifier | github_username | github_id | name
        Zoë Müller | Not-Jan         | 5501      | Jan Vries
        Jan Vries  | jan             | 5502      |
        Una Orr    |                 |           |
        """,
        """
        identifier | github_username | github_id | name      | week1
        Zoë Müller | Not-Jan         | 5501      | Jan Vries | 10
        Jan Vries  | jan             | 5502      |           | 6
        Una Orr    |                 |           |           |
        """,
        ("a GitHub Classroom roster", "week1", "none is given", "2 by GitHub login"),
    ),
    "GitHub Classroom, into another sheet": Class(
        {"week-1-jan/hw.ipynb": SIX, "week-1-owl/hw.ipynb": TEN},
        "Name | Email | week1 \n Zoë Müller | zm@example.org | \n Jan Vries | jv@example.org |",
        "Name | Email | week1 \n Zoë Müller | zm@example.org | 10\n Jan Vries | jv@example.org | 6",
        ("a plain sheet", "week1", "none is given", "2 by GitHub login, through the roster"),
        roster="""
        identifier     | github_username | github_id | name
        jv@example.org | jan             | 5502      |
        zm@example.org | owl             | 5501      |
        """,
    ),
    "plain, with some of Moodle's headers": Class(
        {"Zoë Müller.ipynb": TEN, "Jan Vries.ipynb": SIX},
        "Identifier | Name | Mark | Essay \n s1 | Zoë Müller | | 62 \n s2 | Jan Vries | | 62",
        "Identifier | Name | Mark | Essay \n s1 | Zoë Müller | 10 | 62\n s2 | Jan Vries | 6 | 62",
        ("a plain sheet", "Mark", "none is given", "2 by name or id"),
        ("--column", "mark"),
    ),
    "plain, with some of Canvas's headers": Class(
        {"Zoë Müller.ipynb": TEN, "00124.ipynb": SIX},
        """
        Student    | ID    | Mark | Seats | Note
        Una Orr    |       | 7    |       | =A1
        Zoë Müller | 00123 |      | 1,2   | "quiet"; -ish
        Jan Vries  | 00124 |      | 3.50  |
        """,
        """
        Student    | ID    | Mark | Seats | Note
        Una Orr    |       | 7    |       | =A1
        Zoë Müller | 00123 | 10   | 1,2   | "quiet"; -ish
        Jan Vries  | 00124 | 6    | 3.50  |
        """,
        ("a plain sheet", "Mark", "none is given", "2 by name or id"),
        ("--column", "Mark"),
    ),
    "plain, with the marks first and names split": Class(
        {"muller_zoe.ipynb": TEN, "Jan Vries/hw.ipynb": SIX},
        """
        Week 1 (quiz) | Week 10 | Surname | Forename
                      | 3       | Müller  | Zoë
                      |         | Vries   | Jan
        """,
        """
        Week 1 (quiz) | Week 10 | Surname | Forename
        5             | 3       | Müller  | Zoë
        3             |         | Vries   | Jan
        """,
        ("a plain sheet", "Week 1 (quiz)", "5. The set", "2 by name or id"),
        ("--column", "week 1", "--out-of", "5"),
    ),
    "plain, with work in folders by seminar": Class(
        {"Mon/Zoë Müller.ipynb": TEN, "late/Jan Vries week1.ipynb": SIX},
        "Name | Group | week1 \n Zoë Müller | Mon | \n Jan Vries | Tue | \n Una Orr | Mon |",
        "Name | Group | week1 \n Zoë Müller | Mon | 10 \n Jan Vries | Tue | 6\n Una Orr | Mon |",
        ("a plain sheet", "week1", "none is given", "2 by name or id"),
    ),
    "plain, with a blank first cell and groups": Class(
        {"Night Owls.ipynb": TEN, "Jan Vries.ipynb": SIX},
        """
                   | Team       | Week 1
        Zoë Müller | Night Owls |
        Jan Vries  |            |
        Una Orr    | Night Owls |
        """,
        """
                   | Team       | Week 1
        Zoë Müller | Night Owls | 10
        Jan Vries  |            | 6
        Una Orr    | Night Owls | 10
        """,
        ("a plain sheet", "Week 1", "none is given", "1 by group"),
    ),
}


@pytest.mark.parametrize("kind", PLATFORMS | KEPT_WHOLE)
def test_the_upload_is_the_same_however_the_sheet_was_saved(example, tmp_path, kind):
    files, sheet, upload, taken, options, roster = (PLATFORMS | KEPT_WHOLE)[kind]
    arguments = ["grade", example.path.parent, lay_out(tmp_path / "class", files), *options]
    arguments += ["--out", tmp_path / "out", "--gradebook", tmp_path / "sheet.csv"]
    arguments += ["--roster", tmp_path / "roster.csv"] * bool(roster)
    for saving, saved in (SAVINGS | (REWRITINGS if kind in PLATFORMS else {})).items():
        if "=A1" in sheet and "workbook" in saving:
            continue  # where it would be a formula, which the test of workbooks has
        lay_out(tmp_path, {"sheet.csv": saved(rows(sheet))})
        lay_out(tmp_path, {"roster.csv": saved(rows(roster))} if roster else {})
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        assert as_rows(tmp_path / "out/upload.csv") == rows(upload), (saving, result.output)
        for line, words in zip(result.stdout.splitlines(), taken, strict=False):
            assert words in line, saving


def test_a_workbook_comes_back_with_its_formulas_formats_and_other_tabs(example, tmp_path):
    grid = [["Id", "Name", "Mark", "Double"], [417, "Zoë", None, "=C2*2"], [418, "Jan", 1, "=C3*2"]]
    (path := tmp_path / "marks.xlsx").write_bytes(as_workbook(grid, Notes=[["Ask Jan", 2]]))
    book = openpyxl.load_workbook(path)
    book.active["A2"].number_format = "00000"
    book.active["C2"].font = openpyxl.styles.Font(bold=True)
    book.save(path)
    arguments = ["grade", example.path.parent, lay_out(tmp_path / "class", {"00417.ipynb": SIX})]
    arguments += ["--out", tmp_path / "out", "--gradebook", path, "--column", "Mark"]
    assert "Name one with --tab: 'Sheet', 'Notes'" in course(*arguments, code=2)
    assert "upload.xlsx, with 1 entered" in course(*arguments, "--tab", "sheet")
    book = openpyxl.load_workbook(tmp_path / "out/upload.xlsx")
    grid[1][2] = 6
    assert list(map(list, book["Sheet"].values)) == grid
    assert list(book["Notes"].values) == [("Ask Jan", 2)]
    assert (book["Sheet"]["A2"].number_format, book["Sheet"]["C2"].font.b) == ("00000", True)

    path.write_text(as_text([["Id", "Mark"], ["00417", ""]]))
    assert "upload.xlsx is from an earlier run. Do not upload it." in course(*arguments)
