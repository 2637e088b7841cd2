"""Turning a cell of IPython into plain Python, so that no magic or shell command runs."""

import ast
import re
import warnings

MAX_MAGICS = 30  # in a cell; after that many, lines are judged by their look alone
MAX_MAGIC_LENGTH = 2000

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
WRAPS_PYTHON = ("time", "timeit", "capture", "prun")
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_TIMED = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%time\s+(.*)")
_NOT_PYTHON = re.compile(
    r"(\s*)(?:(?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?\??\s*|(?:pip|conda|cd|ls) +[^=(].*)"
)


def parse(source: str) -> ast.Module:
    """`ast.parse`, without its warnings about somebody else's style."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def without_magics(source: str) -> str:
    """`source` with its magics removed and its line numbers unchanged.

    Only a line at which Python's parser stops is touched, so a `%` that continues an expression
    or sits in a string is safe. A real syntax error is left for whoever runs the cell to report.
    """
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in WRAPS_PYTHON:
            return ""
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    lines = _without_common_indent(source.split("\n"))
    for _ in range(MAX_MAGICS):
        number = first_bad_line(lines)
        if number is None or (python := _as_python(lines[number])) == lines[number]:
            return "\n".join(lines)
        lines[number] = python
    return "\n".join(map(_as_python, lines))


def _as_python(line: str) -> str:
    if len(line) > MAX_MAGIC_LENGTH:
        return line
    line = line.replace("\xa0", " ")  # a space that was pasted from a web page
    if timed := _TIMED.fullmatch(line):
        return timed[1] + timed[2]
    return other[1] + "pass" if (other := _NOT_PYTHON.fullmatch(line)) else line


def _without_common_indent(lines: list[str]) -> list[str]:
    """IPython forgives a cell that is indented as a whole."""
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    indent = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(indent) for line in lines]


def first_bad_line(lines: list[str]) -> int | None:
    try:
        parse("\n".join(lines))
    except SyntaxError as error:
        if error.lineno is None:
            return None
        return min(error.lineno, len(lines)) - 1
    except (ValueError, RecursionError, MemoryError):
        return None
    return None
