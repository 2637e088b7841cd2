"""Filling in the sheet that the instructor downloaded from Canvas, Moodle or Blackboard."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape

from course.grading.sheets import Sheet
from course.grading.standings import Standing
from course.submissions.tables import Row, figure, number


@dataclass
class Filled:
    """The table to upload, and what the instructor should know about it."""

    table: list[list[str]]
    entered: int = 0
    notes: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """In the sheet, with no submission."""
    unmatched: list[str] = field(default_factory=list)
    """With a submission, and no one row."""
    waiting: list[str] = field(default_factory=list)
    """Matched, but with no final mark."""


def _forms(text: str) -> set[str]:
    """The ways to know a name by, whatever its accents, punctuation or order."""
    bare = "".join(
        c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c)
    )
    words = re.findall(r"[^\W_]+", bare)
    return {"".join(words), " ".join(sorted(words))} - {""}


def _rows_for(sheet: Sheet, standings: Sequence[Standing]) -> list[tuple[Standing, list[Row]]]:
    by_id, exactly, loosely = (defaultdict[str, list[Row]](list) for _ in range(3))
    for row in sheet.students:
        by_id[sheet.id_of(row)].append(row)
        known_as = sheet.names_of(row)
        for name in {name.casefold() for name in known_as}:
            exactly[name].append(row)
        for form in set[str]().union(*map(_forms, known_as)):
            loosely[form].append(row)

    def rows(standing: Standing) -> list[Row]:
        student = standing.student
        if student.platform == sheet.platform and student.id:
            return by_id[sheet.tidy_id(student.id)]
        near = {row.line: row for form in sorted(_forms(student.name)) for row in loosely[form]}
        return exactly[student.name.casefold()] or list(near.values())

    return [(standing, rows(standing)) for standing in standings]


def _with_comment(feedback: str, comment: str) -> str:
    """Moodle takes it as HTML, where a sign that would start a formula can be spelt another way."""
    comment = re.sub(r"^[-+=@]", lambda sign: f"&#{ord(sign[0])};", escape(comment, quote=False))
    return feedback if comment in feedback else f"{feedback}\n{comment}".strip()


def fill(sheet: Sheet, standings: Sequence[Standing], out_of: float, *, scale: bool) -> Filled:
    """A grade is entered only where one row and one submission can only mean each other."""
    filled, claims, doubtful = Filled([]), defaultdict[int, list[Standing]](list), set[int]()
    for standing, rows in _rows_for(sheet, standings):
        student = standing.student
        if len(rows) == 1:
            claims[rows[0].line].append(standing)
        elif rows:
            doubtful |= {row.line for row in rows}
            lines = " and ".join(str(row.line) for row in rows)
            filled.unmatched.append(
                f"{standing.label}: rows {lines} could each be theirs; name the file by a login or "
                "an id"
            )
        elif student.platform == "anonymous":
            filled.unmatched.append(
                f"{standing.label}: an anonymous download does not say whose it is"
            )
        else:
            by = (
                f"the id {student.id}"
                if student.platform == sheet.platform and student.id
                else "that name"
            )
            filled.unmatched.append(f"{standing.label}: no row has {by}")

    most = sheet.points
    factor = most / out_of if scale and most else 1
    if most and most != out_of:
        verb = "scaled to match" if scale else "entered as they are"
        filled.notes.append(
            f"The set is out of {out_of:g} and the column out of {most:g}. Marks are {verb}."
        )
    elif not most and sheet.platform:
        filled.notes.append(f"The column's maximum is not given, so marks are out of {out_of:g}.")
    for row in sheet.rows:
        cells, theirs = sheet.tidy(row), claims[row.line]
        if sheet.platform and not sheet.is_student(row) and "Points Possible" not in cells:
            continue  # such as a row of averages, which the platform would refuse
        filled.table.append(cells)
        if len(theirs) > 1:
            filled.unmatched += [
                f"{s.label}: row {row.line} matches {len(theirs)} submissions" for s in theirs
            ]
        elif theirs and (theirs[0].total is None or theirs[0].unmarked):
            why = (
                f"{', '.join(theirs[0].unmarked)} needs marking"
                if theirs[0].unmarked
                else theirs[0].status
            )
            filled.waiting.append(f"{theirs[0].label}: {why}")
        elif theirs and cells[sheet.grade].casefold() in ("ex", "excused", "exempt"):
            filled.notes.append(f"{theirs[0].label} is excused in the sheet, and stays so.")
        elif theirs:
            grade, before = figure(round((theirs[0].total or 0) * factor, 2)), cells[sheet.grade]
            if number(before) not in (None, float(grade)):
                filled.notes.append(
                    f"{theirs[0].label} had {before} in the sheet, and now has {grade}."
                )
            cells[sheet.grade], filled.entered = grade, filled.entered + 1
            if sheet.comment is not None and (comment := theirs[0].entered.get("comment")):
                cells[sheet.comment] = _with_comment(cells[sheet.comment], comment)
        elif row.line not in doubtful and sheet.is_student(row):
            filled.missing.append(sheet.label_of(row))
    filled.table.insert(0, sheet.header)
    return filled
