"""The rules of each game, as immutable positions. No strategy and no drawing."""

from collections.abc import Callable
from typing import Any

from course.games.connect4 import Connect4
from course.games.islands import Islands
from course.games.lgame import LGame, LMove
from course.games.state import (
    IllegalMove,
    Player,
    Resign,
    State,
    Symmetric,
    is_over,
    payoff,
    players_in,
)
from course.games.tictactoe import TicTacToe

__all__ = [
    "STARTS",
    "Connect4",
    "IllegalMove",
    "Islands",
    "LGame",
    "LMove",
    "Player",
    "Resign",
    "State",
    "Symmetric",
    "TicTacToe",
    "is_over",
    "payoff",
    "players_in",
]

STARTS: dict[str, Callable[[str], State[Any]]] = {
    "tictactoe": lambda seed: TicTacToe(),
    "connect4": lambda seed: Connect4(),
    "lgame": lambda seed: LGame(),
    "islands": lambda seed: Islands.generate("small", 2, seed, max_rounds=50),
}
"""Where a tournament's games begin, given a seed, for each game that hides nothing."""
