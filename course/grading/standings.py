"""Each student's final marks: the marker's, overlaid with the instructor's."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from course.grading.entries import Entry
from course.grading.marking import GRADED
from course.grading.records import Record
from course.submissions import Student
from course.submissions.tables import figure


@dataclass(frozen=True)
class Standing:
    student: Student
    status: str
    marks: dict[str, float | None]
    total: float | None
    flags: list[str]
    entered: Mapping[str, str]
    work: str
    label: str = ""
    """The student's name, with their id if somebody shares it."""
    page: str = ""

    @property
    def unmarked(self) -> list[str]:
        """The questions that the total is still waiting for."""
        if self.status != GRADED or "total" in self.entered:
            return []
        return [name for name, marks in self.marks.items() if marks is None]

    @property
    def is_routine(self) -> bool:
        """Whether its flags are only of the kinds that half a class may have."""
        return all(
            f == "late" or f.startswith("same as") or f.endswith("needs marking")
            for f in self.flags
        )

    def cells(self, out_of: float) -> dict[str, str]:
        cells = {**self.entered, **{name: figure(marks) for name, marks in self.marks.items()}}
        cells |= {"student": self.label, "status": self.status, "id": self.student.id}
        cells |= {"total": figure(self.total), "out_of": figure(out_of)}
        cells |= {"flags": "; ".join(self.flags), "feedback": f"feedback/{self.page}"}
        return {column: text for column, text in cells.items() if text}


def _standing(
    record: Record, entry: Entry, points: Mapping[str, float], notes: list[str]
) -> Standing:
    entered = entry.cells
    flags = [*["late"] * record.late, *record.flags, *notes]
    marks = {name: record.scores[name].marks if name in record.scores else None for name in points}
    by_hand = [name for name in (*points, "total") if name in entered]
    if overruled := [n for n in by_hand if n == "total" or marks[n] is not None]:
        flags.append(f"changed by hand: {', '.join(overruled)}")
    if by_hand and entry.work != record.work:
        flags.append("the submission has changed since marks were entered by hand")
    marks |= {name: float(entered[name]) for name in by_hand if name in points}
    flags += [
        f"{name} is above its {most:g} points"
        for name, most in points.items()
        if (marks[name] or 0) > most
    ]
    status = record.status
    if status != GRADED and by_hand:
        status, flags = GRADED, [*flags, f"marked by hand: {status}"]
    total = (
        float(entered.get("total", sum(m or 0 for m in marks.values())))
        if status == GRADED
        else None
    )
    standing = Standing(record.student, status, marks, total, flags, entered, record.work)
    return replace(standing, flags=flags + [f"{name} needs marking" for name in standing.unmarked])


def standings(
    records: Iterable[Record],
    entered: Mapping[str, Entry],
    points: Mapping[str, float],
    present: Collection[Student],
    checks: str,
) -> list[Standing]:
    """In order of name. A mark from an earlier download stays, and says so."""
    found = {}
    for record in records:
        key, notes = record.student.key, []
        entry = entered.get(key, Entry(record.student))
        if record.student not in present:
            if record.status != GRADED and not entry.cells:
                continue
            stale = ", and not marked by the present checks" * (record.checks != checks)
            notes = [f"from an earlier download{stale}"]
        found[key] = _standing(record, entry, points, notes)
    for key, entry in entered.items():
        if key not in found and entry.cells:
            found[key] = _standing(Record(entry.student, "no submission"), entry, points, [])

    return _labelled(found)


def _labelled(found: Mapping[str, Standing]) -> list[Standing]:
    names = Counter(standing.student.name for standing in found.values())
    stems = Counter(_stem(standing.student).casefold() for standing in found.values())
    labelled = []
    for key, standing in found.items():
        student, stem = standing.student, _stem(standing.student)
        label = (
            f"{student.name} ({student.id})"
            if names[student.name] > 1 and student.id
            else student.name
        )
        if stems[stem.casefold()] > 1:
            stem += "_" + hashlib.sha256(ascii(key).encode()).hexdigest()[:6]
        labelled.append(replace(standing, label=label, page=f"{stem}.html"))
    return sorted(labelled, key=lambda standing: (standing.label.casefold(), standing.student.key))


def _stem(student: Student) -> str:
    """A file name that is safe on any system."""
    name = student.name
    try:
        os.fsencode(name)
    except UnicodeEncodeError:  # the locale has no such letters
        name = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    name = re.sub(r"[^\w-]+", "_", name).strip("_-")[:50] or "student"
    name += "_" * bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name))
    return f"{name}_{student.id[:20]}" if student.platform in ("canvas", "moodle") else name
