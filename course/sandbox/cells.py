"""Running a notebook's cells a statement at a time, so that one that fails costs nothing else."""

import __future__

import ast
import builtins
import linecache
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from course.sandbox.calls import silenced
from course.sandbox.faults import Fault, fault_from
from course.sandbox.guard import Overrun, run_limited
from course.sandbox.scripts import run_file

Place = tuple[int, int]  # a cell, and a statement in it
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


class _Statement(NamedTuple):
    place: Place
    tree: ast.stmt

    @property
    def binds(self) -> set[str]:
        if isinstance(self.tree, ast.FunctionDef | ast.ClassDef):
            return {self.tree.name}
        names = (node for node in ast.walk(self.tree) if isinstance(node, ast.Name))
        return {name.id for name in names if not isinstance(name.ctx, ast.Load)}


class Cells:
    """`starting` is told of each statement before it runs, and `failed` if it does not finish."""

    def __init__(
        self,
        namespace: dict[str, Any],
        starting: Callable[[Place, str], object],
        failed: Callable[[Fault], object],
    ) -> None:
        self._namespace, self._starting, self._failed = namespace, starting, failed
        self._defined: dict[str, Any] = {}
        self._called: set[str] = set()
        self._flags = 0
        namespace["__run__"] = run_file

    def run(
        self,
        cells: Mapping[int, str],
        left_out: Collection[Place],
        seconds: float,
        only_definitions: bool,
    ) -> None:
        """Run them in order. Cells get moved, so a statement that lacked a name is tried again."""
        waiting: list[tuple[_Statement, str]] = []
        for statement in self._statements(cells, left_out):
            if only_definitions and not isinstance(statement.tree, _DEFINITIONS):
                continue
            if waiting and (names := statement.binds):  # the last definition counts
                waiting = [w for w in waiting if not names & w[0].binds or w[1] in names]
            if lacked := self._run(statement, seconds):
                waiting.append((statement, lacked))
        while ready := next((w for w in waiting if w[1] in self._namespace), None):
            waiting.remove(ready)
            if (lacked := self._run(ready[0], seconds)) and lacked not in self._namespace:
                waiting.append((ready[0], lacked))
        for name in self._called:  # such as `sum`, after a scratch cell's `sum = 1 + 2`
            self.function(name)

    def function(self, name: str) -> Any:
        """What `name` stands for, or the function that it was before it was reused for data."""
        if not callable(self._namespace.get(name)) and name in self._defined:
            self._namespace[name] = self._defined[name]
        return self._namespace.get(name)

    def _statements(
        self, cells: Mapping[int, str], left_out: Collection[Place]
    ) -> Iterator[_Statement]:
        for number, source in cells.items():
            filename, lines = f"cell {number}", source.splitlines(keepends=True)
            linecache.cache[filename] = (len(source), None, lines, filename)
            if (number, -1) in left_out:
                continue
            self._starting((number, -1), "")
            try:
                trees = ast.parse(source, filename).body
            except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
                self._failed(fault_from(error))
                continue
            statements = (_Statement((number, i), tree) for i, tree in enumerate(trees))
            yield from (statement for statement in statements if statement.place not in left_out)

    def _run(self, statement: _Statement, seconds: float) -> str | None:
        """Gives the name that the statement lacked, if that is what stopped it."""
        tree, filename = statement.tree, f"cell {statement.place[0]}"
        line = linecache.getline(filename, tree.lineno).strip()[:200]
        self._starting(statement.place, line)
        for name in statement.binds:
            if callable(before := self._namespace.get(name, getattr(builtins, name, None))):
                self._defined[name] = before
        try:
            with silenced():
                code = compile(ast.Module([tree], []), filename, "exec", self._flags)
                self._flags = code.co_flags & __future__.annotations.compiler_flag
                run_limited(partial(exec, code, self._namespace), seconds)
        except Overrun as overrun:
            self._failed(Fault("timeout", str(overrun)))
        except BaseException as error:
            fault = fault_from(error)
            self._failed(Fault(fault.kind, fault.message, fault.line or line))
            return error.name if isinstance(error, NameError) else None
        else:
            if isinstance(tree, ast.FunctionDef):
                calls = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
                self._called |= {call.id for call in calls if isinstance(call, ast.Name)}
        return None
