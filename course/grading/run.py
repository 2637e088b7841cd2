"""Marking a class: whatever has changed is marked, and then everything is written out."""

import pickle
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import filelock

from course.arena.progress import with_progress
from course.checks.set_files import using
from course.grading import gradebook
from course.grading.entries import CONFIRM, Entries, WrittenRow
from course.grading.marking import GRADED, Marked, Task, mark_and_pickle
from course.grading.records import Record, Records, digest, work_digest
from course.grading.renaming import follow_renamings, remove_those_named, same_work
from course.grading.sets import ExerciseSet, course_digest, describe
from course.grading.sheets import read_roster, read_sheet
from course.grading.standings import Standing, standings
from course.sandbox import Limits
from course.sandbox.parallel import each_result
from course.submissions import Student, Submission, open_class
from course.submissions.sheets import Sheet

_UPLOADS = ("upload.csv", "upload.xlsx")


@dataclass(frozen=True)
class Options:
    seed: str | None = None
    jobs: int | None = None
    scheduler: str | None = None
    limits: Limits = field(default_factory=Limits)
    gradebook: Path | None = None
    column: str | None = None
    scale: bool = True
    out_of: float | None = None
    roster: Path | None = None
    tab: str | None = None


@dataclass(frozen=True)
class Summary:
    """`marked` counts the submissions that were marked this time, and `failed` those to retry."""

    standings: list[Standing]
    marked: int
    failed: int
    isolation: list[str]
    filled: gradebook.Filled | None
    uploads: list[Path]
    warnings: list[str]
    """About the files in the folder of results."""


@contextmanager
def _alone(records: Records) -> Iterator[None]:
    records.folder.mkdir(parents=True, exist_ok=True)
    try:
        lock = filelock.FileLock(records.folder / "lock", timeout=0).acquire()
    except filelock.Timeout:
        raise ValueError(f"another run is already marking into {records.folder.parent}") from None
    with lock:
        yield


def grade(
    chosen: ExerciseSet,
    submissions: Path,
    out: Path,
    options: Options,
    say: Callable[[str], object] = lambda line: None,
) -> Summary:
    """`say` is told what the instructor should know before the marking is over."""
    if submissions.resolve() == out.resolve():
        raise ValueError(f"{out} holds the submissions; choose another folder for the results")
    records, points, out_of = Records(out), chosen.points, sum(chosen.points.values())
    sheet, roster = _sheets(chosen, options)
    ours = list(filter(None, (out, options.gradebook, options.roster)))
    with (
        open_class(submissions, list(points), ours, sheet, chosen.handed_out) as everyone,
        _alone(records),
    ):
        present = [submission.student for submission in everyone]
        if sheet:
            for line in gradebook.reading(
                sheet, present, out_of, scale=options.scale, roster=roster
            ):
                say(line)
        entries = Entries(out, points)
        damaged = records.damaged([*present, *entries.students])
        seed = records.seed(chosen, options.seed)
        entries.absorb()  # now, so that a slip in marks.csv is not found an hour later
        checks = digest(chosen, seed, options.limits, course_digest())
        marked, failed = _mark_changes(chosen, everyone, records, seed, checks, options, say)

        entries.absorb()  # and again, for what was typed in that hour
        notices = remove_those_named(entries, records, present)
        twins = same_work((r for r in records if r.student not in present), everyone)
        if sheet:
            notices += follow_renamings(twins, entries, records, sheet, roster)
        lost = [student for student in damaged.values() if student]
        now_as = {gone: [s.student for s in theirs] for gone, theirs in twins.items()}
        tally = partial(
            standings, records, entries.entered, points, set(present), checks, lost, now_as
        )
        rows = tally({})
        if sheet and (groups := gradebook.groups_of_added_rows(sheet, rows, roster)):
            shared = {s: digest(group.basis["work"], group.total) for s, group in groups.items()}
            for student, work in shared.items():
                entries.rest_on(student, work)
            rows = tally(shared)
        header = ["student", "status", *points, "total", "out_of", "flags"]
        header += [CONFIRM] if any(row.stale for row in rows) else []
        header += ["comment", *entries.columns, "id", "feedback"]
        entries.write(header, [WrittenRow(r.student, r.cells(out_of), r.basis) for r in rows])
        filled, uploads = None, []
        if sheet:
            filled = gradebook.fill(sheet, rows, out_of, scale=options.scale, roster=roster)
            uploads = gradebook.write_upload(sheet, filled, out)

        from course.grading.pages import write_pages

        warnings = notices + _warnings(out, damaged, uploads)
        isolation = sorted({record.isolation for record in records} - {""})
        write_pages(out, chosen, rows, records, filled, isolation, warnings)
    return Summary(rows, marked, failed, isolation, filled, uploads, warnings)


