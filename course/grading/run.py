"""Marking a class: whatever has changed is marked, and then everything is written out."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import filelock

from course.arena.progress import with_progress
from course.grading import gradebook
from course.grading.entries import Entries, Entry
from course.grading.marking import GRADED, Marked, Task, mark
from course.grading.records import Record, Records
from course.grading.sets import ExerciseSet, course_digest, describe
from course.grading.sheets import read_sheet
from course.grading.standings import Standing, standings
from course.sandbox import Limits
from course.sandbox.parallel import each_result
from course.storage import write_atomically
from course.submissions import Part, Submission, open_class, tables


@dataclass(frozen=True)
class Options:
    seed: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    limits: Limits = field(default_factory=Limits)
    gradebook: Path | None = None
    column: str | None = None
    scale: bool = True


@dataclass(frozen=True)
class Summary:
    """`marked` counts the submissions that were marked this time, and `failed` those to retry."""

    standings: list[Standing]
    marked: int
    failed: int
    isolation: list[str]
    filled: gradebook.Filled | None


def _digest(*things: object) -> str:
    digest = hashlib.sha256()
    for thing in things:
        digest.update(
            hashlib.sha256(thing if isinstance(thing, bytes) else ascii(thing).encode()).digest()
        )
    return digest.hexdigest()


def _work(parts: Sequence[Part]) -> str:
    return _digest(*(thing for p in parts for thing in ((p.path, p.when, p.problem), p.content)))


@contextmanager
def _alone(records: Records) -> Iterator[None]:
    records.folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(records.folder / "lock", timeout=0).acquire()
    except filelock.Timeout:
        raise ValueError(f"another run is already marking into {records.folder.parent}") from None
    with lock:
        yield


def grade(chosen: ExerciseSet, submissions: Path, out: Path, options: Options) -> Summary:
    if submissions.resolve() == out.resolve():
        raise ValueError(f"{out} holds the submissions; choose another folder for the results")
    records, points, sheet, ours = Records(out), chosen.points, None, [out]
    if options.gradebook:
        sheet = read_sheet(options.gradebook, options.column, chosen.name)
        ours.append(options.gradebook)
    with open_class(submissions, list(points), ours) as everyone, _alone(records):
        seed = records.seed(chosen, options.seed)
        entries = Entries(out, points)
        entries.absorb()  # now, so that a slip in marks.csv is not found an hour later
        checks = _digest(chosen, seed, options.limits, course_digest())
        marked, failed = _mark_changes(chosen, everyone, records, seed, checks, options)

        entries.absorb()  # and again, for what was typed in that hour
        present = {submission.student for submission in everyone}
        rows = standings(records, entries.entered, points, present, checks)
        out_of = sum(points.values())
        header = ["student", "status", *points, "total", "out_of", "flags", "comment"]
        header += [*entries.columns, "id", "feedback"]
        entries.write(header, [Entry(row.student, row.cells(out_of), row.work) for row in rows])
        filled = gradebook.fill(sheet, rows, out_of, scale=options.scale) if sheet else None
        if filled:
            write_atomically(out / "upload.csv", tables.as_csv(filled.table))

        from course.grading.pages import write_pages

        isolation = sorted({record.isolation for record in records} - {""})
        write_pages(out, chosen, rows, records, filled, isolation)
    return Summary(rows, marked, failed, isolation, filled)


def _mark_changes(
    chosen: ExerciseSet,
    everyone: Sequence[Submission],
    records: Records,
    seed: str,
    checks: str,
    options: Options,
) -> tuple[int, int]:
    late = {submission.student: submission.late for submission in everyone}

    def is_due(submission: Submission) -> bool:
        before = records.get(submission.student)
        if not before or before.checks != checks or before.late != submission.late:
            return True
        return before.work != _work(submission.read())

    due, failed = list(filter(is_due, everyone)), 0
    tasks: Iterator[Task] = (Task(chosen, s.student, s.read(), seed, options.limits) for s in due)
    results = each_result(mark, tasks, jobs=options.jobs, scheduler=options.scheduler)
    for task, result in with_progress(results, "submission", total=len(due)):
        record = Record(task.student, "", _work(task.parts), checks, late=late[task.student])
        if isinstance(result, Exception):
            failed += 1
            status = f"the marker failed, and will try again next time: {describe(result)}"
            record = replace(record, status=status[:400], checks="")
        else:
            record = _completed(record, result)
        if record.status != GRADED and (before := records.get(task.student)):
            earned = sum(score.marks for score in before.scores.values())
            flags = [f"an earlier marking gave {earned:g}"] if before.scores else before.flags
            record = replace(record, flags=flags)
        records.put(record)
    return len(due) - failed, failed


def _completed(record: Record, marked: Marked) -> Record:
    from course.grading.pages import score_of  # slow to import, so the workers get started first

    return replace(
        record,
        status=marked.status,
        file=marked.file,
        scores={name: score_of(verdict) for name, verdict in marked.verdicts.items()},
        written=marked.written,
        problems=[str(problem) for problem in marked.problems],
        flags=list(marked.flags),
        isolation=marked.isolation,
    )
