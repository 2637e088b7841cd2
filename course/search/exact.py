"""Minimax, for two players in a game that has no dice and cannot go round in circles."""

from typing import Any

from course.games import State
from course.search.suitability import refusing, require_no_chance, zero_sum_payoff


def minimax(state: State[Any]) -> Any:
    """The value of `state` to the player about to move: +1, 0 or -1, unless it has scores."""
    with refusing("minimax", state):
        return _minimax(state)


def _minimax(state: State[Any]) -> Any:
    require_no_chance(state)
    values = []
    for move in state.moves():
        after = state.play(move)
        value = _minimax(after)
        values.append(value if after.player == state.player else -value)
    return max(values) if values else zero_sum_payoff(state)


def memoised_minimax(state: State[Any], cache: dict[Any, Any] | None = None) -> Any:
    """The same value as `minimax`, scoring each position once.

    Pass your own `cache` to keep the scores from one call to the next.
    """
    with refusing("memoised_minimax", state):
        return _memoised(state, {} if cache is None else cache)


def _memoised(state: State[Any], cache: dict[Any, Any]) -> Any:
    if state not in cache:
        require_no_chance(state)
        values = []
        for move in state.moves():
            after = state.play(move)
            value = _memoised(after, cache)
            values.append(value if after.player == state.player else -value)
        cache[state] = max(values) if values else zero_sum_payoff(state)
    return cache[state]