def _sheets(chosen: ExerciseSet, options: Options) -> tuple[Sheet | None, Sheet | None]:
    """The gradebook and the roster."""
    if not options.gradebook:
        if options.roster or options.out_of or options.tab:
            raise ValueError("--roster, --out-of and --tab are about a sheet; give --gradebook too")
        return None, None
    sheet = read_sheet(options.gradebook, options.column, chosen.name, options.out_of, options.tab)
    return sheet, read_roster(options.roster) if options.roster else None


def _warnings(out: Path, damaged: Mapping[Path, Student | None], uploads: list[Path]) -> list[str]:
    warnings = [
        f"{path} is damaged, so it is not used. It held the result of "
        f"{student.name if student else 'somebody unknown'}, and is kept until you delete it."
        for path, student in damaged.items()
    ]
    for path in (out / name for name in _UPLOADS):
        if path.exists() and path not in uploads:
            advice = "Do not upload it." if uploads else "Give --gradebook to bring it up to date."
            warnings.append(f"{path.name} is from an earlier run. {advice}")
    if (out / "marks.xlsx").exists():
        warnings.append("marks.xlsx is not read. Save what you type as marks.csv.")
    return warnings


def _mark_changes(
    chosen: ExerciseSet,
    everyone: Sequence[Submission],
    records: Records,
    seed: str,
    checks: str,
    options: Options,
    say: Callable[[str], object],
) -> tuple[int, int]:
    late = {submission.student: submission.late for submission in everyone}

    def is_due(submission: Submission) -> bool:
        before = records.get(submission.student)
        if not before or before.checks != checks or before.late != submission.late:
            return True
        return before.work != work_digest(submission.read())

    due, failed = list(filter(is_due, everyone)), 0
    tasks: Iterator[Task] = (Task(chosen, s.student, s.read(), seed, options.limits) for s in due)
    results = each_result(mark_and_pickle, tasks, jobs=options.jobs, scheduler=options.scheduler)
    for task, result in with_progress(results, "submission", total=len(due)):
        record = Record(task.student, "", work_digest(task.parts), checks, late=late[task.student])
        if isinstance(result, Exception):
            failed += 1
            status = f"the marker failed, and will try again next time: {describe(result)}"
            record = replace(record, status=status[:400], checks="")
        else:
            with using(chosen.files):
                record = _completed(record, pickle.loads(result))  # the marker's, not a student's
            if record.isolation:
                say(record.isolation)
        if before := records.get(task.student):
            record = _beside(before, record)
        records.put(record)
    return len(due) - failed, failed


def _beside(before: Record, record: Record) -> Record:
    """Flagged if it has fallen, as it will if an older download is marked after a newer one."""
    earned, now = (sum(score.marks for score in r.scores.values()) for r in (before, record))
    flag = f"an earlier marking gave {earned:g}"
    if record.status != GRADED:
        return replace(record, flags=[flag] if before.scores else before.flags)
    if before.work != record.work and now < earned:
        return replace(record, flags=[*record.flags, f"{flag}, for other files"])
    return record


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
