"""What every game has in common."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

Move = TypeVar("Move")


class IllegalMove(ValueError):
    """The rules do not allow this move here. The message says why."""


class Resign(Exception):
    """Raised by a player that gives up."""


@runtime_checkable
class State(Protocol[Move]):
    """A position: an immutable, hashable value. Equality covers the board and the turn."""

    @property
    def player(self) -> int:
        """Whose turn it is. Player 0 starts."""

    def moves(self) -> tuple[Move, ...]:
        """The legal moves, in a fixed order. Empty exactly when the game is over."""

    def play(self, move: Move) -> Self:
        """The position after `move`. Raises `IllegalMove`."""

    def winner(self) -> int | None:
        """The player who has won, or None in a drawn or unfinished game."""

    def __hash__(self) -> int: ...


@runtime_checkable
class Symmetric(State[Move], Protocol[Move]):
    """A position that can be turned or mirrored without changing its value to the mover."""

    def symmetries(self) -> Iterator[tuple[Self, Mapping[Move, Move]]]:
        """Each image of this position, with a mapping from moves here to moves there."""

    def canonical(self) -> tuple[Self, Mapping[Move, Move]]:
        """The one of `symmetries()` that stands for them all."""


Player = Callable[[Any, Random], Any]
"""A function `(state, rng) -> move` that takes all its chance from `rng`."""


def is_over(state: State[Any]) -> bool:
    """Whether there are no moves. A game with very many can say so by an `over` property."""
    over: bool | None = getattr(state, "over", None)
    return not state.moves() if over is None else over


def players_in(state: State[Any]) -> int:
    """Two, unless the position has a `players` property."""
    return int(getattr(state, "players", 2))


def payoff(state: State[Any]) -> int:
    """What a finished game is worth to the player whose turn it would be: +1, 0 or -1."""
    winner = state.winner()
    if winner is None:
        return 0
    return 1 if winner == state.player else -1
