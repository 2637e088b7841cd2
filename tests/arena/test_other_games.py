from fractions import Fraction
from pathlib import Path

import pytest

from course.arena import exact_odds, losing_games, match, move_odds, play_game
from course.games import IllegalMove, Observation, TicTacToe
from course.players.common import random
from tests.games import small_games
from tests.games.small_games import Again, BlindGuess, Guess, Margin
from tests.grading.classroom import course, lay_out, table

GAMES = Path(small_games.__file__).read_bytes()


def heads(state, rng):
    return "heads"


def test_the_dice_follow_their_chances_and_the_seed():
    def played(seed):
        return match(heads, heads, 2000, start=Guess(), side=0, seed=seed)

    assert played(0).win_rate.low < 0.75 < played(0).win_rate.high
    assert played(0) == played(0) != played(1)
    assert exact_odds(heads, heads, 0, Guess()) == (Fraction(3, 4), 0, Fraction(1, 4))
    assert [game.moves for game in losing_games(heads, 0, Guess())] == [("tails", "heads")]


def test_a_player_is_given_only_its_view():
    given = []
    play_game([lambda state, rng: given.append(state) or "heads", heads], BlindGuess())
    assert given == [Observation(0, (0, 1), ("heads", "tails"))]


def test_a_match_reports_scores():
    result = match(random, random, 4, start=Margin((5, 5, 5), (0, 0)), side=0)
    assert (result.mean_return.value, result.games[0].returns) == (5, (5, -5))
    assert "mean return" in repr(result)


def test_a_game_that_trusts_its_moves_is_not_cheated():
    with pytest.raises(IllegalMove, match=r"5 is not one of the moves, \(1, 2\)"):
        play_game([lambda state, rng: 5, random], Again())


def test_nor_is_one_that_checks_only_some_of_them():
    class Careless(Again):
        def play(self, move):
            if move not in (1, 2):
                raise IllegalMove("take one or two")
            return super().play(move)

    with pytest.raises(IllegalMove, match="2 is not one of the moves"):
        play_game([lambda state, rng: 2, random], Careless(1))


@pytest.mark.parametrize("weights", [{"weights": [0.1, 0, 0.3]}, {"cum_weights": [1, 1, 4]}])
def test_a_weighted_choice_has_exact_odds(weights):
    odds = move_odds(lambda state, rng: max(rng.choices([0, 1, 2], k=2, **weights)), TicTacToe())
    assert odds == {0: Fraction(1, 16), 2: Fraction(15, 16)}


def test_a_tournament_of_three_seats(tmp_path):
    mine = b"def left(state, rng): return state.moves()[0]\ndef bad(state, rng): return 7"
    lay_out(tmp_path, {"small.py": GAMES, "mine.py": mine})
    players = ["expectiminimax", "random", "mine.py:left", "mine.py:bad"]
    assert "at least 3 players" in course(
        "arena", "small.py:Coins", *players[:2], cwd=tmp_path, code=2
    )
    course("arena", "small.py:Coins", *players, "--games", 6, cwd=tmp_path)
    rows = table(tmp_path / "arena/standings.csv", "player")
    results = {name: [int(row[c]) for c in ("won", "drawn", "lost")] for name, row in rows.items()}
    assert {sum(counts) for counts in results.values()} == {3 * 6 * 2}
    assert (results["mine:bad"], rows["mine:left"]["forfeits"]) == ([0, 0, 36], "0")
    assert (next(iter(rows)), rows["mine:bad"]["return"]) == ("expectiminimax", "-1.00")


def test_a_students_player_cannot_reach_a_secret(tmp_path):
    peeks = b"def peek(state, rng): return state.past[0]"
    lay_out(tmp_path, {"small.py": GAMES, "mine.py": peeks})
    said = course("arena", "small.py:BlindGuess", "random", "mine.py:peek", cwd=tmp_path)
    assert "'Observation' object has no attribute 'past'" in said
