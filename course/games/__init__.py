"""The rules of each game, as immutable positions. No strategy and no drawing."""

from collections.abc import Callable
from typing import Any

from course.games.connect4 import Connect4
from course.games.lgame import LGame, LMove
from course.games.state import IllegalMove, Player, Resign, State, Symmetric, payoff
from course.games.tictactoe import TicTacToe

__all__ = [
    "STARTS",
    "Connect4",
    "IllegalMove",
    "LGame",
    "LMove",
    "Player",
    "Resign",
    "State",
    "Symmetric",
    "TicTacToe",
    "payoff",
]

STARTS: dict[str, Callable[[], State[Any]]] = {
    "tictactoe": TicTacToe,
    "connect4": Connect4,
    "lgame": LGame,
}
"""The usual first position of each game that hides nothing, by the game's name."""
