"""Telling what the instructor typed into marks.csv from what the marker put there.

Each row carries a `ref`, under which the row is remembered as it was written. So an edit is found
even after the rows have been sorted, or in a copy that was left open during a later run.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from itertools import dropwhile
from math import isclose
from pathlib import Path
from typing import Any

from course import storage
from course.grading.sets import OTHER_COLUMNS
from course.submissions import Student, tables
from course.submissions.tables import Row, figure, folded, number

_KIND, _VERSION = "grading entries", 1
_NOT_EDITABLE = set(OTHER_COLUMNS) - {"total", "comment"}

Cells = dict[str, str]


@dataclass
class Entry:
    """Some of a student's cells, by column, and a digest of the work that they are for."""

    student: Student
    cells: Cells = field(default_factory=dict)
    work: str = ""


def _restored(stored: Mapping[str, Any]) -> dict[str, Entry]:
    return {key: Entry(Student(**e["student"]), e["cells"], e["work"]) for key, e in stored.items()}


class Entries:
    """`entered` is what the instructor has typed, by student, and `columns` those they added."""

    def __init__(self, out: Path, points: Mapping[str, float]) -> None:
        self.sheet, self._path = out / "marks.csv", out / "records/entries.json"
        self._points = points
        data = {}
        if self._path.exists():
            data = storage.load(self._path, _KIND, _VERSION)
        elif self.sheet.exists():
            raise ValueError(
                f"{self.sheet} has no record of how it was made, so it is left alone; move it, or "
                "choose another folder"
            )
        self.entered, self._written = (
            _restored(data.get("entered", {})),
            _restored(data.get("rows", {})),
        )
        self.columns: list[str] = data.get("columns", [])
        self._latest: list[str] = data.get("latest", [])
        self._questions = sorted({*data.get("questions", []), *points})  # past ones too

    def absorb(self) -> None:
        """Take in any edits. Raises `ValueError`, having stored nothing, if one makes no sense."""
        if not self.sheet.exists():
            return
        header, rows = self._read()
        self.columns = [c for c in header if c and c not in (*OTHER_COLUMNS, *self._questions)]
        by_name = {self._written[ref].cells["student"]: self._written[ref] for ref in self._latest}
        lines: dict[Student, int] = {}
        for row in rows:
            cells = {name: tables.undefused(row[i]) for i, name in enumerate(header) if name}
            name, by_ref = cells["student"], self._written.get(cells.get("ref", "").lower())
            if not (name or by_ref):
                continue  # such as a row of averages
            written = by_ref or by_name.get(name) or Entry(Student(name))
            named = by_name.get(name, written).student
            if named != written.student and name != written.cells["student"]:
                raise ValueError(
                    f"row {row.line} of {self.sheet} has another student's `ref`. If only some "
                    "columns were sorted, undo that, and sort whole rows"
                )
            if (first := lines.setdefault(written.student, row.line)) != row.line:
                raise ValueError(
                    f"rows {first} and {row.line} of {self.sheet} are for the same student; "
                    "for a new one, leave `ref` empty"
                )
            if edits := self._edits(cells, written.cells, row.line):
                entry = self.entered.setdefault(written.student.key, Entry(written.student))
                entry.cells = {c: text for c, text in (entry.cells | edits).items() if text}
                entry.work = written.work
        self._save()

    def _read(self) -> tuple[list[str], list[Row]]:
        """The header, in our own spelling and with a name for any column in use, and the rest."""
        rows = tables.read_rows(self.sheet)
        rows = list(
            dropwhile(lambda r: not {"student", "total"} <= set(map(folded, r.cells)), rows)
        )
        if not rows:
            raise ValueError(f"{self.sheet} has lost its header row, with `student` and `total`")
        spelling = {
            folded(name): name for name in (*self.columns, *self._questions, *OTHER_COLUMNS)
        }
        header = []
        for i in range(max(len(row.cells) for row in rows)):
            name = spelling.get(folded(rows[0][i]), rows[0][i])
            if name and name in header:
                raise ValueError(f"{self.sheet} has two columns called {name}")
            header.append(name or (f"column {i + 1}" if any(row[i] for row in rows) else ""))
        return header, rows[1:]

    def _edits(self, cells: Cells, written: Cells, line: int) -> Cells:
        """The cells that have been changed. An empty one withdraws an earlier entry."""
        now = {c: cells[c] for c in ("comment", *self.columns) if c in cells}
        for column in cells.keys() & {*self._points, "total"}:
            now[column] = self._mark(cells[column], column, written.get(column), line)
        edits = {c: text for c, text in now.items() if text != written.get(c, "")}
        marks = [float(now[name]) for name in self._points if now.get(name)]
        if (
            marks
            and edits.get("total")
            and isclose(sum(marks), float(edits["total"]), abs_tol=1e-3)
        ):
            edits["total"] = ""  # they have only added it up, so it should follow the marks
        return edits

    def _mark(self, text: str, column: str, before: str | None, line: int) -> str:
        value, most = number(text), self._points.get(column, float("inf"))
        if text and figure(value) != before and (value is None or not 0 <= value <= most):
            allowed = f"from 0 to {most:g}" if column in self._points else "0 or more"
            raise ValueError(
                f"row {line} of {self.sheet} has {text!r} for {column}, which must be a number, "
                f"{allowed}"
            )
        return figure(value) if text else ""

    def write(self, header: Sequence[str], rows: Sequence[Entry]) -> None:
        table, self._latest = [[*header, "ref"]], []
        for row in rows:
            kept = {c: t for c, t in row.cells.items() if c == "student" or c not in _NOT_EDITABLE}
            ref = "r" + hashlib.sha256(ascii((row.student, kept)).encode()).hexdigest()[:10]
            self._written[ref] = Entry(row.student, kept, row.work)
            self._latest.append(ref)
            table.append([*(row.cells.get(column, "") for column in header), ref])
        self._save()  # first, so that no row can be on disk and not be remembered
        try:
            storage.write_atomically(self.sheet, tables.as_csv(table))
        except PermissionError:
            raise ValueError(
                f"{self.sheet} is in use. Close it and run this again; no marking is lost"
            ) from None

    def _save(self) -> None:
        data = {
            "entered": {key: asdict(entry) for key, entry in self.entered.items()},
            "rows": {ref: asdict(entry) for ref, entry in self._written.items()},
            "latest": self._latest,
            "columns": self.columns,
            "questions": self._questions,
        }
        storage.save(self._path, _KIND, _VERSION, data)
