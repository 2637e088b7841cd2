"""What can be read off a notebook without running it."""

import ast
import hashlib
import re
from collections.abc import Collection, Iterator
from contextlib import suppress

from course.submissions import Notebook
from course.submissions.magics import UNPARSABLE, parse

PLACEHOLDER = "*Write your answer here.*"
MAX_WRITTEN = 20_000

_ANY_MARKER = re.compile(r"(?im)^[#*_ ]*Answer to \w+[*_]*:")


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


def marker_for(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?im)^[#*_\" ]*Answer to {name}\b[*_:]*")


def written_answer(notebook: Notebook, name: str, prose: Collection[str]) -> str | None:
    """What follows the question's marker, or None if the marker has gone.

    That runs on into new text cells below. `prose` holds the cells that were there already.
    """
    answers = []
    for number, source in sorted((notebook.code | notebook.text).items()):
        if not (found := marker_for(name).search(source)):
            continue
        text = source[found.end() :]
        if number in notebook.code:  # in a script, it is a comment or a string
            text = re.split(r'"""|\n\n# ?(?:#|In ?\[)|\n\n(?=def |check\()', text)[0]
            text = re.sub(r"(?m)^# ?", "", text)
        while (number := number + 1) in notebook.text and notebook.text[number] not in prose:
            text += f"\n\n{notebook.text[number]}"
        answers.append(_ANY_MARKER.split(text)[0].replace(PLACEHOLDER, "").strip()[:MAX_WRITTEN])
    return next((a for a in reversed(answers) if a), "") if answers else None
