"""Finding the cells in a notebook that was exported as a script, or in a plain script."""

import re

from course.submissions.magics import MAX_EFFORT, WRAPS_PYTHON, effort, is_python, without_magics

_MARKER = re.compile(r"^(?=# ?(?:%%(?!\w)|In ?\[[ \d]*\]))", re.MULTILINE)
_DEFINITION = re.compile(r"(?<=\n\n)(?=def |class |@|import |from |check\()")
_COMMENTED_MAGIC = re.compile(
    rf"^# %%(?:{'|'.join(WRAPS_PYTHON)})\b.*\n((?:#.*\n?)*)", re.MULTILINE
)


def script_cells(text: str) -> list[str]:
    """They are all code, for exports keep a notebook's words as comments or strings."""
    cells = [_COMMENTED_MAGIC.sub(_uncommented, cell) for cell in _MARKER.split(text)]
    if len(cells) == 1 and (effort(text) > MAX_EFFORT or not is_python(without_magics(cells[0]))):
        cells = _DEFINITION.split(cells[0])  # so that one slip does not cost the whole file
    return cells


def _uncommented(found: re.Match[str]) -> str:
    """Colab and jupytext comment out the whole of a cell that starts with %%time."""
    return re.sub(r"(?m)^# ?", "", found[1])
