"""Listing a game's positions."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from course.games import State
from course.games.state import require_a_position

S = TypeVar("S", bound=State[Any])

MAX_POSITIONS = 1_000_000


def successors(state: S) -> Sequence[S]:
    """The position after each move. A game may have a quicker `successors` method of its own."""
    own: Callable[[], Sequence[S]] | None = getattr(state, "successors", None)
    return own() if own else [state.play(move) for move in state.moves()]


def positions(start: S, most: int = MAX_POSITIONS) -> list[S]:
    """Every position that can be reached from `start`, once each, the nearest first.

    It gives up if it finds over `most`.
    """
    require_a_position(start, "positions")
    found, seen = [start], {start}
    for state in found:
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                found.append(after)
        if len(found) > most:
            raise ValueError(
                f"this game has over {most:,} positions; to go on, give a larger `most`"
            )
    return found
