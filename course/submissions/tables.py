"""Spreadsheets as people save them, and as a spreadsheet can safely open them."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course.submissions.text import decode

MAX_BYTES = 50 * 2**20
SAMPLE = 2**16  # characters that are looked at to find the delimiter

_DELIMITERS = ";\t,|"  # in order of preference, as a comma is the likeliest to be part of a cell
_QUOTED = re.compile(rf'(?<![^\r\n{_DELIMITERS}]) ?"[^"]*(?:""[^"]*)*"')
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?")


@dataclass(frozen=True)
class Row:
    """`line` is its number in a spreadsheet. `cells` are as saved, and `row[n]` is one trimmed."""

    line: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return "" if column is None else self.as_saved(column).strip()

    def as_saved(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_blank(self) -> bool:
        return not "".join(self.cells).strip()


@dataclass(frozen=True)
class Table:
    """From the first row that holds anything to the last. A workbook's has its `tab`'s name."""

    path: Path
    rows: list[Row]
    delimiter: str = ""
    tab: str | None = None


def read_table(path: Path, tab: str | None = None) -> Table:
    """A text file or an Excel workbook. The content decides which, and not the name."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB")
    if content.startswith(b"\xd0\xcf\x11\xe0"):
        raise ValueError(f"{path} is an old or a locked Excel workbook; save it as .xlsx or CSV")
    if content.startswith(b"PK\x03\x04"):
        from course.submissions import workbooks  # slow to import

        delimiter, (tab, grid) = "", workbooks.read(path, tab)
    else:
        tab, (delimiter, grid) = None, _split(decode(content))
    rows = [Row(line, cells) for line, cells in enumerate(grid, 1) if cells]
    if not (used := [i for i, row in enumerate(rows) if not row.is_blank]):
        raise ValueError(f"{path} is empty")
    return Table(path, rows[used[0] : used[-1] + 1], delimiter, tab)


def _split(text: str) -> tuple[str, list[list[str]]]:
    text = re.sub(r"\A\"?sep=.\"?(?=[\r\n])|[\x00\ufeff]", "", text)  # `sep=` is a hint to Excel
    lines = _QUOTED.sub("", text[:SAMPLE]).splitlines()

    def regularity(delimiter: str) -> int:
        """The true one is on the most lines, and as often on each."""
        counts = Counter(line.count(delimiter) for line in lines if delimiter in line)
        return counts.total() + max(counts.values(), default=0)

    delimiter = max(_DELIMITERS, key=regularity)
    padded = f'{delimiter} "' in text and f'{delimiter}"' not in text  # as typed by hand
    csv.field_size_limit(MAX_BYTES)
    cells = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=padded)
    return delimiter, list(cells)


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def number(text: str) -> float | None:
    """With a decimal point or a decimal comma. None if it is not a number."""
    text = unicodedata.normalize("NFKC", text)
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def figure(value: float | None) -> str:
    return "" if value is None else f"{value:.4f}".rstrip("0").rstrip(".")


def defused(cell: str) -> str:
    """With an apostrophe in front, if a spreadsheet would otherwise run it as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) and cell != "-" and number(cell) is None else cell


def undefused(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell[1:]) else cell


def as_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """A file that is safe to open, as no cell of it can run as a formula."""
    return as_exact_csv([*map(defused, row)] for row in rows)


def as_exact_csv(rows: Iterable[Sequence[str]]) -> bytes:
    """UTF-8 with the mark that Excel needs in order to recognise it."""
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
