"""Searching only so far, and guessing at the rest. For two players who take turns."""

from collections.abc import Callable, Iterable
from math import inf
from typing import Any, NamedTuple

from course.games import State, payoff
from course.search.budget import Budget, OutOfBudget

WIN = 1_000_000
"""A win is worth this, less the moves that it takes. Keep evaluations well under half of it."""

Evaluate = Callable[[Any], float]
Order = Callable[[Any], Iterable[Any]]


class SearchResult(NamedTuple):
    """What each move is worth when looking `depth` moves ahead, and the positions visited."""

    scores: dict[Any, float]
    depth: int
    nodes: int


class _Search:
    def __init__(self, evaluate: Evaluate, order: Order | None) -> None:
        self.evaluate, self.order = evaluate, order or (lambda state: state.moves())
        self.budget, self.guessed = Budget(), False

    def value(self, state: State[Any], depth: int, ply: int, alpha: float, beta: float) -> float:
        self.budget.spend()
        if not state.moves():
            return payoff(state) * (WIN - ply)
        if depth <= 0:
            self.guessed = True
            return self.evaluate(state)
        best = -inf
        for move in self.order(state):
            after = state.play(move)
            best = max(best, -self.value(after, depth - 1, ply + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    def scores(self, state: State[Any], depth: int) -> dict[Any, float]:
        self.guessed = False
        return {m: -self.value(state.play(m), depth - 1, 1, -inf, inf) for m in state.moves()}


def depth_limited(
    state: State[Any], depth: int, evaluate: Evaluate, order: Order | None = None
) -> float:
    """The value of `state` to the player to move, by alpha-beta to `depth` moves.

    `evaluate(state)` guesses the value of an unfinished position, also to the player to move.
    `order(state)` gives the moves that are worth trying, the likeliest first.
    """
    return _Search(evaluate, order).value(state, depth, 0, -inf, inf)


def iterative_deepening(
    state: State[Any],
    evaluate: Evaluate,
    order: Order | None = None,
    *,
    nodes: float = 20_000,
    seconds: float = inf,
) -> SearchResult:
    """Search one move deep, then two, and so on, and keep the last search that was finished.

    The first is always finished. It stops early once it has seen the end of the game.
    """
    budget, search = Budget(nodes, seconds), _Search(evaluate, order)
    scores, depth = search.scores(state, 1), 1
    budget.spent, search.budget = search.budget.spent, budget
    try:
        while search.guessed and abs(max(scores.values())) < WIN / 2:
            scores = search.scores(state, depth + 1)
            depth += 1
    except OutOfBudget:
        pass
    return SearchResult(scores, depth, budget.spent)
