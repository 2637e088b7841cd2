"""A grid whose squares are numbered row by row from 0: its geometry, and its text."""

import re
from collections.abc import Collection
from functools import cache

__all__ = ["lines", "neighbours", "symmetries"]

Line = tuple[int, ...]

MARKS = "XO"
EMPTY = "."

DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))
"""Across, down and the two diagonals, each as a step in (row, column)."""


@cache
def lines(rows: int, columns: int, k: int) -> tuple[Line, ...]:
    """Every run of `k` squares in a straight line."""
    runs = (
        tuple((row + down * i) * columns + column + across * i for i in range(k))
        for down, across in DIRECTIONS
        for row in range(rows)
        for column in range(columns)
        if row + down * (k - 1) < rows and 0 <= column + across * (k - 1) < columns
    )
    return tuple(dict.fromkeys(runs))  # when k is 1, all four directions give the same runs


@cache
def symmetries(size: int) -> tuple[tuple[int, ...], ...]:
    """The eight ways to turn and mirror a square grid, beginning with leaving it alone.

    Each lists, for every square of the image, the square that it came from.
    """
    grid = [tuple(range(row * size, (row + 1) * size)) for row in range(size)]
    turned, mirrored = [], []
    for _ in range(4):
        turned.append(tuple(square for row in grid for square in row))
        mirrored.append(tuple(square for row in grid for square in reversed(row)))
        grid = list(zip(*reversed(grid), strict=True))
    return (*turned, *mirrored)


def read_rows(text: str, letters: str, example: str) -> list[str]:
    """The rows of a board, in capitals. They end at a slash or a new line, and may have spaces."""
    if not isinstance(text, str):
        raise TypeError(f"a board is written as text such as {example!r}, not {text!r}")
    rows = ["".join(row.split()) for row in re.split(r"[/\r\n]", text.upper()) if row.strip()]
    if strange := set("".join(rows)) - set(letters.upper() + EMPTY):
        raise ValueError(f"a square is {', '.join(letters)} or a dot, not {min(strange)!r}")
    return rows


def whose_turn(squares: str) -> int:
    """The player to move, in a game where X starts and nothing is ever taken off."""
    crosses, noughts = squares.count("X"), squares.count("O")
    if crosses - noughts not in (0, 1):
        raise ValueError(
            f"X starts and turns alternate, so no game has {crosses} X and {noughts} O"
        )
    return crosses - noughts


@cache
def neighbours(rows: int, columns: int) -> tuple[tuple[int, ...], ...]:
    """For each square, those that touch it at a side or a corner."""
    pairs = lines(rows, columns, 2)
    return tuple(
        tuple(sorted(a + b - square for a, b in pairs if square in (a, b)))
        for square in range(rows * columns)
    )


def diagram(text: str, lit: Collection[int]) -> str:
    """Rows that were parted by slashes, one above another, with the `lit` squares in brackets."""
    lines = (
        "".join(f"[{c}]" if r * len(row) + i in lit else f" {c} " for i, c in enumerate(row))
        for r, row in enumerate(text.split("/"))
    )
    return "\n".join(map(str.rstrip, lines))
