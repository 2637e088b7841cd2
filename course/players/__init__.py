"""Strategies, and the table of their names."""

from collections.abc import Mapping

from course.games import Player
from course.players import battleship, connect4, islands, lgame, tictactoe

__all__ = ["RECIPES", "get", "names"]

_GAMES: Mapping[str, Mapping[str, Player]] = {
    "tictactoe": tictactoe.PLAYERS,
    "battleship": battleship.PLAYERS,
    "connect4": connect4.PLAYERS,
    "lgame": lgame.PLAYERS,
    "islands": islands.PLAYERS,
}

RECIPES = {game.RECIPE.name: game.RECIPE for game in (tictactoe, lgame, islands)}
"""How each built-in learner was trained."""


def names(game: str) -> tuple[str, ...]:
    """The names of a game's players."""
    if game not in _GAMES:
        raise ValueError(f"there is no game called {game!r}; choose from {', '.join(_GAMES)}")
    return tuple(_GAMES[game])


def get(game: str, name: str) -> Player:
    """The player of `game` called `name`: a function `(state, rng) -> move`."""
    if name not in (known := names(game)):
        raise ValueError(f"{game} has no player called {name!r}; choose from {', '.join(known)}")
    return _GAMES[game][name]
