"""The rules of each game, as immutable positions. No strategy and no drawing."""

from course.games.state import IllegalMove, Player, Resign, State, Symmetric, payoff
from course.games.tictactoe import TicTacToe

__all__ = ["IllegalMove", "Player", "Resign", "State", "Symmetric", "TicTacToe", "payoff"]
