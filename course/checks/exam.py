"""Putting an answer to the test."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, TypeVar

from course.checks.exhibits import Exhibit, as_code, exhibits_for
from course.checks.mistakes import Mistake, Result, Same, diagnose, equal, first_wrong
from course.checks.verdicts import Finding, Verdict
from course.sandbox import Answer, Batch, Outcome, Probe
from course.sandbox.calls import call
from course.sandbox.plain import plain

T = TypeVar("T")
Case = tuple[Any, ...]

OFF_LIMITS = ("course.search.", "course.players.", "course.arena.", "course.checks.")


@dataclass(frozen=True)
class Exercise:
    """A task, named after the function that answers it.

    `check` raises `Failed` unless the answer is right. `off_limits` adds attributes, written as
    ".name", to the parts of the library that an answer may not lean on.
    """

    name: str
    points: float
    check: Callable[["Exam"], None]
    hints: tuple[str, ...]
    off_limits: tuple[str, ...] = ()


class Failed(Exception):
    """Ends a check."""

    def __init__(self, finding: Finding) -> None:
        self.finding = finding


def _first_argument(*case: Any) -> tuple[Exhibit, ...]:
    return exhibits_for(case[0])


def _as_given(*case: Any) -> str:
    return ", ".join(as_code(argument) for argument in case)


@dataclass(frozen=True)
class Calling:
    """How an answer is called, and how one of its cases is drawn and written out."""

    probe: Probe = call
    draw: Callable[..., tuple[Exhibit, ...]] = _first_argument
    arguments: Callable[..., str] = _as_given


DIRECTLY = Calling()


class Exam:
    """One sitting of one exercise: on its visible cases or, given `rng`, on hidden ones."""

    def __init__(self, name: str, answer: Answer, rng: Random | None = None) -> None:
        self.name, self._answer, self._rng = name, answer, rng
        self.share = 0.0
        """The part of the points that is kept if the answer fails from here on."""
        self.remark = ""
        """Something to tell a learner who passes."""
        self.count = 0

    def cases(
        self, visible: Callable[[], Iterable[T]], hidden: Callable[[Random], Iterable[T]]
    ) -> list[T]:
        """The cases for this sitting. List them smallest first."""
        return list(visible() if self._rng is None else hidden(self._rng))

    def test(
        self,
        cases: Sequence[Case],
        accept: Callable[[Case, Outcome], bool],
        explain: Callable[[Result], Finding | str],
        mistakes: Sequence[Mistake] = (),
        calling: Calling = DIRECTLY,
    ) -> list[Result]:
        """Call the answer on each case, and fail on the first whose outcome is not accepted."""
        outcomes = self._answer.run(Batch(cases, calling.probe))
        results = [
            Result(case, o, not o.fault and not o.changed_arguments and accept(case, o))
            for case, o in zip(cases, outcomes, strict=False)
        ]
        self.count += len(results)
        if not all(result.right for result in results):
            raise Failed(self._finding(results, explain, mistakes, calling))
        if len(results) < len(cases):
            raise Failed(Finding("Your function stopped answering before the last case."))
        return results

    def compare(
        self,
        cases: Sequence[Case],
        right: Callable[..., Any],
        explain: Callable[..., Finding | str],
        mistakes: Sequence[Mistake] = (),
        calling: Calling = DIRECTLY,
        same: Same = equal,
    ) -> list[Result]:
        """`test`, where `right(*case)` is the answer and `explain(*case)` says why."""

        def complain(result: Result) -> Finding:
            found = _as_finding(explain(*result.case))
            return replace(found, message=f"{found.message} You returned `{result.outcome.shown}`.")

        def accept(case: Case, outcome: Outcome) -> bool:
            return same(outcome.value, plain(right(*case)))

        return self.test(cases, accept, complain, mistakes, calling)

    def _finding(
        self,
        results: Sequence[Result],
        explain: Callable[[Result], Finding | str],
        mistakes: Sequence[Mistake],
        calling: Calling,
    ) -> Finding:
        smallest = first_wrong(results)
        found = _as_finding(_mishap(smallest.outcome) or explain(smallest))
        mistake = diagnose(results, mistakes)
        wrong = sum(not result.right for result in results)
        arguments = calling.arguments(*smallest.case)
        return replace(
            found,
            exhibits=found.exhibits or calling.draw(*smallest.case),
            call=found.call or (f"{self.name}({arguments})" if 0 < len(arguments) < 200 else ""),
            tally=f"Wrong on {wrong:,} of the {len(results):,} cases tried; this is the smallest."
            if wrong > 1
            else "",
            mistake=mistake.name if mistake else "",
            advice=mistake.advice if mistake else "",
        )


def _as_finding(explanation: Finding | str) -> Finding:
    return Finding(explanation) if isinstance(explanation, str) else explanation


def _mishap(outcome: Outcome) -> str:
    """What went wrong with a call, other than the value that it returned."""
    fault = outcome.fault
    if fault is None:
        return "Your function changed its argument." if outcome.changed_arguments else ""
    if fault.kind in ("timeout", "crash"):
        return f"Your function gave no answer here: {fault.message}."
    where = f" at the line `{fault.line}`" if fault.line else ""
    return f"Your function raised `{fault}`{where}."


def examine(exercise: Exercise, answer: Answer, seed: int | str | None = None) -> Verdict:
    """Check an answer on the visible cases and, given a `seed`, on hidden ones drawn from it."""
    name, points = exercise.name, exercise.points
    survey = answer.survey()
    if survey.status != "written":
        remark = {
            "blank": "Replace the `...` with your own code, and run the cell again.",
            "missing": f"There is no function called `{name}`.",
        }[survey.status]
        return Verdict(name, "not attempted", 0, points, remark=remark)
    for used in survey.uses:
        if used.startswith(OFF_LIMITS) or used in exercise.off_limits:
            borrowed = Finding(
                f"Your answer uses `{used.rpartition('.')[2]}` from the course's library, which "
                "does the work that this exercise is here to practise. Write that part yourself.",
                mistake="library call",
            )
            return Verdict(name, "failed", 0, points, finding=borrowed)

    verdict = _sit(exercise, Exam(name, answer))
    if seed is not None and (verdict.passed or verdict.marks > 0):
        unseen = _sit(exercise, Exam(name, answer, Random(f"{seed}/{name}")))
        if unseen.marks < verdict.marks or (verdict.passed and not unseen.passed):
            return replace(unseen, hidden=True)
    return verdict


def _sit(exercise: Exercise, exam: Exam) -> Verdict:
    name, points = exercise.name, exercise.points
    try:
        exercise.check(exam)
    except Failed as failure:
        marks = points * exam.share
        return Verdict(name, "failed", marks, points, exam.count, finding=failure.finding)
    remark = f"Right on all {exam.count:,} cases. {exam.remark}".strip()
    return Verdict(name, "passed", points, points, exam.count, remark)
