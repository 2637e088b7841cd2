"""Alpha-beta search, with a table that remembers bounds as bounds."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from math import inf
from typing import Any

from course.games import State
from course.search.suitability import refusing, require_no_chance, zero_sum_payoff

UNKNOWN = (-inf, inf)


def _as_given(state: State[Any]) -> Iterable[Any]:
    return state.moves()


def _itself(state: State[Any]) -> Hashable:
    return state


@dataclass
class AlphaBeta:
    """A search that keeps what it has learnt from one call to the next.

    `order` gives a position's moves, likeliest best first. `key` gives its name in the table;
    positions may share a name if they are sure to share a value. `score` gives a finished
    game's value to the player whose turn it would be.
    """

    order: Callable[[Any], Iterable[Any]] = _as_given
    key: Callable[[Any], Hashable] = _itself
    score: Callable[[Any], float] = zero_sum_payoff
    table: dict[Hashable, tuple[float, float]] = field(default_factory=dict, repr=False)
    """For each position, the least and the most that it can be worth."""
    nodes: int = 0

    def value(self, state: State[Any], alpha: float = -inf, beta: float = inf) -> float:
        """The value of `state` to the player to move, if it lies between `alpha` and `beta`.

        An answer of `alpha` or less means "at most this"; one of `beta` or more, "at least this".
        """
        with refusing("alphabeta", state):
            return self._value(state, alpha, beta)

    def _value(self, state: State[Any], alpha: float, beta: float) -> float:
        self.nodes += 1
        key = self.key(state)
        low, high = self.table.get(key, UNKNOWN)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)

        require_no_chance(state)
        best, to_beat = -inf, alpha
        for move in self.order(state):
            after = state.play(move)
            if after.player == state.player:  # an extra turn
                value = self._value(after, to_beat, beta)
            else:
                value = -self._value(after, -beta, -to_beat)
            if value > best:
                best = value
                if best >= beta:
                    break
                if best > to_beat:
                    to_beat = best
        if best == -inf:
            return self.score(state)

        if best > alpha:
            low = best  # some move really reaches this
        if best < beta:
            high = best  # every move was tried, and none beats it
        self.table[key] = (low, high)
        return best

    def best_moves(self, state: State[Any]) -> list[Any]:
        """Every move that keeps the position's value."""
        best = self.value(state)

        def keeps_it(after: State[Any]) -> bool:
            if after.player == state.player:
                return self.value(after, best - 1, best) >= best
            return -self.value(after, -best, 1 - best) >= best

        return [move for move in state.moves() if keeps_it(state.play(move))]


def alphabeta(state: State[Any]) -> Any:
    """The same value as `minimax`, skipping the moves that cannot change it."""
    if hasattr(state, "returns"):
        return AlphaBeta().value(state)
    # Nothing is worth more than +1 or less than -1, so a bound at either end is exact.
    return int(AlphaBeta().value(state, -1, 1))
