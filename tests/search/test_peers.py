from random import Random

import pytest

from course.games import TicTacToe
from course.search import alphabeta


@pytest.mark.peers
def test_rules_and_values_agree_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    game, rng = pyspiel.load_game("tic_tac_toe"), Random(0)
    for _ in range(200):
        ours, theirs = TicTacToe(), game.new_initial_state()
        while ours.moves():
            move = rng.choice(ours.moves())
            ours = ours.play(move)
            theirs.apply_action(move)
            assert list(ours.moves()) == theirs.legal_actions()
            if ours.moves():
                value, _ = alpha_beta_search(game, theirs, maximizing_player_id=ours.player)
                assert alphabeta(ours) == value
