import pickle
from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from course.games import IllegalMove, LGame, State
from course.games.lgame import PLACEMENTS
from course.players.lgame import solution


def test_the_counts():
    results = solution()
    families = {state.canonical()[0] for state in results}
    assert (len(PLACEMENTS), len(results), len(families)) == (48, 36_736, 2296)
    assert len({(s.ell(s.player), s.ell(1 - s.player), s.neutrals) for s in results}) == 18_368
    assert Counter(results[state].value for state in families) == {1: 1006, -1: 29, 0: 1261}
    plies = Counter(results[state].plies for state in families)
    assert [plies[n] for n in range(11)] == [15, 768, 3, 27, 3, 81, 5, 11, 3, 119, 0]
    assert max(len(state.moves()) for state in families) == 221
    assert results[LGame()] == (0, None)
    assert Counter(results[after].value for after in LGame().successors()) == {1: 29, 0: 36}


@given(st.integers())
def test_moves_images_and_text_agree(seed):
    rng, state = Random(seed), LGame()
    for _ in range(6):
        if not state.moves():
            break
        assert state.winner() is None
        assert state.successors() == tuple(map(state.play, state.moves()))
        assert LGame.parse(str(state), state.player) == state == pickle.loads(pickle.dumps(state))
        move = rng.choice(state.moves())
        assert state.canonical() in list(state.symmetries())
        for image, moves in state.symmetries():
            assert image.play(moves[move]).canonical()[0] == state.play(move).canonical()[0]
        state = state.play(move)


def test_a_position_is_a_state_that_cannot_be_changed():
    assert isinstance(LGame(), State)
    with pytest.raises(AttributeError):
        LGame().player = 1
    assert LGame().play([[10, 6, 3, 2], [0, 8]]) == LGame.parse("..AA/.BA./oBA./.BBo", 1)


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (((1, 2, 6, 10), None), "has to move"),
        (((0, 1, 2, 6), None), "square 0 is not free"),
        (((2, 3, 6, 7), None), "not an L"),
        (((2, 3, 6, 10), (4, 8)), "no neutral piece on square 4"),
        (((2, 3, 6, 10), (0, 5)), "square 5 is not free"),
        (((2, 3, 6, 10), (0, 3)), "cannot go from 0 to 3"),
        (((2, 3, 6, 10), (0, 0)), "cannot go from 0 to 0"),
        ((2, 3, 6, 10), "a move is four squares"),
        (None, "a move is four squares"),
    ],
)
def test_an_illegal_move_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        LGame().play(move)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("oAA./.BA./.BA.", "four rows"),
        ("oAA./.BAA/.B../.BBo", "A are not an L"),
        (".AA./.BA./.BA./.BBo", "two neutral"),
    ],
)
def test_an_impossible_board_is_refused(text, why):
    with pytest.raises(ValueError, match=why):
        LGame.parse(text)
