"""Turning a cell of IPython into plain Python, so that no magic or shell command runs."""

import ast
import re

_WRAPS_PYTHON = ("time", "timeit", "capture", "prun")
_CELL_MAGIC = re.compile(r"\s*%%(\w+).*")
_TIMED = re.compile(r"(\s*(?:[\w, ]+=\s*)?)%time\s+(.*)")
_NOT_PYTHON = re.compile(
    r"(\s*)(?:(?:[\w, ]+=\s*)?[%!].*|\?.*|[\w.]+\?\??\s*|(?:pip|conda|cd|ls) +[^=(].*)"
)


def without_magics(source: str) -> str:
    """`source` with its magics removed and its line numbers unchanged.

    Only a line at which Python's parser stops is touched, so a `%` that continues an expression
    or sits in a string is safe. A real syntax error is left for whoever runs the cell to report.
    """
    if magic := _CELL_MAGIC.match(source):
        if magic[1] not in _WRAPS_PYTHON:
            return ""
        source = "\n" * magic[0].count("\n") + source[magic.end() :]
    lines = _without_common_indent(source.split("\n"))
    while (number := _first_bad_line(lines)) is not None:
        if timed := _TIMED.fullmatch(lines[number]):
            lines[number] = timed[1] + timed[2]
        elif other := _NOT_PYTHON.fullmatch(lines[number]):
            lines[number] = other[1] + "pass"
        else:
            break
    return "\n".join(lines)


def _without_common_indent(lines: list[str]) -> list[str]:
    """IPython forgives a cell that is indented as a whole."""
    first = next((line for line in lines if line.strip() and line.lstrip()[0] != "#"), "")
    indent = first[: len(first) - len(first.lstrip())]
    return [line.removeprefix(indent) for line in lines]


def _first_bad_line(lines: list[str]) -> int | None:
    try:
        ast.parse("\n".join(lines))
    except SyntaxError as error:
        if error.lineno is None:
            return None
        return min(error.lineno, len(lines)) - 1
    except (ValueError, RecursionError, MemoryError):
        return None
    return None
