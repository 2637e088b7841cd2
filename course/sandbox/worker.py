"""The far end of `Program`: a process that runs a notebook's cells and then takes calls.

Requests arrive pickled, from the parent, which is trusted. Replies leave as lines of JSON.
"""

import ast
import builtins
import dataclasses
import json
import linecache
import os
import pickle
import sys
from functools import partial
from types import ModuleType
from typing import Any

import course
from course.sandbox.calls import LocalAnswer, silenced
from course.sandbox.faults import Fault, fault_from
from course.sandbox.guard import Overrun, run_limited


def run_cell(namespace: dict[str, Any], number: int, source: str, seconds: float) -> list[Fault]:
    """Run each statement on its own, so that one that fails costs nothing after it."""
    filename = f"cell {number}"
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    try:
        statements = ast.parse(source, filename).body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        return [fault_from(error)]
    faults = []
    for statement in statements:
        try:
            with silenced():
                code = compile(ast.Module([statement], []), filename, "exec")
                run_limited(partial(exec, code, namespace), seconds)
        except Overrun as overrun:
            line = linecache.getline(filename, statement.lineno).strip()[:200]
            faults.append(Fault("timeout", str(overrun), line))
        except BaseException as error:
            faults.append(fault_from(error))
    return faults


def _ignore(*args: object, **kwargs: object) -> None:
    return None


def main() -> None:
    # The pipes move aside, so that nothing which a cell prints or reads can get into them.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nowhere, descriptor)

    def reply(data: object) -> None:
        replies.write(json.dumps(data, default=dataclasses.asdict) + "\n")
        replies.flush()

    vars(course).update(play=_ignore, check=_ignore, hint=_ignore)
    vars(builtins).update(display=_ignore)
    notebook = ModuleType("__main__")
    keep_alive, sys.modules["__main__"] = sys.modules["__main__"], notebook  # noqa: F841
    sys.path.extend(sys.argv[1:])
    sys.setrecursionlimit(3000)  # as in a notebook
    namespace = vars(notebook)

    while requests.peek(1):
        match pickle.load(requests):
            case "cell", number, source, seconds:
                reply(run_cell(namespace, number, source, seconds))
            case "survey", name:
                reply(LocalAnswer(namespace.get(name)).survey())
            case "run", name, batch:
                LocalAnswer(namespace.get(name), reply).run(batch)
                reply(None)
    os._exit(0)  # without waiting for any thread that a cell left running


if __name__ == "__main__":
    main()
