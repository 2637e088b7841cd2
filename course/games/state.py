"""What every game has in common."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, Self, TypeVar, runtime_checkable

Move = TypeVar("Move")


class IllegalMove(ValueError):
    """The rules do not allow this move here. The message says why."""


class Resign(Exception):
    """Raised by a player that gives up."""


@runtime_checkable
class State(Protocol[Move]):
    """A position: an immutable, hashable value. Equality covers the board and the turn.

    It may also have `chances()`, `returns()` and `view(player)`. The functions of those names
    below say what each means, and work on a position that has none of them.
    """

    @property
    def player(self) -> int:
        """Whose turn it is. Player 0 starts, and a move need not pass the turn."""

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
    players: Any = getattr(state, "players", 2)
    return len(players) if isinstance(players, tuple | list | str) else int(players)


def chances(state: Any) -> Mapping[Any, float]:
    """The probability of each move if chance moves next, and otherwise nothing."""
    return (state.chances() if hasattr(state, "chances") else None) or {}


def returns(state: Any) -> tuple[float, ...]:
    """What a finished game pays each player: its own scores, or else +1, 0 or -1."""
    if hasattr(state, "returns"):
        paid: tuple[float, ...] = state.returns()
        return paid
    return returns_for(state.winner(), players_in(state))


def returns_for(winner: int | None, players: int) -> tuple[float, ...]:
    if winner is None:
        return (0,) * players
    return tuple([1 if player == winner else -1 for player in range(max(players, winner + 1))])


def payoff(state: State[Any]) -> float:
    """What a finished game is worth to the player whose turn it would be."""
    if hasattr(state, "returns"):
        return returns(state)[state.player]
    winner = state.winner()
    if winner is None:
        return 0
    return 1 if winner == state.player else -1


def has_secrets(state: object) -> bool:
    return callable(getattr(state, "view", None))


def view(state: Any, player: int) -> Hashable:
    """All that `player` knows. Unless the game has secrets, that is everything."""
    player = player_number(player, state)
    return state.view(player) if has_secrets(state) else (player, state)


@dataclass(frozen=True)
class Observation:
    """What a player is given in place of the position, in a game with secrets."""

    player: int
    view: Hashable
    _moves: tuple[Any, ...]

    def moves(self) -> tuple[Any, ...]:
        return self._moves


def as_the_mover_sees(state: State[Any]) -> Any:
    """The position, or an `Observation` of it if the game has secrets."""
    if not has_secrets(state):
        return state
    return Observation(state.player, view(state, state.player), tuple(state.moves()))


def random_move(state: State[Any], rng: Random) -> Any:
    """By `chances` if it is chance's move, and otherwise with every move as likely."""
    if odds := chances(state):
        return rng.choices(list(odds), list(odds.values()))[0]
    return rng.choice(state.moves())


def play_if_legal(state: State[Any], move: Any, moves: Sequence[Any]) -> Any:
    """`state.play(move)`, even for a game whose `play` takes its move on trust."""
    try:
        is_listed = type(moves[moves.index(move)]) is type(move)
    except ValueError:
        is_listed = False
    if is_listed:
        return state.play(move)
    if _checks_its_moves(state):
        after = state.play(move)  # which may explain, or accept another spelling of a move
        if any(state.play(legal) == after for legal in moves):
            return after
    spelt = move.tolist() if hasattr(move, "tolist") else move  # from NumPy
    spelt = tuple(spelt) if isinstance(spelt, list) else spelt
    for legal in moves:
        if legal == spelt:
            return state.play(legal)
    raise IllegalMove(f"{move!r:.60} is not one of the moves, {tuple(moves)!r:.200}")


def _checks_its_moves(state: State[Any]) -> bool:
    try:
        state.play(object())
    except Exception as error:
        return isinstance(error, IllegalMove)
    return False


def is_a_position(value: object) -> bool:
    has_methods = hasattr(value, "moves") and hasattr(value, "play") and hasattr(value, "winner")
    return has_methods and hasattr(value, "player") and not isinstance(value, type)


def require_a_position(value: object, user: str) -> None:
    if isinstance(value, Observation):
        raise TypeError(f"{user} needs the whole position, and an Observation has only a view")
    if not is_a_position(value):
        raise TypeError(
            f"{user} needs a position such as TicTacToe(), not {value!r:.60}. If that is your own "
            "game, course.games.validate_game says what it lacks"
        )


def player_number(player: Any, state: Any, name: str = "player") -> int:
    """`player`, which must be the number of one in this game."""
    count = players_in(state)
    if not hasattr(player, "__index__") or not 0 <= player < count:
        choices = "0 (who moves first) or 1" if count == 2 else f"from 0 to {count - 1}"
        raise ValueError(f"{name} is a number, {choices}, not {player!r:.60}")
    return int(player)
