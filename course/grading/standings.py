"""Each student's final marks: the marker's, overlaid with the instructor's."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from course.grading import basis
from course.grading.basis import HELD, Basis
from course.grading.entries import CONFIRM, REMOVE, Entry
from course.grading.marking import AS_IT_STOOD, BEST_OF, GRADED
from course.grading.records import Record
from course.submissions import Student
from course.submissions.tables import figure

_NO_SUBMISSION = "no submission"
_NUMBERED = ("canvas", "moodle", "brightspace")  # the platforms whose ids are not the names


@dataclass(frozen=True)
class Standing:
    student: Student
    status: str
    marks: dict[str, float | None]
    total: float | None
    flags: list[str]
    entered: Mapping[str, str]
    basis: Basis
    label: str = ""
    """The student's name, with their id if somebody shares it."""
    page: str = ""
    file: str = ""
    stale: list[str] = field(default_factory=list)
    """For each typed figure whose basis has changed, what has."""
    is_from_before: bool = False
    """Whether they were in an earlier download, and not in this one."""

    @property
    def has_typed_marks(self) -> bool:
        return not self.entered.keys().isdisjoint({*self.marks, "total"})

    @property
    def is_added_by_hand(self) -> bool:
        return f"marked by hand: {_NO_SUBMISSION}" in self.flags

    @property
    def is_best_of_several(self) -> bool:
        return any(BEST_OF in flag for flag in self.flags)

    @property
    def why_not_final(self) -> str:
        """What keeps their mark out of the upload, if anything does."""
        if self.total is None:
            return self.status
        if self.stale:
            return f"{'; '.join(self.stale)}. If the marks are right, type yes under `{CONFIRM}`"
        return f"{', '.join(self.unmarked)} needs marking" if self.unmarked else ""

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
            f == "late"
            or f.startswith("same as")
            or f.endswith("needs marking")
            or AS_IT_STOOD in f
            for f in self.flags
        )

    def cells(self, out_of: float) -> dict[str, str]:
        cells = {**self.entered, **{name: figure(marks) for name, marks in self.marks.items()}}
        cells |= {"student": self.label, "status": self.status, "id": self.student.id}
        cells |= {"total": figure(self.total), "out_of": figure(out_of)}
        cells |= {"flags": "; ".join(self.flags), "feedback": f"feedback/{self.page}"}
        return {column: text for column, text in cells.items() if text}


def _standing(
    record: Record,
    entry: Entry,
    points: Mapping[str, float],
    notes: list[str],
    doubts: Sequence[str] = (),
) -> Standing:
    """`doubts` are about the marker's own marks, and a typed total settles them."""
    entered = entry.cells
    flags = [*(["late"] if record.late else []), *record.flags, *notes]
    marks = {name: record.scores[name].marks if name in record.scores else None for name in points}
    by_hand = [name for name in (*points, "total") if name in entered]
    if overruled := [n for n in by_hand if n == "total" or marks[n] is not None]:
        flags.append(f"changed by hand: {', '.join(overruled)}")
    facts = basis.of_row(record, points)
    stale = [
        f"{change} since {entered[column]} was typed for {column}"
        for column, then in entry.bases.items()
        if (change := basis.change(column, then, facts, entered))
    ]
    if doubts and record.status == GRADED and "total" not in entered:
        stale, facts = [*stale, *doubts], facts | {HELD: "yes"}
    flags += [f"needs confirming: {change}" for change in stale]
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
    if "total" in entered and (total or 0) > (out_of := sum(points.values())):
        flags.append(f"the total is above the set's {out_of:g} points")
    standing = Standing(
        record.student, status, marks, total, flags, entered, facts, file=record.file, stale=stale
    )
    return replace(standing, flags=flags + [f"{name} needs marking" for name in standing.unmarked])


def standings(
    records: Iterable[Record],
    entered: Mapping[str, Entry],
    points: Mapping[str, float],
    present: Collection[Student],
    checks: str,
    lost: Collection[Student],
    twins: Mapping[Student, Sequence[Student]],
    shared: Mapping[Student, str],
) -> list[Standing]:
    """In order of name. A mark from an earlier download stays, and says so.

    The `lost` are those whose stored result is damaged. `twins` has those who are no longer in
    the download, with whoever now has the very same files. `shared` has a digest of their group's
    work and marks, for members who have been given a row of their own.
    """
    found = {}
    for record in records:
        key, notes, doubts = record.student.key, [], []
        entry = entered.get(key, Entry(record.student))
        if record.student not in present:
            if record.status != GRADED and not entry.cells:
                continue
            notes = ["from an earlier download"]
            if record.checks != checks:
                doubts.append("it was marked by earlier checks, and is not here to mark again")
            if theirs := twins.get(record.student):
                doubts.append(
                    f"the same work is now there as {theirs[0].name}, so if it was only renamed, "
                    f"type {REMOVE} as this row's status"
                )
        for gone in (gone for gone, theirs in twins.items() if record.student in theirs):
            typed = entered.get(gone.key, Entry(gone)).cells.keys() & {*points, "total"}
            if not typed <= entry.cells.keys():
                doubts.append(f"marks were typed for the same work under the name {gone.name}")
        standing = _standing(record, entry, points, notes, doubts)
        found[key] = replace(standing, is_from_before=bool(notes))
    for student in lost:
        record = Record(
            student, "the stored result is damaged, and the work is not in this download"
        )
        standing = _standing(record, entered.get(student.key, Entry(student)), points, [])
        found.setdefault(student.key, replace(standing, is_from_before=True))
    for key, entry in entered.items():
        if key not in found and entry.cells:
            record = Record(entry.student, _NO_SUBMISSION, shared.get(entry.student, entry.work))
            found[key] = _standing(record, entry, points, [])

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
    if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", name):  # which Windows reserves
        name += "_"
    return f"{name}_{student.id[:20]}" if student.platform in _NUMBERED and student.id else name
