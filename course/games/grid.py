"""The geometry of a grid whose squares are numbered row by row from 0."""

from functools import cache

Line = tuple[int, ...]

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
