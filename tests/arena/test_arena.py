from fractions import Fraction

import pytest

from course.arena import exact_odds, match, mean, move_odds, play_game, proportion
from course.games import IllegalMove, Resign, TicTacToe
from course.players import get

RANDOM, RULES = get("tictactoe", "random"), get("tictactoe", "rules")


def test_a_seed_fixes_a_match_and_a_longer_one_extends_it():
    assert match(RULES, RANDOM, 20, seed=3).games == match(RULES, RANDOM, 40, seed=3).games[:20]
    assert match(RULES, RANDOM, 20, seed=3).games != match(RULES, RANDOM, 20, seed=4).games


def test_about_95_intervals_in_100_hold_the_exact_answer():
    exact = exact_odds(RULES, RANDOM, 1).loss
    rates = [match(RULES, RANDOM, 200, side=1, seed=seed).loss_rate for seed in range(100)]
    assert 90 <= sum(rate.low < exact < rate.high for rate in rates) < 100


def test_sides_alternate_and_results_follow_the_player():
    def first_free(state, rng):
        return state.moves()[0]

    result = match(first_free, first_free, 10)
    assert (result.sides[:3], result.wins, result.losses) == ((0, 1, 0), 5, 5)


def test_resigning_loses_and_the_move_limit_draws():
    def quitter(state, rng):
        raise Resign

    assert play_game((quitter, RANDOM)).winner == 1
    game = play_game((RANDOM, RANDOM), max_plies=2)
    assert (game.ending, game.winner, len(game.moves)) == ("move limit", None, 2)


def test_an_illegal_move_names_its_player():
    def stubborn(state, rng):
        return 4

    with pytest.raises(IllegalMove, match=r"stubborn chose 4 .* already taken"):
        match(stubborn, stubborn)


def test_intervals_match_published_values():
    assert proportion(81, 263)[1:] == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert proportion(0, 20)[1:] == pytest.approx((0, 0.1611), abs=1e-4)
    assert mean([1, 2, 3, 4, 5]) == pytest.approx((3, 1.6141, 4.3859), abs=1e-4)


def test_move_odds_follows_several_draws():
    def two_draws(state, rng):
        return 0 if rng.randrange(2) else rng.choice([0, 1, 2])

    assert move_odds(two_draws, TicTacToe()) == {0: Fraction(2, 3)} | dict.fromkeys(
        (1, 2), Fraction(1, 6)
    )
    with pytest.raises(ValueError, match="use match"):
        move_odds(lambda state, rng: int(rng.random()), TicTacToe())
