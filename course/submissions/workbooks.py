"""Reading and writing Excel's .xlsx files."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, MergedCell

MAX_UNPACKED, MAX_CELLS = 50 * 2**20, 2_000_000


def _open(path: Path, *, values: bool) -> openpyxl.Workbook:
    """With `values`, a formula is read as the result that was saved with it."""
    content = io.BytesIO(path.read_bytes())  # as openpyxl judges a path by its extension
    try:
        if sum(part.file_size for part in zipfile.ZipFile(content).infolist()) <= MAX_UNPACKED:
            with warnings.catch_warnings(action="ignore"):
                return openpyxl.load_workbook(content, data_only=values, rich_text=not values)
    except Exception:  # whatever its XML parser makes of the damage
        raise ValueError(
            f"{path} is damaged, or is not an Excel workbook; save it as .xlsx or CSV"
        ) from None
    raise ValueError(f"{path} unpacks past the limit of {MAX_UNPACKED // 2**20} MB")


def _as_shown(cell: Any) -> str:
    """An id may be a number whose format supplies the zeros in front."""
    value = cell.value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        width = len(cell.number_format) if re.fullmatch("0+", cell.number_format) else 1
        return f"{int(value):0{width}d}" if value % 1 == 0 else f"{value:.15g}"
    return "" if value is None else str(value)


def read(path: Path, tab: str | None) -> tuple[str, list[list[str]]]:
    """The name of the tab, which need not be given if only one is in use, and its cells."""
    grids = {}
    for sheet in _open(path, values=True).worksheets:
        if sheet.title.casefold() == tab.casefold() if tab else sheet.sheet_state == "visible":
            if sheet.max_row * sheet.max_column > MAX_CELLS:
                raise ValueError(f"{path} is over the limit of {MAX_CELLS:,} cells in a tab")
            grids[sheet.title] = [list(map(_as_shown, row)) for row in sheet.iter_rows()]
    if tab and not grids:
        raise ValueError(f"{path} has no tab called {tab!r}")
    used = [title for title, grid in grids.items() if any(map(any, grid))]
    if len(used) > 1:
        names = ", ".join(map(repr, used))
        raise ValueError(f"{path} has {len(used)} tabs in use. Name one with --tab: {names}")
    return (used[0], grids[used[0]]) if used else ("", [])


def amended(path: Path, tab: str, column: int, values: Mapping[int, str | float]) -> bytes:
    """The workbook with `values`, by row number, in one column. Columns count from 0."""
    book = _open(path, values=False)
    for line, value in values.items():
        if isinstance(cell := book[tab].cell(line, column + 1), MergedCell):
            raise ValueError(f"cell {cell.coordinate} of {path} is merged with another; part them")
        _put(cell, value)
    return _saved(book)


def of_text(rows: Iterable[Sequence[str]]) -> bytes:
    book = openpyxl.Workbook()
    for line, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            _put(book.worksheets[0].cell(line, column), text)
    return _saved(book)


def _put(cell: Any, value: str | float) -> None:
    cell.value = ILLEGAL_CHARACTERS_RE.sub("", value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type = "s"  # and never a formula


def _saved(book: openpyxl.Workbook) -> bytes:
    book.save(content := io.BytesIO())
    return content.getvalue()
