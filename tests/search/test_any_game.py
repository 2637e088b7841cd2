from functools import partial
from random import Random

import pytest

from course.games import Connect4, LGame, TicTacToe
from course.search import (
    WIN,
    AlphaBeta,
    UnsuitableGame,
    alphabeta,
    depth_limited,
    expectiminimax,
    iterative_deepening,
    memoised_minimax,
    minimax,
    positions,
    retrograde,
    uct,
)
from tests.games.small_games import Again, BlindGuess, Coins, End, Guess, Margin

EXACT = [minimax, memoised_minimax, alphabeta]
FOR_TWO = [
    *EXACT,
    retrograde,
    partial(depth_limited, depth=9, evaluate=lambda state: 0),
    partial(iterative_deepening, evaluate=lambda state: 0),
]


def test_an_extra_turn_is_not_taken_for_the_opponents():
    """Whoever is to move can take two at a time until one or two are left, and so always wins."""
    for state in (state for state in positions(Again(9)) if state.moves()):
        assert [search(state) for search in (*EXACT, expectiminimax)] == [1] * 4
        moves_to_win = (state.left + 1) // 2
        assert retrograde(state)[state] == (1, moves_to_win)
        assert depth_limited(state, 9, lambda state: 0) == WIN - moves_to_win
    assert AlphaBeta().best_moves(Again(5)) == [2]
    scores = iterative_deepening(Again(3), lambda state: 0).scores
    assert scores[2] > WIN / 2 > -WIN / 2 > scores[1]


def test_scores_are_carried_whole():
    state = Margin((1, 9, 2, 0.5), (0, 0))
    assert [search(state) for search in (*EXACT, expectiminimax)] == [6.5] * 4
    assert AlphaBeta().best_moves(state) == [End.RIGHT]
    assert expectiminimax(Coins((5, 1, 2, 9))) == 10  # 9 now, and the 1 that the others leave
    visits = uct(Coins((500, 100, 200, 900)), Random(0), nodes=300).move_visits()
    assert visits[End.RIGHT] > visits[End.LEFT] > 1


def test_chance_is_weighed_and_a_secret_is_not_used():
    assert expectiminimax(Guess()) == 1
    seeing, blind = (uct(game(), Random(0), nodes=2000) for game in (Guess, BlindGuess))
    assert seeing.move_visits()["heads"] == pytest.approx(1500, abs=60)

    def share_won(root):
        return sum(child.wins for child in root.children.values()) / root.visits

    assert share_won(seeing) > 0.95
    assert share_won(blind) == pytest.approx(0.75, abs=0.04)


def test_uct_values_a_leaf_as_it_is_told():
    def loves_square_1(state, rng):
        return (1, -1) if state.text[1] == "X" else (-1, 1)

    visits = uct(TicTacToe(), Random(0), nodes=60, evaluate=loves_square_1).move_visits()
    assert max(visits, key=visits.get) == 1
    with pytest.raises(TypeError, match="a number for each player"):
        uct(TicTacToe(), Random(0), evaluate=lambda state, rng: 0.5)


@pytest.mark.parametrize("search", FOR_TWO)
@pytest.mark.parametrize(
    ("game", "advice"),
    [
        (Guess(), "chance .* Use expectiminimax"),
        (BlindGuess(), "hides something .* Use uct"),
        (Coins(), "3 players. Use expectiminimax"),
        (Coins((1, 2), (0, 0)), "do not sum to 0. Use expectiminimax"),
    ],
)
def test_a_search_for_two_refuses_what_it_would_get_wrong(search, game, advice):
    with pytest.raises(UnsuitableGame, match=advice):
        search(game)


@pytest.mark.parametrize("search", [*EXACT, expectiminimax])
def test_a_game_that_goes_round_in_circles_is_refused(search):
    with pytest.raises(UnsuitableGame, match=r"round in circles .* Use retrograde"):
        search(LGame())


def test_a_search_that_keeps_no_table_needs_no_hash():
    class Loose(Again):
        __hash__, players = None, ("Amy", "Ben")

    assert minimax(Loose()) == 1


def test_other_refusals():
    with pytest.raises(UnsuitableGame, match="it has scores"):
        retrograde(Margin((1, 9), (0, 0)))
    with pytest.raises(ValueError, match="over 1,000 positions"):
        positions(Connect4(), most=1000)
    with pytest.raises(TypeError, match="needs a position"):
        minimax(TicTacToe)
