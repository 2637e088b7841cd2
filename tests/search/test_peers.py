from dataclasses import dataclass, field
from random import Random
from typing import Any

import pytest

from course.games import TicTacToe, validate_game
from course.search import alphabeta, expectiminimax, memoised_minimax, minimax, retrograde, uct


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


@dataclass(frozen=True)
class Spiel:
    """One of OpenSpiel's states, as one of ours."""

    theirs: Any = field(compare=False)
    history: tuple = ()

    @property
    def player(self):
        return max(self.theirs.current_player(), 0)

    def moves(self):
        return tuple(self.theirs.legal_actions())

    def play(self, move):
        return Spiel(self.theirs.child(move), (*self.history, move))

    def chances(self):
        return dict(self.theirs.chance_outcomes()) if self.theirs.is_chance_node() else {}

    def returns(self):
        return tuple(self.theirs.returns())

    def winner(self):
        paid = self.returns()
        return paid.index(max(paid)) if self.theirs.is_terminal() and max(paid) > 0 else None


def endings(name, plies_left, count=6):
    """Positions a few moves before the ends of random games, where a player is to move."""
    game, rng = pytest.importorskip("pyspiel").load_game(name), Random(0)
    for _ in range(count):
        states = [Spiel(game.new_initial_state())]
        while moves := states[-1].moves():
            states.append(states[-1].play(rng.choice(moves)))
        yield next(state for state in states[-plies_left - 1 :] if not state.chances())


@pytest.mark.peers
@pytest.mark.parametrize(
    "name",
    [
        "dots_and_boxes",
        "dots_and_boxes(utility_margin=true)",
        "nim(pile_sizes=1;2;4)",
        "hex(board_size=3)",
        "clobber(rows=3,columns=3)",
    ],
)
def test_the_searches_agree_with_open_spiel_on_its_games(name):
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    for state in endings(name, 6):
        value, _ = alpha_beta_search(state.theirs.get_game(), state.theirs, None, 99, state.player)
        searches = minimax, memoised_minimax, alphabeta, expectiminimax
        assert [search(state) for search in searches] == [value] * 4
        if "margin" not in name:
            assert retrograde(state)[state].value == value
    assert validate_game(state, games=5).startswith("Nothing is wrong")


@pytest.mark.peers
def test_expected_values_agree_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    from open_spiel.python.algorithms.minimax import expectiminimax as theirs

    game = pyspiel.load_game("pig(winscore=4,horizon=6,diceoutcomes=3)")
    state = Spiel(game.new_initial_state())
    value, move = theirs(state.theirs, 99, lambda _: 0, state.player)
    assert 0 < value < 1
    assert expectiminimax(state) == pytest.approx(value)
    visits = uct(state, Random(0), nodes=3000).move_visits()
    assert max(visits, key=visits.get) == move
