"""Spreadsheets as people save them, and as a spreadsheet can safely open them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from course.submissions.notebook import decode

MAX_BYTES = 50 * 2**20

_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d\d?)?")
_NOT_TEXT = {
    b"PK\x03\x04": "an Excel workbook or a zip",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook",
}


@dataclass(frozen=True)
class Row:
    """`line` is its number in a spreadsheet."""

    line: int
    cells: list[str]

    def __getitem__(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def read_rows(path: Path) -> list[Row]:
    """The rows that are not empty, with the spaces trimmed from their cells."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise ValueError(f"{path} is over the limit of {MAX_BYTES // 2**20} MB")
    if kind := _NOT_TEXT.get(content[:4]):
        raise ValueError(f"{path} is {kind}; save it as CSV")
    text = decode(content).replace("\x00", "").replace("\ufeff", "")
    csv.field_size_limit(MAX_BYTES)

    def split(delimiter: str) -> list[Row]:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        rows = (Row(n, [cell.strip() for cell in cells]) for n, cells in enumerate(reader, 1))
        return [row for row in rows if any(row.cells)]

    def words_in_the_best_row(rows: list[Row]) -> int:
        """The true delimiter cuts the header into the most words."""
        wordy = re.compile(r"[^\W\d][^;\t]*")
        return max(
            (sum(bool(wordy.fullmatch(c)) for c in row.cells) for row in rows[:20]), default=0
        )

    def regularity(rows: list[Row]) -> tuple[int, int]:
        widths = [len(row.cells) for row in rows if len(row.cells) > 1]
        return max(map(widths.count, set(widths)), default=0), words_in_the_best_row(rows)

    rows = max(map(split, ";\t,|"), key=regularity)
    if not rows:
        raise ValueError(f"{path} is empty")
    return rows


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
    """UTF-8 with the mark that Excel needs in order to recognise it."""
    text = io.StringIO()
    csv.writer(text).writerows(map(defused, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")
