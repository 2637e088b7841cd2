"""Minimax, for two players who take turns in a game that cannot go round in circles."""

from typing import Any

from course.games import State, payoff


def minimax(state: State[Any]) -> int:
    """The value of `state` to the player about to move: +1, 0 or -1."""
    moves = state.moves()
    if not moves:
        return payoff(state)
    return max(-minimax(state.play(move)) for move in moves)


def memoised_minimax(state: State[Any], cache: dict[Any, int] | None = None) -> int:
    """The same value as `minimax`, scoring each position once.

    Pass your own `cache` to keep the scores from one call to the next.
    """
    if cache is None:
        cache = {}
    if state not in cache:
        values = [-memoised_minimax(state.play(move), cache) for move in state.moves()]
        cache[state] = max(values) if values else payoff(state)
    return cache[state]
