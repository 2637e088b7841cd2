"""Describing what went wrong in somebody's code, without the frames that are ours."""

import traceback
from dataclasses import dataclass
from pathlib import Path

_PACKAGE = str(Path(__file__).parents[1])

UNKNOWN_CLASS = "unknown class"
"""The kind of fault when a case cannot be rebuilt, which is not the answer's doing."""


@dataclass(frozen=True)
class Fault:
    """`kind` is an exception's name, "timeout" or "crash". `line` is the code that raised it."""

    kind: str
    message: str = ""
    line: str = ""

    @property
    def is_in_the_syntax(self) -> bool:
        return self.kind in ("SyntaxError", "IndentationError", "TabError")

    def __str__(self) -> str:
        return f"{self.kind}: {self.message}" if self.message else self.kind


def fault_from(error: BaseException) -> Fault:
    if isinstance(error, SyntaxError):
        return Fault(type(error).__name__, error.msg, (error.text or "").strip()[:200])
    theirs = [
        frame.line
        for frame in traceback.extract_tb(error.__traceback__)
        if frame.line
        and not frame.filename.startswith((_PACKAGE, str(Path(traceback.__file__).parent)))
        and "site-packages" not in frame.filename
    ]
    message = "" if isinstance(error, RecursionError) else str(error)[:300]
    return Fault(type(error).__name__, message, theirs[-1][:200] if theirs else "")
