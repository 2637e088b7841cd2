"""Over generated classes, names and sheets: nobody is merged, and nobody gets another's mark."""

import tempfile
import unicodedata
from pathlib import Path
from typing import NamedTuple

from hypothesis import given, settings
from hypothesis import strategies as st

from course.grading.gradebook import fill
from course.grading.sheets import read_sheet
from course.grading.standings import Standing
from course.submissions import open_class
from tests.grading.classroom import zipped
from tests.grading.spreadsheets import SAVINGS

# Few enough that namesakes are common, and chosen to be taken for each other.
WORDS = ["Ann", "Anna", "Ali", "Li", "Lee", "José", "Jose", "O'Neil", "ONeil", "Ann-Li", "de Li"]


class Person(NamedTuple):
    first: str
    last: str
    id: int
    has_handed_in: bool
    is_listed: bool

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def login(self):
        return f"{bare(self.first)[0]}_{self.id}"


def bare(text):
    return unicodedata.normalize("NFD", text).encode("ascii", "ignore").decode().lower()


def sortable(person):
    return "".join(filter(str.isalpha, bare(person.last + person.first)))


# Each takes a person, and how many before them have had the same file name.
FILES = {
    "canvas": lambda p, n: f"{sortable(p)}_{p.id}_{9000 + p.id}_hw.ipynb",
    "moodle": lambda p, n: f"{p.name}_{p.id}_assignsubmission_file/hw.ipynb",
    "blackboard": lambda p, n: f"Week_1_{p.login}_attempt_2026-10-05-16-20-00_hw.ipynb",
    "brightspace": lambda p, n: f"{p.id}-7 - {p.name} - Oct 5, 2026 420 PM/hw.ipynb",
    "name": lambda p, n: f"{p.name}{f'({n})' * bool(n)}.ipynb",
    "surname first": lambda p, n: f"{p.last}, {p.first}{f' ({n})' * bool(n)}.ipynb",
    "underscores": lambda p, n: f"{bare(p.name).replace(' ', '_')}{f'({n})' * bool(n)}.ipynb",
    "login": lambda p, n: f"{p.login}/hw.ipynb",
}
# Each is the rows above the students, and a student's row. The marks go in the last column.
SHEETS = {
    "canvas": (
        [
            ["Student", "ID", "SIS Login ID", "Section", "week1 (3)"],
            ["Points Possible", "", "", "", "10"],
        ],
        lambda p: [f"{p.last}, {p.first}", str(p.id), p.login, "A", ""],
    ),
    "moodle": (
        [["Identifier", "Full name", "Last modified (grade)", "Maximum Grade", "Grade"]],
        lambda p: [f"Participant {p.id}", p.name, "-", "10.00", ""],
    ),
    "blackboard": (
        [["Last Name", "First Name", "Username", "week1 [Total Pts: 10 Score] |3"]],
        lambda p: [p.last, p.first, p.login, ""],
    ),
    "brightspace": (
        [["Username", "Last Name", "First Name", "End-of-Line Indicator", "week1 Points Grade"]],
        lambda p: [f"#{p.login}", p.last, p.first, "#", ""],
    ),
    "plain": ([["Name", "Login", "week1"]], lambda p: [p.name, p.login, ""]),
    "split": ([["Surname", "Forename", "week1"]], lambda p: [p.last, p.first, ""]),
}
BY_ID = ("canvas", "moodle", "blackboard")

word = st.sampled_from(WORDS)
usually = st.sampled_from([True, True, True, False])
people = st.builds(Person, word, word, st.integers(1, 130), usually, usually)
classes = st.lists(people, min_size=2, max_size=8, unique_by=lambda person: person.id)
routes = st.sampled_from([(kind, kind) for kind in BY_ID]) | st.tuples(
    st.sampled_from(list(FILES)), st.sampled_from(list(SHEETS))
)


@settings(max_examples=400)
@given(classes, routes, st.sampled_from(list(SAVINGS)))
def test_a_mark_goes_to_its_owner_or_is_named_as_unmatched(everyone, route, saving):
    """Somebody who is not in the sheet can be told from a namesake who is only by an id."""
    naming, kind = route
    by_id = naming == kind in BY_ID
    listed = [p for i, p in enumerate(everyone) if p.is_listed or not (by_id and i)]
    handed_in = [p for i, p in enumerate(everyone) if p.has_handed_in or i < 2]
    names = [FILES[naming](person, 0) for person in handed_in]
    files = {
        FILES[naming](person, names[:i].count(names[i])): f"{{{i}".encode()
        for i, person in enumerate(handed_in)
    }
    above, row_of = SHEETS[kind]
    with tempfile.TemporaryDirectory() as name:
        (download := Path(name, "class.zip")).write_bytes(zipped(files))
        Path(name, "sheet").write_bytes(SAVINGS[saving]([*above, *map(row_of, listed)]))
        sheet = read_sheet(Path(name, "sheet"), None, "week1")
        with open_class(download, ["f"], sheet=sheet) as submissions:
            owners = {s.student: [int(part.content[1:]) for part in s.read()] for s in submissions}

    assert sorted(owners.values()) == [[i] for i in range(len(handed_in))]
    standings = [
        Standing(student, "graded", {"f": i}, i, [], {}, {}, f"person {i}")
        for student, (i,) in owners.items()
    ]
    result = fill(sheet, standings, 10, scale=True)
    rows = dict(zip(listed, sheet.students, strict=True))
    named = {int(line.split(":")[0].split()[1]) for line in result.unmatched}
    expected = {rows.get(p): str(i) for i, p in enumerate(handed_in) if i not in named}
    assert result.marks == expected
    if by_id:
        assert named == {i for i, person in enumerate(handed_in) if person not in listed}
    elif naming in ("name", "moodle", "brightspace"):  # then only a near namesake is a doubt
        letters = [sorted(sortable(person)) for person in everyone]
        assert all(letters.count(sorted(sortable(handed_in[i]))) > 1 for i in named)
