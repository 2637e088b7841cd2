"""Positions as the public test sets write them: the columns played, counted from 1."""

from course.games import Connect4, IllegalMove

EMPTY_BOARD = "-"
MAX_WIDTH = 9


def from_moves(text: str, width: int = 7, height: int = 6) -> Connect4:
    """The position after moves such as "4453", or the empty board for "-"."""
    state = Connect4(width, height)
    for number, digit in enumerate("" if text == EMPTY_BOARD else text, 1):
        if digit not in "123456789"[:width]:
            raise IllegalMove(f"move {number} is {digit!r}, and not a column from 1 to {width}")
        if not state.moves():
            raise IllegalMove(f"move {number} comes after the end of the game")
        if int(digit) - 1 not in state.moves():
            raise IllegalMove(f"move {number} is in column {digit}, which is full")
        state = state.play(int(digit) - 1)
    return state
