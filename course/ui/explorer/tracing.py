"""Recording a search by watching which positions it plays and which it is called on.

The function being watched needs no changes. Any recursive function that takes a position counts
as part of the search, so helpers, closures and pairs such as `maximise` and `minimise` all work.
"""

import inspect
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from course.games import State, Symmetric
from course.sandbox import Overrun, run_limited
from course.sandbox.calls import silenced
from course.sandbox.faults import Fault, fault_from

MAX_POSITIONS = 25_000
SECONDS = 15.0

UNFINISHED: Any = object()


@dataclass(eq=False)
class Visit:
    """One position reached by the search.

    `kind` is "searched", "finished" (the game is over), "recalled" (a cache hit), "estimated"
    (given a value with no search and no earlier visit) or "glanced" (played, but never searched).
    """

    state: Any
    move: Any = None
    parent: "Visit | None" = None
    value: Any = UNFINISHED
    window: tuple[Any, Any] | None = None
    kind: str = "searched"
    children: list["Visit"] = field(default_factory=list)

    @property
    def skipped(self) -> list[Any]:
        """The moves that a finished search of this position did not need."""
        if self.kind != "searched" or self.value is UNFINISHED:
            return []
        tried = [child.move for child in self.children]
        return [move for move in self.state.moves() if move not in tried]

    def walk(self) -> Iterator["Visit"]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass(frozen=True)
class Trace:
    """`cut_short` is true if recording stopped at the limit."""

    root: Visit
    fault: Fault | None
    cut_short: bool


@dataclass(eq=False)
class _Call:
    """A call on a position one move deeper than its caller's. With no `code`, only a `play`."""

    state: Any
    move: Any
    code: CodeType | None
    frame: FrameType | None = None
    window: tuple[Any, Any] | None = None
    value: Any = UNFINISHED
    inside: list["_Call"] = field(default_factory=list)
    played: dict[Any, Any] = field(default_factory=dict)


class _Enough(BaseException):
    pass


class _Recorder:
    def __init__(self, start: State[Any]) -> None:
        self.stack = [_Call(start, None, None)]
        self._kind = type(start)
        self._play = inspect.unwrap(self._kind.play).__code__
        self._own = {
            getattr(m, "__code__", None) for k in self._kind.__mro__ for m in vars(k).values()
        }
        self._calls = 0

    def __call__(self, frame: FrameType, event: str, value: Any) -> None:
        top, code = self.stack[-1], frame.f_code
        if event == "return":
            if frame is top.frame:
                top.value, top.frame = value, None
                self.stack.pop()
            elif code is self._play and value is not None:
                before, move = (frame.f_locals[name] for name in code.co_varnames[:2])
                if before == top.state:
                    top.played[value] = move
                    top.inside.append(_Call(value, move, None))
        elif event == "call" and code not in self._own and not code.co_flags & inspect.CO_GENERATOR:
            self._enter(frame, top)

    def _enter(self, frame: FrameType, top: _Call) -> None:
        code = frame.f_code
        if code.co_name.startswith("<") or not code.co_argcount:
            return
        arguments = {
            name: frame.f_locals.get(name) for name in code.co_varnames[: code.co_argcount]
        }
        state = next((a for a in arguments.values() if isinstance(a, self._kind)), None)
        if state is None:
            return
        window = (
            (arguments["alpha"], arguments["beta"]) if {"alpha", "beta"} <= {*arguments} else None
        )
        if state == top.state:
            top.window = top.window or window
        elif (child := self._child(top, state)) is not None:
            self._calls += 1
            if self._calls > MAX_POSITIONS:
                raise _Enough
            self.stack.append(_Call(state, top.played[child], code, frame, window))
            top.inside.append(self.stack[-1])

    def _child(self, parent: _Call, state: Any) -> Any:
        """The position just played that `state` is, or is a mirror image of."""
        if state in parent.played:
            return state
        images = _images(state) if parent.played else []
        return next((child for child in reversed(parent.played) if child in images), None)


def _images(state: Any) -> list[Any]:
    return [image for image, _ in state.symmetries()] if isinstance(state, Symmetric) else [state]


def record(function: Callable[..., Any], start: State[Any], *arguments: Any) -> Trace:
    """Call `function(start, *arguments)`, and return the tree that it searched."""
    recorder = _Recorder(start)
    root = recorder.stack[0]

    def watched() -> None:
        sys.setprofile(recorder)
        try:
            root.value = function(start, *arguments)
        finally:
            sys.setprofile(None)

    fault, cut_short = None, False
    try:
        with silenced():
            run_limited(watched, SECONDS)
    except _Enough:
        cut_short = True
    except Overrun as overrun:
        fault = Fault("timeout", str(overrun))
    except Exception as error:
        fault = fault_from(error)
    if fault:  # the calls that an exception passed through look as though they returned None
        call = root
        while call.inside and (call := call.inside[-1]).code and call.value is None:
            call.value = UNFINISHED
    return Trace(_Reader(root, function).visit(root, None), fault, cut_short)


class _Reader:
    """Sorts the recorded calls into searches, cache hits and mere helpers."""

    def __init__(self, root: _Call, function: Callable[..., Any]) -> None:
        calls, pending = [], [root]
        while pending:
            calls.append(pending.pop())
            pending += calls[-1].inside
        own = getattr(inspect.unwrap(function), "__code__", None)
        recursive = {c.code for c in calls if c.code and any(inner.code for inner in c.inside)}
        deep = recursive | {c.code for c in calls if c.code is own and own}
        # In a very shallow tree nothing has recursed yet, so go by what returns a number.
        numeric = {c.code for c in calls if c.code and _is_number(c.value)}
        called_by_search = {
            inner.code
            for c in calls
            if c.code in recursive and not any(i.code in recursive for i in c.inside)
            for inner in c.inside
        }
        self._searchers = deep | (numeric & called_by_search) if deep else numeric
        # A search that plays moves just to sort them says nothing by leaving one unsearched.
        self._plays_only_to_search = not any(self._sorts(call) for call in calls)
        self._values: dict[Any, Any] = {}

    def _sorts(self, call: _Call) -> bool:
        steps = [inner for inner in call.inside if inner.code in self._searchers or not inner.code]
        pairs = pairwise(steps)
        return any(after.code and before.move != after.move for before, after in pairs)

    def visit(self, call: _Call, parent: Visit | None) -> Visit:
        visit = Visit(call.state, call.move, parent, call.value, call.window)
        searched = {inner.move for inner in call.inside if inner.code in self._searchers}
        noted: set[Any] = set()
        for inner in call.inside:
            if inner.code in self._searchers:
                visit.children.append(self.visit(inner, visit))
            elif (
                not inner.code and self._plays_only_to_search and inner.move not in searched | noted
            ):
                noted.add(inner.move)
                value = self._recall(inner.state)
                kind = "glanced" if value is UNFINISHED else "recalled"
                value = None if value is UNFINISHED else value
                visit.children.append(Visit(inner.state, inner.move, visit, value, kind=kind))
        if not call.state.moves():
            visit.kind = "finished"
        elif not visit.children and call.value is not UNFINISHED:
            visit.kind = "estimated" if self._recall(call.state) is UNFINISHED else "recalled"
        if visit.kind != "estimated":
            self._values[call.state] = call.value
        return visit

    def _recall(self, state: Any) -> Any:
        if state in self._values:
            return self._values[state]
        return next((self._values[i] for i in _images(state) if i in self._values), UNFINISHED)


def _is_number(value: object) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool)
