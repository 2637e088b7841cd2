from fractions import Fraction
from random import Random

import pytest

from course.arena import exact_odds, losing_games, move_odds
from course.checks.tictactoe import boards
from course.games import IllegalMove, TicTacToe
from course.players import get, names
from course.players.tictactoe import suited_to
from course.players.tictactoe.by_search import opening_table
from course.players.tictactoe.opinions import exact

EMPTY = TicTacToe()


def player(name):
    return get("tictactoe", name)


def choices(name, state):
    return set(move_odds(player(name), state))


def best_by(worth, state):
    return {move for move in state.moves() if -worth(state.play(move)) == worth(state)}


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize("name", ["book", "teasing", "perfect"])
def test_no_line_of_play_beats_it(name, side):
    assert list(losing_games(player(name), side)) == []


class Recording(Random):
    def choice(self, options):
        self.options = set(options)
        return options[0]


@pytest.mark.parametrize("name", ["minimax", "lookup"])
def test_the_uncached_players_consider_exactly_the_best_moves(name):
    rng = Recording()
    for state in boards.distinct():
        if state.moves():
            player(name)(state, rng)
            assert rng.options == best_by(boards.value, state)


@pytest.mark.parametrize("name", ["random", "rules", "compromised"])
def test_the_weak_players_can_be_beaten(name):
    game = next(losing_games(player(name), 1))
    assert game.states[-1].winner() == 0


def test_perfect_hurries_and_teasing_does_not():
    teased = 0
    for state in boards.unfinished():
        assert choices("perfect", state) == best_by(boards.urgency, state)
        assert choices("teasing", state) == best_by(boards.value, state)
        wins = {move for move in state.moves() if state.play(move).winner() is not None}
        teased += bool(wins and choices("teasing", state) - wins)
    assert teased == 720


def test_the_known_odds():
    random, rules = player("random"), player("rules")
    assert exact_odds(random, random) == (Fraction(737, 1260), Fraction(8, 63), Fraction(121, 420))
    losses = [round(float(exact_odds(rules, random, side).loss), 4) for side in (0, 1)]
    assert losses == [0.0131, 0.0609]


def test_the_opening_table():
    assert [opening_table()[square] for square in (0, 1, 4)] == [[4], [0, 2, 4, 7], [0, 2, 6, 8]]


def test_opinions_count_the_winners_moves():
    opinions = exact(TicTacToe.parse("XO./.X./..O"))
    assert (opinions[3].label, opinions[2].label) == ("win in 2", "draw")
    assert exact(TicTacToe.parse("XX./.O./..."))[8].label == "lose in 1"


@pytest.mark.parametrize("start", [TicTacToe(1), TicTacToe(2), TicTacToe(4, 3), TicTacToe(7, 5)])
def test_on_other_boards_a_player_moves_or_refuses_at_once(start):
    for name in names("tictactoe"):
        if name in suited_to(start):
            assert player(name)(start, Random(0)) in start.moves()
        else:
            with pytest.raises(ValueError, match=r"at most|only the 3×3"):
                player(name)(start, Random(0))


def test_perfect_agrees_with_plain_search_on_four_by_four():
    rng = Random(0)
    for k in (3, 4) * 15:
        state = boards.random_position(rng, 4, k, 7)
        assert choices("perfect", state) == best_by(boards.urgency, state)


@pytest.mark.parametrize("name", names("tictactoe"))
def test_a_finished_game_has_no_move(name):
    with pytest.raises(IllegalMove, match="over"):
        player(name)(TicTacToe.parse("XXX/OO./..."), Random(0))


def test_unknown_names_list_the_known():
    with pytest.raises(ValueError, match="choose from random, rules"):
        player("prefect")
    with pytest.raises(ValueError, match="choose from tictactoe"):
        get("chess", "random")
