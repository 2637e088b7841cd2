import pickle
from collections import Counter
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course.games import IllegalMove, State, Symmetric, TicTacToe
from course.games.arrays import to_array, to_rows
from course.search import positions

EMPTY = TicTacToe()
ALL = positions(EMPTY)


@cache
def tree(state):
    """Nodes, then games won by X, won by O and drawn."""
    if not state.moves():
        return np.array([1, *(state.winner() == w for w in (0, 1, None))])
    return np.array([1, 0, 0, 0]) + sum(tree(state.play(move)) for move in state.moves())


@st.composite
def games(draw):
    size = draw(st.integers(1, 6))
    state = TicTacToe(size, draw(st.integers(1, size)))
    for _ in range(draw(st.integers(0, size**2))):
        if state.moves():
            state = state.play(draw(st.sampled_from(state.moves())))
    return state


def test_the_known_counts():
    assert len(ALL) == 5478
    assert len({state.canonical()[0] for state in ALL}) == 765
    assert Counter(s.winner() for s in ALL if not s.moves()) == {0: 626, 1: 316, None: 16}
    assert tree(EMPTY).tolist() == [549_946, 131_184, 77_904, 46_080]


@pytest.mark.parametrize(
    ("square", "nodes", "played", "distinct"),
    [(0, 59_705, 27_732, 1870), (1, 63_905, 29_592, 1902), (4, 55_505, 25_872, 1837)],
)
def test_the_counts_after_each_opening(square, nodes, played, distinct):
    counts = tree(EMPTY.play(square))
    assert (counts[0], counts[1:].sum()) == (nodes, played)
    assert len(positions(EMPTY.play(square))) == distinct


def test_at_most_648_games_follow_the_third_move():
    assert max(tree(s)[1:].sum() for s in ALL if len(s.moves()) == 6) == 648


@given(games())
def test_text_and_pickle_round_trip_and_parse_agrees_with_play(state):
    for copy in (TicTacToe.parse(str(state), state.k), pickle.loads(pickle.dumps(state))):
        assert (copy, hash(copy)) == (state, hash(state))
        assert (copy.player, copy.winner()) == (state.player, state.winner())
    assert to_rows(to_array(state)) == state.rows


@given(games())
def test_symmetries_carry_moves_with_them(state):
    for image, moved in state.symmetries():
        assert image.canonical()[0] == state.canonical()[0]
        for move in state.moves()[:3]:
            assert image.play(moved[move]).canonical()[0] == state.play(move).canonical()[0]
            assert image.play(moved[move]).winner() == state.play(move).winner()


def test_a_position_is_an_immutable_value():
    assert isinstance(EMPTY, State)
    assert isinstance(EMPTY, Symmetric)
    assert EMPTY.play(0).play(4).play(1) == EMPTY.play(1).play(4).play(np.int64(0))
    assert TicTacToe(4) != TicTacToe(4, 3)
    assert TicTacToe.parse(" x . o\r\n.X.\n...\n").cells == tuple("X.O.X....")
    with pytest.raises(AttributeError):
        EMPTY.player = 1


@pytest.mark.parametrize(
    ("board", "move", "reason"),
    [
        ("X../.../...", 0, "already taken by X"),
        ("X../.../...", -1, "no square -1"),
        ("X../.../...", 9, "no square 9"),
        ("X../.../...", 1.0, "number of a square"),
        ("X../.../...", True, "number of a square"),
        ("X../.../...", (0, 1), "number of a square"),
        ("XXX/OO./...", 5, "X has won"),
    ],
)
def test_an_illegal_move_says_why(board, move, reason):
    with pytest.raises(IllegalMove, match=reason):
        TicTacToe.parse(board).play(move)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "square"),
        ("XO/...", "square"),
        ("X0./.../...", "not '0'"),
        ("OO./.../...", "turns alternate"),
        ("XXX/OOO/...", "after X had won"),
    ],
)
def test_an_impossible_board_is_refused(text, reason):
    with pytest.raises(ValueError, match=reason):
        TicTacToe.parse(text)


@pytest.mark.parametrize("arguments", [(0,), (10**9,), (3, 4), (3, 0), (2.5,), ("3",)])
def test_a_bad_size_is_refused(arguments):
    with pytest.raises(ValueError, match="whole number from 1 to"):
        TicTacToe(*arguments)
