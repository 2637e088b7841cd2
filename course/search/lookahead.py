"""Searching only so far, and guessing at the rest. For two players."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from math import inf
from typing import Any, NamedTuple

from course.games import State
from course.search.budget import Budget, OutOfBudget
from course.search.suitability import refusing, require_no_chance, zero_sum_payoff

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
            value: float = zero_sum_payoff(state) * (WIN - ply)
            return value
        if depth <= 0:
            self.guessed = True
            return self.evaluate(state)
        require_no_chance(state)
        best = -inf
        for move in self.order(state):
            after = state.play(move)
            if after.player == state.player:  # an extra turn
                best = max(best, self.value(after, depth - 1, ply + 1, max(alpha, best), beta))
            else:
                best = max(best, -self.value(after, depth - 1, ply + 1, -beta, -max(alpha, best)))
            if best >= beta:
                break
        return best

    def scores(self, state: State[Any], depth: int) -> dict[Any, float]:
        self.guessed = False
        require_no_chance(state)
        scores = {}
        for move in state.moves():
            after = state.play(move)
            value = self.value(after, depth - 1, 1, -inf, inf)
            scores[move] = value if after.player == state.player else -value
        return scores


def depth_limited(
    state: State[Any], depth: int, evaluate: Evaluate, order: Order | None = None
) -> float:
    """The value of `state` to the player to move, by alpha-beta to `depth` moves.

    `evaluate(state)` guesses the value of an unfinished position, also to the player to move.
    `order(state)` gives the moves that are worth trying, the likeliest first.
    """
    with refusing("depth_limited", state):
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
    with refusing("iterative_deepening", state), suppress(OutOfBudget):
        scores, depth = search.scores(state, 1), 1
        budget.spent, search.budget = search.budget.spent, budget
        while search.guessed and abs(max(scores.values())) < WIN / 2:
            scores = search.scores(state, depth + 1)
            depth += 1
    return SearchResult(scores, depth, budget.spent)
