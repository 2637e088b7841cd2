"""Recognising a downloaded gradebook: whose it is, and which column takes the marks."""

import re
from dataclasses import dataclass
from pathlib import Path

from course.submissions import tables
from course.submissions.tables import Row, folded, number

# A platform refuses its own headers in any other letter case.
_SPELLINGS = (
    *("Student", "ID", "SIS User ID", "SIS Login ID", "Integration ID", "Section"),
    *("Identifier", "Full name", "ID number", "Email address", "Status", "Grade", "Maximum Grade"),
    *("Grade can be changed", "Last modified (submission)", "Last modified (grade)"),
    *("Feedback comments", "Last Name", "First Name", "Username", "Student ID"),
)
_MOODLE_GRADE = ("grade", "bewertung", "note", "calificación", "cijfer", "valutazione", "nota")
_NAMING = re.compile(r"name|nom|naam|student|mail|correo|courriel|user|login|\bid\b")
_CANVAS_COLUMN = re.compile(r"(.+?) ?\((\d+)\)")
_BLACKBOARD_COLUMN = re.compile(r"(.+?) ?(?:\[[^\]\d]*([\d.,]+)?[^\]]*\] ?)?\|(\d+)")
_PARTICIPANT = re.compile(r"[^\W\d][^\d@]*?(\d+)")
_DECIMAL_COMMA = re.compile(r"-?\d+,\d{1,2}")


@dataclass(frozen=True)
class Sheet:
    """`id`, `grade` and `comment` are column numbers. With no `platform`, it goes by names."""

    platform: str
    header: list[str]
    rows: list[Row]
    id: int
    grade: int
    points: float | None = None
    comment: int | None = None

    @property
    def students(self) -> list[Row]:
        return list(filter(self.is_student, self.rows))

    def is_student(self, row: Row) -> bool:
        return bool(self.id_of(row))

    def id_of(self, row: Row) -> str:
        if self.platform == "moodle":
            return found[1] if (found := _PARTICIPANT.fullmatch(row[self.id])) else ""
        return self.tidy_id(row[self.id])

    def tidy_id(self, text: str) -> str:
        """A spreadsheet may have made 012345 into 12,345 or 12345.0."""
        digits = re.sub(r"[,.'\s](?=\d{3}(?!\d))|[.,]00?$|^'", "", text)
        return str(int(digits)) if digits.isdecimal() and len(digits) < 30 else text.casefold()

    def names_of(self, row: Row) -> list[str]:
        cells = {folded(name): row[i] for i, name in enumerate(self.header) if i != self.grade}
        names = [
            text
            for name, text in cells.items()
            if _NAMING.search(name) and name not in ("first name", "last name")
        ]
        names += [text.partition("@")[0] for text in names if "@" in text]
        first, last = cells.get("first name", ""), cells.get("last name", "")
        names += [
            f"{first} {last}",
            f"{last} {first}",
            *(" ".join(n.split(",")[::-1]) for n in names if "," in n),
        ]
        return [name.strip() for name in (*names, row[self.id]) if name.strip()]

    def label_of(self, row: Row) -> str:
        name = row[self.id + 1] if self.platform == "moodle" else self.names_of(row)[0]
        return name if name == row[self.id] else f"{name} ({row[self.id]})"

    def tidy(self, row: Row) -> list[str]:
        """The row as the platform wrote it, before any spreadsheet saved it in its own way."""
        cells = [row[i] for i in range(len(self.header))]
        for i, name in enumerate(self.header):
            if _DECIMAL_COMMA.fullmatch(cells[i]) and name != "Section":
                cells[i] = cells[i].replace(",", ".")
        if self.platform == "canvas" and self.id_of(row).isdecimal():
            cells[self.id] = self.id_of(row)
        return ["Points Possible" if folded(c) == "points possible" else c for c in cells]


