"""Finding the cells in a notebook that was exported as a script, or in a plain script."""

import ast
import re

from course.submissions.magics import (
    UNPARSABLE,
    WRAPS_PYTHON,
    first_bad_line,
    parse,
    without_magics,
)

_MARKER = re.compile(r"^(?=# ?(?:%%(?!\w)|In ?\[[ \d]*\]))", re.MULTILINE)
_DEFINITION = re.compile(r"(?<=\n\n)(?=def |class |@|import |from |check\()")
_EXPORTED_MAGIC = re.compile(r"^get_ipython\(\)\.run_(?:cell|line)_magic\(.*\)$", re.MULTILINE)
_COMMENTED_MAGIC = re.compile(
    rf"^# %%(?:{'|'.join(WRAPS_PYTHON)})\b.*\n((?:#.*\n?)*)", re.MULTILINE
)


def script_cells(text: str) -> list[tuple[str, str]]:
    """Pairs of a kind and a source. Exports keep a notebook's words as comments or strings."""
    cells = _MARKER.split(text)
    cells = [_COMMENTED_MAGIC.sub(_uncommented, _EXPORTED_MAGIC.sub(_unwrapped, c)) for c in cells]
    if len(cells) == 1 and first_bad_line(without_magics(cells[0]).split("\n")) is not None:
        cells = _DEFINITION.split(cells[0])  # so that one slip does not cost the whole file
    return [("code", cell) for cell in cells]


def _uncommented(found: re.Match[str]) -> str:
    """Colab and jupytext comment out the whole of a cell that starts with %%time."""
    return re.sub(r"(?m)^# ?", "", found[1])


def _unwrapped(found: re.Match[str]) -> str:
    """Jupyter turns such a cell into a call, with its code in a string."""
    try:
        statements = parse(found[0]).body
    except UNPARSABLE:
        return found[0]
    match statements:
        case [ast.Expr(ast.Call(args=[ast.Constant(magic), *_, ast.Constant(str(code))]))]:
            if magic in WRAPS_PYTHON:
                return code
    return found[0]
