"""The cells of a notebook or a script, however it was saved."""

import codecs
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from course.submissions.magics import without_magics
from course.submissions.scripts import script_cells

MAX_BYTES, MAX_CODE = 100 * 2**20, 5 * 2**20

_OTHER_FILES = {b"%PDF": "a PDF", b"PK\x03\x04": "a zip or Word file", b"\x89PNG": "a picture"}
_WRITEFILE = re.compile(r"\s*%%(?:write)?file +(\w+\.py) *\n(.*)", re.DOTALL)


class UnreadableNotebook(ValueError):
    """The file cannot be read as a notebook. The message says why."""


@dataclass(frozen=True)
class Notebook:
    """Cells by number, counting from 1. The code is plain Python, with its magics taken out."""

    code: dict[int, str]
    text: dict[int, str]
    files: dict[str, bytes] = field(default_factory=dict)
    """The modules that its cells make with %%writefile."""

    def mentions(self, name: str) -> bool:
        """Whether it defines, imports or checks a function of this name, even in a text cell."""
        pattern = re.compile(
            rf"\b(?:def +|check\(|Answer to |import [\w, ]{{0,200}}\b){name}\b|^{name} *=[^=]",
            re.M,
        )
        cells = (*self.code.values(), *self.text.values())
        return any(pattern.search(cell) for cell in cells if name in cell)


def cells_defining(name: str, cells: Mapping[int, str]) -> list[int]:
    pattern = re.compile(rf"^[ \t`]*(def\s+{name}\b|{name}\s*=[^=])", re.MULTILINE)
    return [number for number, source in cells.items() if pattern.search(source)]


def read_notebook(path: Path) -> Notebook:
    """Read a `.ipynb` file or a Python script."""
    try:
        with path.open("rb") as file:
            return parse_notebook(str(path), file.read(MAX_BYTES + 1))
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else error.strerror
        raise UnreadableNotebook(f"cannot read {path}: {reason}") from None


def parse_notebook(path: str, content: bytes) -> Notebook:
    """A notebook or a script. The content decides which, and not the name."""
    text = _text(path, content)
    if text.lstrip().startswith("{"):
        cells = _json_cells(path, text)
    elif text.lstrip().lower().startswith(("<!doctype", "<html")):
        raise UnreadableNotebook(f"{path} is a web page, not a notebook")
    elif is_script(path):
        cells = script_cells(text) if len(text) <= MAX_CODE else [("code", text)]
    else:
        raise UnreadableNotebook(f"{path} is neither a notebook nor a .py file")
    code = {n: source for n, (kind, source) in enumerate(cells, 1) if kind == "code"}
    if sum(map(len, code.values())) > MAX_CODE:
        raise UnreadableNotebook(f"{path} is over the limit of {MAX_CODE // 2**20} MB of code")
    written = filter(None, map(_WRITEFILE.match, code.values()))
    return Notebook(
        {n: without_magics(source) for n, source in code.items()},
        {n: source[:MAX_CODE] for n, (kind, source) in enumerate(cells, 1) if kind != "code"},
        {found[1]: found[2].encode(errors="replace") for found in written},
    )


def is_script(name: str) -> bool:
    return name.lower().endswith((".py", ".py.txt"))


def _text(path: str, content: bytes) -> str:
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
    elif len(content) > 3 and not all(content[:2]) and any(content[:2]):  # UTF-16 with no mark
        text = content.decode("utf-16-le" if content[0] else "utf-16-be", errors="replace")
    else:
        try:
            text = content.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = content.decode("cp1252", errors="replace")
    return _plain_line_ends(text).rstrip("\x1a")


def _plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _json_cells(path: str, text: str) -> list[tuple[str, str]]:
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