def read_sheet(path: Path, column: str | None, title: str) -> Sheet:
    """`column` is the header to fill in, or part of it. Failing that, `title` may settle it."""
    rows = tables.read_rows(path)
    for start in range(min(len(rows), 20)):
        kept = [i for i, name in enumerate(rows[start].cells) if name]
        spelling = {folded(name): name for name in _SPELLINGS}
        header = [spelling.get(folded(rows[start][i]), rows[start][i]) for i in kept]
        body = [
            Row(r.line, [r[i] for i in kept])
            for r in rows[start + 1 :]
            if r.cells != rows[start].cells
        ]
        if len(header) < 2 or not body:
            continue
        if sheet := _recognised(path, header, body, column, title):
            for row in rows[start + 1 :]:
                if any(row.cells[len(rows[start].cells) :]):
                    raise ValueError(
                        f"row {row.line} of {path} has more cells than the header; is a comma in a "
                        "name or a number not in quotes?"
                    )
            for row in sheet.rows:
                if re.fullmatch(r"\d[.,]\d+E\+\d+", row[sheet.id], re.IGNORECASE):
                    raise ValueError(
                        f"row {row.line} of {path} has the id {row[sheet.id]}, which a spreadsheet "
                        "has rounded; download it again"
                    )
            return sheet
    raise ValueError(
        f"{path} is not a Canvas gradebook, a Moodle grading worksheet or a Blackboard download "
        "with students in it. For any other sheet of names, give the header to fill with --column"
    )


def _recognised(
    path: Path, header: list[str], body: list[Row], column: str | None, title: str
) -> Sheet | None:
    def matching(form: re.Pattern[str]) -> dict[int, str]:
        return {i: found[1] for i, name in enumerate(header) if (found := form.fullmatch(name))}

    if "Student" in header and "ID" in header:
        grade = _choose(path, header, matching(_CANVAS_COLUMN), column, title)
        possible = (row[grade] for row in body if not row[header.index("ID")])
        points = next(filter(None, map(number, possible)), None)
        return Sheet("canvas", header, body, header.index("ID"), grade, points)
    if columns := matching(_BLACKBOARD_COLUMN):
        grade = _choose(path, header, columns, column, title)
        found = _BLACKBOARD_COLUMN.fullmatch(header[grade])
        username = header.index("Username") if "Username" in header else 2
        return Sheet(
            "blackboard", header, body, username, grade, number((found and found[2]) or "")
        )
    first = header.index("Identifier") if "Identifier" in header else 0
    prefixes = {
        folded(re.sub(r"\d+$", "", row[first]))
        for row in body
        if _PARTICIPANT.fullmatch(row[first])
    }
    looks_right = len(prefixes) == 1 and all(_PARTICIPANT.fullmatch(row[first]) for row in body)
    if "Identifier" in header or (
        looks_right and len(header) >= 6 and not _PARTICIPANT.fullmatch(header[0])
    ):
        grades = {i: name for i, name in enumerate(header) if folded(name) in _MOODLE_GRADE}
        grade = _choose(path, header, grades, column, title)
        most = header.index("Maximum Grade") if "Maximum Grade" in header else grade + 1
        points = next(filter(None, (number(row[most]) for row in body)), None)
        comments = (
            i
            for i, name in enumerate(header)
            if re.search(r"feedback|feed-back|retroaliment", folded(name))
        )
        return Sheet("moodle", header, body, first, grade, points, next(comments, None))
    if column and folded(column) in map(folded, header):
        return Sheet("", header, body, 0, _choose(path, header, {}, column, title))
    return None


def _choose(
    path: Path, header: list[str], candidates: dict[int, str], column: str | None, title: str
) -> int:
    def letters(text: str) -> str:
        return "".join(re.findall(r"[^\W_]+", text.casefold()))

    found = list(candidates)
    if column:
        found = (
            [i for i, name in enumerate(header) if folded(name) == folded(column)]
            or [i for i, name in candidates.items() if folded(name) == folded(column)]
            or [i for i in candidates if folded(column) in folded(header[i])]
        )
    elif len(found) > 1:
        titles = (letters(title), letters(title).lstrip("0123456789"))
        found = [i for i in found if letters(candidates[i]) in titles] or found
    if len(found) == 1:
        return found[0]
    options = ", ".join(repr(header[i]) for i in found or candidates or range(len(header)))
    trouble = f"no column like {column!r} for" if column else "no column for"
    if found:
        trouble = f"{len(found)} columns that could take"
    raise ValueError(f"{path} has {trouble} these marks. Name one with --column: {options}")
