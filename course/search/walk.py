"""Listing a game's positions."""

from typing import Any, TypeVar

from course.games import State

S = TypeVar("S", bound=State[Any])


def positions(start: S) -> list[S]:
    """Every position that can be reached from `start`, once each, the nearest first."""
    found, seen = [start], {start}
    for state in found:
        for move in state.moves():
            after = state.play(move)
            if after not in seen:
                seen.add(after)
                found.append(after)
    return found
