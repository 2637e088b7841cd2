"""Telling what the instructor typed into marks.csv from what the marker put there.

Each row carries a `ref`, under which the row is remembered as it was written. So an edit is found
even after the rows have been sorted, or in a copy that was left open during a later run.
"""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from math import isclose
from pathlib import Path
from typing import Any

from course import storage
from course.grading.sets import OTHER_COLUMNS
from course.submissions import Student, tables
from course.submissions.tables import figure, folded, number

_KIND, _VERSION = "grading entries", 1
_NOT_EDITABLE = set(OTHER_COLUMNS) - {"total", "comment"}

Cells = dict[str, str]


class Entries:
    """`entered[key]` holds a student's `cells` by column, and the `work` that they are for."""

    def __init__(self, out: Path, points: Mapping[str, float]) -> None:
        self.sheet, self._path, self._points = (
            out / "marks.csv",
            out / "records/entries.json",
            points,
        )
        data: dict[str, Any] = {"rows": {}, "entered": {}, "columns": [], "latest": []}
        if self._path.exists():
            data = storage.load(self._path, _KIND, _VERSION)
        elif self.sheet.exists():
            raise ValueError(
                f"{self.sheet} has no record of how it was made, so it is left alone; move it, or "
                "choose another folder"
            )
        self.entered: dict[str, dict[str, Any]] = data["entered"]
        self.columns: list[str] = data["columns"]
        """Those that the instructor has added."""
        self._rows: dict[str, dict[str, Any]] = data["rows"]
        self._latest: list[str] = data["latest"]

    def absorb(self) -> None:
        """Take in any edits. Raises `ValueError`, having changed nothing, if one makes no sense."""
        if not self.sheet.exists():
            return
        rows = tables.read_rows(self.sheet)
        start = next(
            (
                i
                for i, row in enumerate(rows)
                if {"student", "total"} <= set(map(folded, row.cells))
            ),
            None,
        )
        if start is None:
            raise ValueError(f"{self.sheet} has lost its header row, with `student` and `total`")
        ours = {*OTHER_COLUMNS, *self._points}.union(*(row["cells"] for row in self._rows.values()))
        spelling = {folded(name): name for name in ours}
        header = [spelling.get(folded(name), name) for name in rows[start].cells]
        width = max(len(row.cells) for row in rows[start:])
        header += [""] * (width - len(header))
        header = [
            name or f"column {i + 1}" * any(row[i] for row in rows[start:])
            for i, name in enumerate(header)
        ]
        if twice := [name for name in header if name and header.count(name) > 1]:
            raise ValueError(f"{self.sheet} has two columns called {twice[0]}")
        self.columns = [
            name for name in header if name and (name not in ours or name in self.columns)
        ]
        by_name = {self._rows[ref]["cells"]["student"]: ref for ref in self._latest}
        seen: dict[str, int] = {}
        for row in rows[start + 1 :]:
            cells = {name: tables.undefused(row[i]) for i, name in enumerate(header) if name}
            written = self._rows.get(cells.get("ref", "").lower()) or self._rows.get(
                by_name.get(cells["student"], "")
            )
            named = self._rows.get(by_name.get(cells["student"], ""))
            if (
                written
                and named
                and written["student"] != named["student"]
                and written["cells"]["student"] != cells["student"]
            ):
                raise ValueError(
                    f"row {row.line} of {self.sheet} has another student's `ref`. If only some "
                    "columns were sorted, undo that, and sort whole rows"
                )
            if not written and not cells["student"]:
                continue  # such as a row of averages
            written = written or {
                "student": asdict(Student(cells["student"])),
                "cells": {},
                "work": "",
            }
            key = Student(**written["student"]).key
            if seen.setdefault(key, row.line) != row.line:
                raise ValueError(
                    f"rows {seen[key]} and {row.line} of {self.sheet} are for the same student; "
                    "for a new one, leave `ref` empty"
                )
            self._take(key, cells, written, row.line)
        self._save()

    def _take(self, key: str, cells: Cells, written: dict[str, Any], line: int) -> None:
        for column, text in cells.items():
            if column in self._points or column == "total":
                text = self._mark(text, column, written["cells"].get(column), line)
            elif column in _NOT_EDITABLE or column not in ("comment", *self.columns):
                continue
            if text == written["cells"].get(column, ""):
                continue
            if column == "total" and text:
                marks = (number(cells.get(name, "")) or 0 for name in self._points)
                text = (
                    ""
                    if isclose(sum(marks), float(text), abs_tol=1e-3)
                    and any(cells.get(n) for n in self._points)
                    else text
                )
            entry = self.entered.setdefault(key, {"student": written["student"], "cells": {}})
            entry["work"] = written["work"]
            entry["cells"] = {c: t for c, t in (entry["cells"] | {column: text}).items() if t}

    def _mark(self, text: str, column: str, before: str | None, line: int) -> str:
        value, most = number(text), self._points.get(column, float("inf"))
        if text and figure(value) != before and (value is None or not 0 <= value <= most):
            allowed = f"from 0 to {most:g}" if column in self._points else "0 or more"
            raise ValueError(
                f"row {line} of {self.sheet} has {text!r} for {column}, which must be a number, "
                f"{allowed}"
            )
        return figure(value) if text else ""

    def write(self, header: Sequence[str], rows: Sequence[tuple[Student, str, Cells]]) -> None:
        """Each row is a student, a digest of their work, and their cells."""
        table, self._latest = [[*header, "ref"]], []
        for student, work, cells in rows:
            kept = {c: t for c, t in cells.items() if c == "student" or c not in _NOT_EDITABLE}
            ref = "r" + hashlib.sha256(ascii((student, kept)).encode()).hexdigest()[:10]
            self._rows[ref] = {"student": asdict(student), "cells": kept, "work": work}
            self._latest.append(ref)
            table.append([*(cells.get(column, "") for column in header), ref])
        self._save()  # first, so that no row can be on disk and not be remembered
        try:
            storage.write_atomically(self.sheet, tables.as_csv(table))
        except PermissionError:
            raise ValueError(
                f"{self.sheet} is in use. Close it and run this again; no marking is lost"
            ) from None

    def _save(self) -> None:
        data = {"entered": self.entered, "columns": self.columns, "rows": self._rows}
        storage.save(self._path, _KIND, _VERSION, data | {"latest": self._latest})
