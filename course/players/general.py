"""The players that any game has, each named after the search that it uses."""

from collections.abc import Callable
from functools import wraps
from random import Random
from typing import Any

from course import search
from course.games import Player, State, TicTacToe, chances, players_in
from course.games.state import has_secrets
from course.players.common import highest, pick, random
from course.search.expectation import Returns, expected_returns
from course.search.monte_carlo import MAX_PLIES

PLAYOUTS = 500


def _best(state: State[Any], value: Callable[[Any], float], rng: Random) -> Any:
    """`value` is to whoever is to move in the position that it is given."""
    scores = {}
    for move in state.moves():
        after = state.play(move)
        scores[move] = value(after) if after.player == state.player else -value(after)
    return pick(highest(scores), rng)


def minimax(state: State[Any], rng: Random) -> Any:
    cache: dict[Any, float] = {}
    search.memoised_minimax(state, cache)
    return _best(state, cache.__getitem__, rng)


def alphabeta(state: State[Any], rng: Random) -> Any:
    return pick(search.AlphaBeta().best_moves(state), rng)


def expectiminimax(state: State[Any], rng: Random) -> Any:
    cache: dict[Any, Returns] = {}
    expected_returns(state, cache)
    return pick(highest({m: cache[state.play(m)][state.player] for m in state.moves()}), rng)


def uct(state: State[Any], rng: Random) -> Any:
    return pick(highest(search.uct(state, rng, nodes=PLAYOUTS).move_visits()), rng)


def _meets_chance(state: State[Any]) -> bool:
    """In one random game, which is enough for nearly any game with dice or cards."""
    rng = Random(0)
    for _ in range(MAX_PLIES if hasattr(state, "chances") else 0):
        if chances(state) or not state.moves():
            break
        state = state.play(rng.choice(state.moves()))
    return bool(state.moves() and chances(state))


def players_for(state: State[Any]) -> dict[str, Player]:
    """A search needs the whole position, which a game with secrets does not give its players."""
    players: list[Player] = [random]
    if not has_secrets(state):
        if players_in(state) <= 2 and not _meets_chance(state):
            players += [minimax, alphabeta]
        players += [expectiminimax, uct]
    return {player.__name__: _only_for(type(state), player) for player in players}


def _only_for(kind: type, player: Player) -> Player:
    """It could play noughts and crosses, which is what a match is if `start` is forgotten."""

    @wraps(player)
    def checked(state: Any, rng: Random) -> Any:
        if isinstance(state, TicTacToe) and not issubclass(kind, TicTacToe):
            raise TypeError(
                f"this {player.__name__} is for {kind.__name__}, and was given noughts and "
                f"crosses. Say where to begin, as in start={kind.__name__}()"
            )
        return player(state, rng)

    return checked
