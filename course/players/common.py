"""What the players of every game share."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from course.games import IllegalMove, State

Move = TypeVar("Move")


def pick(moves: Sequence[Move], rng: Random) -> Move:
    """One of `moves`, at random."""
    if not moves:
        raise IllegalMove("the game is over, so there is no move to choose")
    return rng.choice(moves)


def highest(scores: Mapping[Move, float]) -> list[Move]:
    """The moves that share the highest score."""
    best = max(scores.values(), default=None)
    return [move for move, score in scores.items() if score == best]


def random(state: State[Move], rng: Random) -> Move:
    """Any legal move."""
    return pick(state.moves(), rng)
