"""Noughts-and-crosses boards as the NumPy arrays of lesson 01: empty 0, O 1, X 20."""

import numpy as np
from numpy.typing import NDArray

from course.games.tictactoe import TicTacToe

__all__ = ["EMPTY", "O", "X", "to_array", "to_rows"]

Array = NDArray[np.int64]

EMPTY, O, X = 0, 1, 20  # noqa: E741
NUMBERS = {".": EMPTY, "O": O, "X": X}
_LETTERS = {number: letter for letter, number in NUMBERS.items()}


def to_array(board: TicTacToe | str) -> Array:
    """The array for a position, or for text such as "X.O./.X..". Any rectangle will do."""
    rows = str(board).upper().replace(" ", "").split("/")
    if len({len(row) for row in rows}) != 1 or not set("".join(rows)) <= NUMBERS.keys():
        raise ValueError(f"a board is rows of X, O and dots, all of one length, not {board!r}")
    return np.array([[NUMBERS[cell] for cell in row] for row in rows], dtype=np.int64)


def to_rows(board: Array) -> tuple[str, ...]:
    """An array's rows as strings of "X", "O" and "."."""
    if board.ndim != 2 or not set(board.flat) <= _LETTERS.keys():
        raise ValueError(f"a board is a two-dimensional array of {EMPTY}, {O} and {X}")
    return tuple("".join(_LETTERS[number] for number in row) for row in board.tolist())
