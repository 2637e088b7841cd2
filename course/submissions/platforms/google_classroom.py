"""Google Classroom: its Drive folder, and its download of all grades.

The folder is a plain download, in which like names are numbered. Classroom imports no sheet, so
the marks go into the sheet as they would into a plain one.
"""

from functools import cached_property

from course.submissions.sheets import Sheet
from course.submissions.tables import Row, folded

_WHO = ("Last Name", "First Name", "Email Address")


class GoogleClassroomSheet(Sheet):
    kind, spellings = "a Google Classroom grades download", _WHO

    @cached_property
    def _points(self) -> Row | None:
        above = (row for row in self.rows[:3] if not self.is_student(row))
        return next((row for row in above if "points" in map(folded, row.cells[:3])), None)

    def has_signature(self) -> bool:
        return set(self.header[:3]) == set(_WHO) and self._points is not None

    def mark_columns(self) -> dict[int, str]:
        return {i: name for i, name in enumerate(self.header) if name and name not in _WHO}

    def maximum(self, column: int, given: float | None) -> float | None:
        return given or self.stated(self._points[column] if self._points else "")

    def is_student(self, row: Row) -> bool:
        return "@" in row[self.column("Email Address")]
