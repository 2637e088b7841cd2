"""What can be read off a notebook without running it."""

import ast
import hashlib
from collections.abc import Iterator
from contextlib import suppress

from course.submissions import Notebook
from course.submissions.magics import UNPARSABLE, parse


def statements(notebook: Notebook) -> Iterator[ast.stmt]:
    for source in notebook.code.values():
        with suppress(*UNPARSABLE):
            yield from parse(source).body


def _body(function: ast.FunctionDef) -> list[ast.stmt]:
    """Without its docstring, or any `...` or `pass`."""
    return [
        step
        for step in function.body
        if not isinstance(step, ast.Pass)
        and not (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant))
    ]


def function_digests(notebook: Notebook) -> dict[str, str]:
    """For each function, its last definition that has a body. Layout and comments do not count."""
    digests = {}
    for tree in statements(notebook):
        if isinstance(tree, ast.FunctionDef) and (body := _body(tree)):
            with suppress(RecursionError, ValueError):
                digests[tree.name] = hashlib.sha256(
                    ascii(list(map(ast.unparse, body))).encode()
                ).hexdigest()
    return digests
