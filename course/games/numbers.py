"""Telling whole numbers from what only looks like them."""

import operator

from course.games.state import IllegalMove


def is_integer(value: object) -> bool:
    """True of NumPy's integers as well as Python's, but not of True and False."""
    try:
        operator.index(value)  # type: ignore[arg-type]
    except TypeError:
        return False
    return not isinstance(value, bool)


def move_number(move: int, of: str) -> int:
    if not is_integer(move):
        raise IllegalMove(f"a move is the number of a {of}, not {move!r}")
    return int(move)


def whole_number(name: str, value: int, least: int, most: int) -> int:
    if not is_integer(value) or not least <= value <= most:
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {value!r}")
    return int(value)
