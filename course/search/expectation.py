"""Expectiminimax (Michie, 1966), for any number of players who each look after their own score."""

from math import fsum, inf
from typing import Any

from course.games import State, chances, players_in, returns
from course.search.suitability import refusing

Returns = tuple[float, ...]


def expectiminimax(state: State[Any]) -> float:
    """What the player to move can expect from `state`, averaging over chance's moves."""
    return expected_returns(state, {})[state.player]


def expected_returns(state: State[Any], cache: dict[Any, Returns]) -> Returns:
    """What each player can expect. Of moves that are as good for the mover, the first is taken."""
    with refusing("expectiminimax", state, most_players=inf):
        _value(state, cache)
    return cache[state]


def _value(state: State[Any], cache: dict[Any, Returns]) -> float:
    """To the player to move. Everyone's is left in `cache`."""
    if state not in cache:
        below = {}
        for move in state.moves():
            after = state.play(move)
            _value(after, cache)
            below[move] = cache[after]
        if not below:
            cache[state] = returns(state)
        elif odds := chances(state):
            cache[state] = tuple(
                fsum(odds[move] * values[player] for move, values in below.items())
                for player in range(players_in(state))
            )
        else:
            cache[state] = max(below.values(), key=lambda values: values[state.player])
    return cache[state][state.player]
