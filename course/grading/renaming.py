"""Those who have left the download: removing them, or finding their work under another name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from course.grading.entries import Entries
from course.grading.matching import matches
from course.grading.records import Record, Records, work_digest
from course.submissions import Student, Submission
from course.submissions.sheets import Sheet


def same_work(
    gone: Iterable[Record], everyone: Sequence[Submission]
) -> dict[Student, list[Submission]]:
    """For each who has gone, the submissions that have the very same files."""
    gone, found = list(gone), dict[Student, list[Submission]]()
    for submission in everyone if gone else ():
        parts = submission.read()
        digests = {"": work_digest(parts)}
        for record in gone:
            top = record.file.partition("/")[0]  # a file's own name is part of the digest
            if top not in digests and len({part.path[0] for part in parts}) == 1:
                digests[top] = work_digest([replace(p, path=(top, *p.path[1:])) for p in parts])
            if record.work in (digests[""], digests.get(top)):
                found.setdefault(record.student, []).append(submission)
    return found


def remove_those_named(entries: Entries, records: Records, present: Sequence[Student]) -> list[str]:
    notices = []
    for student in entries.to_remove:
        if student in present:
            notices.append(f"{student.name} is not removed, as their work is in this download.")
        else:
            records.set_aside(student)
            entries.forget(student)
    return notices


def follow_renamings(
    twins: dict[Student, list[Submission]],
    entries: Entries,
    records: Records,
    sheet: Sheet,
    roster: Sheet | None,
) -> list[str]:
    """A name that fits no one row is nobody's, so all that it had can go to its new name."""
    notices, found = [], matches(sheet, list(twins), roster)
    for old, theirs in list(twins.items()):
        new = theirs[0].student
        is_new = new not in entries.students and not entries.has_anything_for(new)
        if found[old].doubt and len(theirs) == 1 and is_new:
            before = records.get(old)
            assert before
            entries.rename(old, new, {before.work: work_digest(theirs[0].read())})
            records.set_aside(old)
            del twins[old]
            notices.append(f"{old.name} is now {new.name}, with anything that you typed for it.")
    return notices
