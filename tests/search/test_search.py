from dataclasses import dataclass
from math import inf
from random import Random

import pytest

from course.games import TicTacToe
from course.search import (
    WIN,
    AlphaBeta,
    Budget,
    OutOfBudget,
    alphabeta,
    depth_limited,
    iterative_deepening,
    memoised_minimax,
    minimax,
    positions,
    retrograde,
    uct,
)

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


def no_idea(state):
    return 0


def test_a_deep_enough_limited_search_is_exact_and_prefers_the_quick_win():
    for state in positions(TicTacToe.parse("X../.O./...")):
        assert round(depth_limited(state, 9, no_idea) / WIN) == alphabeta(state)
    assert depth_limited(TicTacToe.parse("XX./OO./..."), 9, no_idea) == WIN - 1
    assert depth_limited(TicTacToe(), 2, lambda state: state.text.index("X")) == 8


def test_deepening_keeps_the_last_finished_search_and_repeats_exactly():
    def centre(state):
        return (state.text[4] == state.mark) - (state.text[4] not in (".", state.mark))

    outlook = iterative_deepening(TicTacToe(), centre, nodes=500)
    assert outlook == iterative_deepening(TicTacToe(), centre, nodes=500)
    assert (outlook.nodes, outlook.depth > 1) == (501, True)
    below = {m: -depth_limited(TicTacToe().play(m), outlook.depth - 1, centre) for m in range(9)}
    assert outlook.scores == below
    assert iterative_deepening(TicTacToe(), centre, nodes=1).depth == 1
    assert iterative_deepening(TicTacToe.parse("XOX/OX./O.."), centre).depth == 1


def test_uct_finds_the_only_safe_reply_and_accounts_for_every_playout():
    root = uct(TicTacToe().play(0), Random(0), nodes=3000)
    visits = root.move_visits()
    assert (max(visits, key=visits.get), sum(visits.values())) == (4, 3000)


@dataclass(frozen=True)
class TwoGoes:
    """Three players. The last moves twice running, and wins only by choosing 1 both times."""

    past: tuple = ()

    @property
    def player(self):
        return (2, 2, 0)[len(self.past)]

    def moves(self):
        return (0, 1, 2) if len(self.past) < 2 else ()

    def play(self, move):
        return TwoGoes((*self.past, move))

    def winner(self):
        return None if self.moves() else 2 if self.past == (1, 1) else 1


def test_uct_goes_by_whose_turn_it_is():
    root = uct(TwoGoes(), Random(0), nodes=200)
    assert root.move_visits()[1] > 150
    assert root.children[1].move_visits()[1] > 140


def test_a_budget_is_positive_and_a_part_counts_against_the_whole():
    with pytest.raises(ValueError, match="above 0"):
        Budget(nodes=0)
    whole = Budget(10)
    whole.part(100).spend(8)
    with pytest.raises(OutOfBudget):
        whole.part(100).spend(3)


def test_working_backwards_agrees_with_minimax_where_there_are_no_cycles():
    results, cache = retrograde(TicTacToe()), {}
    assert {state: found.value for state, found in results.items()} == {
        state: memoised_minimax(state, cache) for state in positions(TicTacToe())
    }
    assert results[TicTacToe().play(0).play(1)] == (1, 5)
    with pytest.raises(ValueError, match="over 100 positions"):
        retrograde(TicTacToe(), most=100)
