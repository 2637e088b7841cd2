from functools import cache
from math import inf

import pytest

from course.games import TicTacToe, payoff
from course.search import AlphaBeta, alphabeta, memoised_minimax, minimax, positions
from course.ui import explore
from tests.mistakes.lesson_02 import after
from tests.mistakes.lesson_04 import negamax
from tests.search.test_search import Nim

START = TicTacToe.parse("XO./.X./XO.")


def size(state):
    return 1 + sum(map(size, after(state)))


def maximise(state):
    return max(map(minimise, after(state))) if state.moves() else payoff(state)


def minimise(state):
    return min(map(maximise, after(state))) if state.moves() else -payoff(state)


def is_over(state):
    return not state.moves()


def with_a_helper(state):
    def inner(state):
        children = sorted(after(state), key=is_over)
        return payoff(state) if is_over(state) else max(-inner(child) for child in children)

    return inner(state)


@cache
def decorated(state):
    return max((-decorated(state.play(m)) for m in state.moves()), default=payoff(state))


@pytest.mark.parametrize("search", [minimax, maximise, with_a_helper])
@pytest.mark.parametrize("start", [START, TicTacToe.parse("XOX/OXO/.X.")])
def test_any_way_of_writing_minimax_shows_the_whole_tree(search, start):
    explorer = explore(search, start)
    assert explorer.counts() == {"visited": size(start), "cache hits": 0, "cut-offs": 0}
    assert explorer.trace.root.value == minimax(start)


@pytest.mark.parametrize("search", [memoised_minimax, decorated])
def test_cache_hits_are_seen(search):
    search(START)
    visits = list(explore(search, START).trace.root.walk())
    assert len(visits) == 1 + sum(len(state.moves()) for state in positions(START))
    assert sum(v.kind == "recalled" and bool(v.state.moves()) for v in visits) == 3
    assert all(visit.value == minimax(visit.state) for visit in visits)


def test_cut_offs_and_windows_are_seen():
    explorer = explore(negamax, TicTacToe(), -inf, inf)
    assert explorer.counts()["visited"] == 18_297
    assert explorer.counts()["cut-offs"] > 0
    assert explorer.trace.root.children[1].window == (-inf, 0)


def test_the_librarys_search_is_counted_as_it_counts_itself():
    search = AlphaBeta()
    search.value(TicTacToe(), -1, 1)
    assert explore(alphabeta).counts()["visited"] == search.nodes


def test_every_step_can_be_drawn_for_a_learners_own_game_too():
    for explorer in (explore(memoised_minimax, Nim(6)), explore(negamax, START, -1, 1)):
        said = set()
        for step in range(explorer.last + 1):
            explorer.go(step)
            said.add(explorer.view["status"])
        assert any("Cache hit" in words or "Cut-off" in words for words in said)


def test_a_huge_search_stops_and_says_so():
    assert "recording stops" in explore(minimax, TicTacToe(4)).view["notes"][0]


def test_an_error_is_shown_where_it_happened():
    def bottomless(state):
        return max(-bottomless(child) for child in after(state))

    explorer = explore(bottomless, START)
    explorer.go(explorer.last)
    assert "ValueError" in explorer.view["problem"]
    assert not TicTacToe.parse(explorer.view["data"]["position"]).moves()


def test_a_full_cache_is_explained():
    known = {}
    memoised_minimax(START, known)
    assert "empty the cache" in explore(memoised_minimax, START, known).view["notes"][0]
