"""The ways in which a spreadsheet saves a table."""

import csv
import io
import re

import openpyxl


def as_text(rows, delimiter=",", **dialect):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, **dialect).writerows(rows)
    return text.getvalue()


def as_rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def as_workbook(rows, **other_tabs):
    book = openpyxl.Workbook()
    for sheet, grid in [
        (book.active, rows),
        *((book.create_sheet(t), g) for t, g in other_tabs.items()),
    ]:
        for row in grid:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(content := io.BytesIO())
    return content.getvalue()


def with_numbers(rows):
    """As a spreadsheet holds the cells once it has opened a CSV."""
    is_number = re.compile(r"[1-9]\d*(\.\d*[1-9])?").fullmatch
    return [[float(cell) if is_number(cell) else cell for cell in row] for row in rows]


def with_decimal_commas(rows):
    def swapped(cell):
        is_number = re.fullmatch(r"[\d,]+\.\d+", cell)
        return cell.translate(str.maketrans(",.", ".,")) if is_number else cell

    return [list(map(swapped, row)) for row in rows]


def without_trailing_blanks(rows):
    return [row[: max(i for i, cell in enumerate(row) if cell) + 1] for row in rows]


SAVINGS = {
    "as downloaded": lambda rows: as_text(rows, lineterminator="\n").encode(),
    "CSV UTF-8": lambda rows: as_text(rows).encode("utf-8-sig"),
    "Windows-1252": lambda rows: as_text(rows).encode("cp1252"),
    "old Mac line ends": lambda rows: as_text(rows, lineterminator="\r").encode(),
    "no last line end": lambda rows: as_text(rows).rstrip().encode(),
    "semicolons": lambda rows: as_text(rows, ";").encode(),
    "tabs": lambda rows: as_text(rows, "\t").encode(),
    "Unicode text": lambda rows: as_text(rows, "\t").encode("utf-16"),
    "UTF-16 without its mark": lambda rows: as_text(rows).encode("utf-16-le"),
    "everything quoted": lambda rows: as_text(rows, quoting=csv.QUOTE_ALL).encode(),
    "a sep line": lambda rows: f"sep=;\r\n{as_text(rows, ';')}".encode(),
    "blank rows round it": lambda rows: as_text([[], *rows, [], [""] * len(rows[0])]).encode(),
    "a workbook of text": as_workbook,
    "a workbook with numbers": lambda rows: as_workbook(with_numbers(rows)),
}
"""Each of these keeps every cell."""

REWRITINGS = {
    "decimal commas": lambda rows: as_text(with_decimal_commas(rows), ";").encode("cp1252"),
    "a title row": lambda rows: as_text([["Marks, term 1"], [], *rows], ";").encode(),
    "blank rows inside": lambda rows: as_text([rows[0], [""] * 4, *rows[1:]]).encode(),
    "short rows": lambda rows: as_text(without_trailing_blanks(rows)).encode(),
    "spare columns": lambda rows: as_text([[*row, "", ""] for row in rows]).encode(),
}
"""These change the table, which a plain sheet keeps and a platform's upload must undo."""
