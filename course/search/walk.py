"""Listing a game's positions."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from course.games import State

S = TypeVar("S", bound=State[Any])


def successors(state: S) -> Sequence[S]:
    """The position after each move. A game may have a quicker `successors` method of its own."""
    own: Callable[[], Sequence[S]] | None = getattr(state, "successors", None)
    return own() if own else [state.play(move) for move in state.moves()]


def positions(start: S) -> list[S]:
    """Every position that can be reached from `start`, once each, the nearest first."""
    found, seen = [start], {start}
    for state in found:
        for after in successors(state):
            if after not in seen:
                seen.add(after)
                found.append(after)
    return found
