"""The cells of a notebook or a script, however it was saved."""

import codecs
import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course.submissions.magics import without_magics

MAX_BYTES = 100 * 2**20

_OTHER_FILES = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or Word file", b"\x89PNG": "a picture"}
_SCRIPT_CELL = re.compile(r"^(?=# ?(?:%%|In ?\[[ \d]*\]))", re.MULTILINE)


class UnreadableNotebook(ValueError):
    """The file cannot be read as a notebook. The message says why."""


@dataclass(frozen=True)
class Notebook:
    """Cells by number, counting from 1. The code is plain Python, with its magics taken out."""

    code: dict[int, str]
    text: dict[int, str]


def read_notebook(path: Path) -> Notebook:
    """Read a `.ipynb` file or a Python script. The content decides which, and not the name."""
    text = _read_text(path)
    if text.lstrip().startswith("{"):
        cells = _json_cells(path, text)
    elif text.lstrip().lower().startswith(("<!doctype", "<html")):
        raise UnreadableNotebook(f"{path} is a web page, not a notebook")
    elif path.suffix.lower() == ".py":
        cells = [("code", source) for source in _SCRIPT_CELL.split(text)]
    else:
        raise UnreadableNotebook(f"{path} is neither a notebook nor a .py file")
    numbered = list(enumerate(cells, 1))
    return Notebook(
        code={n: without_magics(source) for n, (kind, source) in numbered if kind == "code"},
        text={n: source for n, (kind, source) in numbered if kind != "code"},
    )


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise UnreadableNotebook(f"cannot read {path}: {reason}") from None
    if len(content) > MAX_BYTES:
        raise UnreadableNotebook(f"{path} is over the limit of {MAX_BYTES // 2**20} MB")
    for start, kind in _OTHER_FILES.items():
        if content.startswith(start):
            raise UnreadableNotebook(f"{path} is {kind}, not a notebook")
    if not (text := decode(content)).strip():
        raise UnreadableNotebook(f"{path} is empty")
    return text


def decode(content: bytes) -> str:
    """Text saved as UTF-8, UTF-16 or Windows-1252, with plain line ends."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = content.decode("utf-16", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return _plain_line_ends(text).rstrip("\x1a")


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _json_cells(path: Path, text: str) -> list[tuple[str, str]]:
    try:
        document: Any = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableNotebook(
            f"{path} is damaged or cut short: its JSON breaks off at line {error.lineno}"
        ) from None
    except (ValueError, RecursionError):
        raise UnreadableNotebook(f"{path} is JSON, but not a notebook") from None
    try:
        return [
            (cell["cell_type"], _plain_line_ends("".join(cell.get("source") or "")))
            for cell in document["cells"]
        ]
    except (KeyError, TypeError, AttributeError):
        raise UnreadableNotebook(f"{path} is JSON, but not a notebook") from None
