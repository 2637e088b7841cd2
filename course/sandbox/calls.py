"""Calling somebody's function on a batch of cases.

A check sees an `Answer` and its `Outcome`s and nothing else, so it cannot tell whether the
function lives in this process or in another.
"""

import builtins
import copy
import io
import time
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any, NamedTuple, NoReturn, Protocol

from course.sandbox.faults import Fault, fault_from
from course.sandbox.guard import Job, Overrun, heed_stop
from course.sandbox.plain import brief, plain
from course.sandbox.survey import Survey, survey

__all__ = ["Answer", "Batch", "Fault", "LocalAnswer", "Measured", "Outcome", "Probe", "Survey"]

Probe = Callable[..., Any]
"""`probe(function, *case)` makes one call. It runs beside the function, so it knows no answers."""


class Measured(NamedTuple):
    """What a probe returns when it has watched the call as well as made it."""

    value: Any
    notes: Mapping[str, Any]


def call(function: Callable[..., Any], *case: Any) -> Any:
    """The simplest probe."""
    return function(*case)


@dataclass(frozen=True)
class Batch:
    """Cases to call in order. `seconds` limits each one's processor time, and `total` the sum."""

    cases: Sequence[tuple[Any, ...]]
    probe: Probe = call
    seconds: float = 1.2
    total: float = 30


@dataclass(frozen=True)
class Outcome:
    """What one call did. `shown` is the value as its author would recognise it."""

    value: Any = None
    shown: str = ""
    notes: dict[str, Any] = field(default_factory=dict)
    changed_arguments: bool = False
    fault: Fault | None = None


class Answer(Protocol):
    """Somebody's function, wherever it is."""

    def survey(self) -> Survey:
        """Whether it has been written, and what it uses."""

    def run(self, batch: Batch) -> list[Outcome]:
        """One outcome a case, stopping after the first that has a fault."""


@dataclass(frozen=True)
class LocalAnswer:
    """A function in this process. `report` is told of each outcome as it happens."""

    function: Any
    report: Callable[[Outcome], object] = lambda outcome: None

    def survey(self) -> Survey:
        return survey(self.function)

    def run(self, batch: Batch) -> list[Outcome]:
        outcomes: list[Outcome] = []

        def work() -> None:
            deadline = time.thread_time() + batch.total
            for case in batch.cases:
                if time.thread_time() > deadline:
                    raise Overrun(f"the cases so far had taken {batch.total:g} s between them")
                outcomes.append(_outcome(self.function, batch.probe, case))
                self.report(outcomes[-1])
                if outcomes[-1].fault:
                    return

        try:
            with silenced():
                Job(work).result(batch.seconds, progress=lambda: len(outcomes))
        except Overrun as overrun:
            late = Outcome(fault=Fault("timeout", str(overrun)))
            self.report(late)
            return [*outcomes, late][: len(batch.cases)]
        return outcomes


def _outcome(function: Any, probe: Probe, case: tuple[Any, ...]) -> Outcome:
    given = [copy.deepcopy(part) if _can_change(part) else part for part in case]
    try:
        result = probe(function, *given)
        heed_stop()
        value, notes = result if isinstance(result, Measured) else (result, {})
        if isinstance(value, Iterator):
            value = plain(value)
        return Outcome(
            plain(value),
            brief(value),
            {name: plain(note) for name, note in notes.items()},
            any(a is not b and _differ(a, b) for a, b in zip(case, given, strict=True)),
        )
    except BaseException as error:
        heed_stop()
        return Outcome(fault=fault_from(error))


def _can_change(value: object) -> bool:
    return type(value).__hash__ is None


def _differ(a: Any, b: Any) -> bool:
    return bool(a.tolist() != b.tolist() if hasattr(a, "tolist") else a != b)


class _Sink(io.TextIOBase):
    def write(self, text: str, /) -> int:
        return len(text)


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() has nobody to answer it during a check")


@contextmanager
def silenced() -> Iterator[None]:
    """Discard prints and warnings, which thousands of calls would multiply, and refuse input."""
    usual, builtins.input = builtins.input, _no_input
    try:
        with redirect_stdout(_Sink()), redirect_stderr(_Sink()), warnings.catch_warnings():  # type: ignore[type-var, unused-ignore]
            warnings.simplefilter("ignore")
            yield
    finally:
        builtins.input = usual
