import pickle
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from course.games import Connect4, IllegalMove, Symmetric
from course.search import positions


def wander(width, height, seed):
    rng, state = Random(seed), Connect4(width, height)
    yield state
    while state.moves():
        yield (state := state.play(rng.choice(state.moves())))


def test_the_positions_after_each_ply():
    level, counts = {Connect4()}, []
    for _ in range(8):
        counts.append(len(level))
        level = {state.play(move) for state in level for move in state.moves()}
    assert [*counts, len(level)] == [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184275]


def test_every_position_on_the_smallest_board():
    assert len(positions(Connect4(4, 4))) == 161_029


def test_the_lines():
    assert (len(Connect4().lines), len(Connect4(7, 7).lines)) == (69, 88)


@given(st.integers(4, 9), st.integers(4, 9), st.integers())
def test_the_bitboards_agree_with_the_cells(width, height, seed):
    for state in wander(width, height, seed):
        cells = state.cells
        fours = [line for line in state.lines if {cells[s] for s in line} in ({"X"}, {"O"})]
        assert state.winning_lines() == fours
        assert state.winner() == ("XO".index(cells[fours[0][0]]) if fours else None)
        assert Connect4.parse(str(state)) == state == pickle.loads(pickle.dumps(state))
        for player, mark in enumerate("XO"):
            nearly = [line for line in state.lines if [cells[s] for s in line].count(mark) == 3]
            assert set(state.threats(player)) == {s for n in nearly for s in n if cells[s] == "."}
        for move in state.moves():
            assert state.play(move).cells[state.landing(move)] == state.mark


@given(st.integers())
def test_a_mirror_carries_the_moves_with_it(seed):
    for state in wander(7, 6, seed):
        _, (image, columns) = state.symmetries()
        assert isinstance(state, Symmetric)
        assert image.rows == tuple(row[::-1] for row in state.rows)
        assert image.canonical()[0] == state.canonical()[0]
        for move in state.moves():
            assert image.play(columns[move]).canonical()[0] == state.play(move).canonical()[0]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([7], "no column 7"),
        ([-1], "no column -1"),
        ([0] * 7, "column 0 is full"),
        ([0, 1, 0, 1, 0, 1, 0, 1], "X has won"),
        (["3"], "number of a column"),
        ([True], "number of a column"),
    ],
)
def test_an_illegal_move_says_why(moves, why):
    with pytest.raises(IllegalMove, match=why):
        Connect4().after(*moves)


def test_numpy_integers_are_moves_and_sizes():
    assert Connect4(np.int64(7), np.int8(6)).play(np.int64(3)) == Connect4().play(3)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("..../..../X.../....", "column 0 has a stone with a gap"),
        ("..../..../..../XX..", "2 X and 0 O"),
        ("..../..../.../....", "one length"),
        (".../.../...", "width must be"),
        ("..../..../..../R...", "not 'R'"),
        ("X.../XO../XO../XOO.", "O has moved after X had won"),
        ("O.../X.../X.../XO../XOOX", "gone on after X had won"),
    ],
)
def test_an_impossible_board_is_refused(text, why):
    with pytest.raises(ValueError, match=why):
        Connect4.parse(text)
