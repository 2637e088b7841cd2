"""Perfect play in the L game, from its solution. Lesson 12 builds this."""

from functools import cache
from random import Random

from course.games import LGame, LMove
from course.players.common import highest, pick
from course.search import Result, retrograde

LONGEST = 100  # more plies than any win takes


@cache
def solution() -> dict[LGame, Result]:
    """Every position's result. It takes a few seconds, the first time."""
    return retrograde(LGame())


def scores(state: LGame) -> dict[LMove, int]:
    """0 for a move that draws. A win is higher, and a loss lower, the sooner it comes."""
    results = zip(state.moves(), map(solution().__getitem__, state.successors()), strict=True)
    return {move: -value * (LONGEST - (plies or 0)) for move, (value, plies) in results}


@cache
def best_moves(state: LGame) -> list[LMove]:
    return highest(scores(state))


def perfect(state: LGame, rng: Random) -> LMove:
    """Wins by the shortest way, loses by the longest, and never lets a draw slip."""
    return pick(best_moves(state), rng)
