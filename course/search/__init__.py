"""Searches that know nothing of a game but the `State` protocol."""

from course.search.exact import memoised_minimax, minimax
from course.search.pruning import AlphaBeta, alphabeta
from course.search.walk import positions

__all__ = ["AlphaBeta", "alphabeta", "memoised_minimax", "minimax", "positions"]
