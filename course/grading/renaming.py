"""Noticing that work which has left the download is still there, under another name."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from course.grading.records import Record, work_digest
from course.submissions import Student, Submission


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
