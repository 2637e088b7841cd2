from dataclasses import dataclass
from math import inf
from random import Random

from course.games import TicTacToe
from course.search import AlphaBeta, alphabeta, memoised_minimax, minimax, positions

ALL = positions(TicTacToe())
TRUTH = {}
memoised_minimax(TicTacToe(), TRUTH)


@dataclass(frozen=True)
class Nim:
    left: int
    player: int = 0

    def moves(self):
        return tuple(n for n in (1, 2, 3) if n <= self.left)

    def play(self, move):
        return Nim(self.left - move, 1 - self.player)

    def winner(self):
        return None if self.left else 1 - self.player


def test_the_three_searches_agree():
    assert all(alphabeta(state) == TRUTH[state] for state in ALL)
    assert all(minimax(state) == TRUTH[state] for state in ALL if len(state.moves()) <= 5)


def test_they_know_nothing_of_noughts_and_crosses():
    for search in (minimax, memoised_minimax, alphabeta):
        assert [search(Nim(n)) for n in range(10)] == [1 if n % 4 else -1 for n in range(10)]


def test_one_table_stays_true_through_any_windows():
    rng, search = Random(0), AlphaBeta()
    for state in rng.choices(ALL, k=8000):
        alpha, beta = sorted(rng.sample([-inf, -1, 0, 1, inf], 2))
        got, true = search.value(state, alpha, beta), TRUTH[state]
        assert got == true or true <= got <= alpha or beta <= got <= true
    assert all(low <= TRUTH[state] <= high for state, (low, high) in search.table.items())


def test_with_no_table_it_visits_the_textbook_number_of_nodes():
    search = AlphaBeta(key=lambda state: object())
    assert (search.value(TicTacToe()), search.nodes) == (0, 18_297)


def test_best_moves_finds_every_tie():
    search = AlphaBeta()
    found = {state: search.best_moves(state) for state in ALL}
    for state, moves in found.items():
        assert moves == [m for m in state.moves() if -TRUTH[state.play(m)] == TRUTH[state]]
    assert sum(len(moves) > 1 for moves in found.values()) == 2114


def test_four_by_four():
    assert (alphabeta(TicTacToe(4)), alphabeta(TicTacToe(4, 3))) == (0, 1)
