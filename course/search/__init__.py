"""Searches that know nothing of a game but the `State` protocol."""

from course.search.backwards import Result, retrograde
from course.search.budget import Budget, OutOfBudget
from course.search.exact import memoised_minimax, minimax
from course.search.horizon import WIN, Outlook, deepen, limited
from course.search.monte_carlo import Node, playout, uct
from course.search.pruning import AlphaBeta, alphabeta
from course.search.walk import positions

__all__ = [
    "WIN",
    "AlphaBeta",
    "Budget",
    "Node",
    "OutOfBudget",
    "Outlook",
    "Result",
    "alphabeta",
    "deepen",
    "limited",
    "memoised_minimax",
    "minimax",
    "playout",
    "positions",
    "retrograde",
    "uct",
]
