"""Turning a cell of IPython into plain Python, so that no magic or shell command runs.

IPython's own transformer makes each of them a call on `get_ipython()`, as in an exported script.
Such a call is then replaced by the Python that it would have run, if any.
"""

import ast
import re
import warnings
from collections.abc import Callable
from contextlib import suppress

MAX_DEPTH = 3  # of magics within magics
MAX_EFFORT = 3_000_000

UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
WRAPS_PYTHON = ("time", "timeit", "capture", "prun")
_CALL = re.compile(r"^([ \t]*)([^\n#=]{1,200}= *)?get_ipython\(\)\.(\w+)(\(.*\))[ \t]*$", re.M)
_WITHOUT_ITS_SIGN = re.compile(r"^([ \t]*)(?=(?:pip|conda|cd|ls|run|time|matplotlib) +[^=(])", re.M)
_MAGIC_LINE = re.compile(r"^[ \t]*[%!?,;/]|= *[%!]|\?$", re.M)

Runner = Callable[[str], str]
"""From what follows `%run` to a statement that does the same."""


def parse(source: str) -> ast.Module:
    """`ast.parse`, without its warnings about somebody else's style."""
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


def is_python(source: str) -> bool:
    try:
        parse(source)
    except UNPARSABLE:
        return False
    return True


def effort(source: str) -> int:
    """The characters that IPython would read, for it goes through a cell once for each magic."""
    work = len(_MAGIC_LINE.findall(source)) * len(source)
    return 0 if work and is_python(source) else work


def without_magics(source: str, run: Runner = lambda _: "pass", depth: int = MAX_DEPTH) -> str:
    """A real syntax error is left for whoever runs the cell to report."""
    if not is_python(source):
        python = _transformed(source)
        if not is_python(python):  # IPython's shell, unlike its transformer, forgives a missing %
            mended = _WITHOUT_ITS_SIGN.sub(r"\1%", source.replace("\xa0", " "))
            python = _transformed(mended) if mended != source else python
        source = python

    def as_python(call: re.Match[str]) -> str:
        indent, target, method, arguments = call.groups("")
        with suppress(*UNPARSABLE, TypeError):
            match method, ast.literal_eval(arguments) if depth else None:
                case "run_cell_magic", (magic, _, str(code)) if magic in WRAPS_PYTHON:
                    return without_magics(code, run, depth - 1)
                case "run_line_magic", ("time", str(code)):
                    return indent + target + without_magics(code, run, depth - 1)
                case "run_line_magic", ("run", str(file)):
                    return indent + run(file)
        return f"{indent}pass"

    return _CALL.sub(as_python, source) if "get_ipython()" in source else source


def _transformed(source: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager  # slow, and seldom needed

    try:
        with warnings.catch_warnings(action="ignore"):
            return str(TransformerManager().transform_cell(source)).removesuffix("\n")
    except Exception:  # such as a tokenizer's error, which the notebook showed too
        return source
