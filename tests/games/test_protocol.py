import importlib
import random
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from course import register_game
from course.arena import exact_odds, losing_games, match
from course.games import BrokenGame, Connect4, Islands, LGame, TicTacToe, validate_game, view
from course.games.registry import find_game
from course.players import get
from course.players.matchboxes import Matchboxes
from course.players.tictactoe import TEACHERS, box_positions, chance_of_losing
from tests.games import small_games
from tests.games.small_games import Again, BlindGuess, Coins, Guess

RANDOM, MAP = get("tictactoe", "random"), Islands.generate((8, 8), 2, 0, max_rounds=2)


@pytest.mark.parametrize(
    "game", [TicTacToe(), Connect4(), LGame(), MAP, Again(), Coins(), Guess(), BlindGuess], ids=type
)
def test_a_sound_game_passes(game):
    assert validate_game(game, games=3).startswith("Nothing is wrong")


def test_what_was_found_is_said():
    assert validate_game(Guess()).endswith(
        "It has 2 players, chance, no scores and no secrets. Player 1 never moved."
    )


def test_a_file_that_has_been_imported_is_not_run_again(tmp_path, monkeypatch):
    (tmp_path / "imported_game.py").write_bytes(Path(small_games.__file__).read_bytes())
    monkeypatch.syspath_prepend(tmp_path)
    theirs = importlib.import_module("imported_game").Again
    assert find_game(f"{tmp_path}/imported_game.py:Again").kind is theirs
    with pytest.raises(TypeError, match=r"start=Again\(\)"):
        match(get(f"{tmp_path}/imported_game.py:Again", "uct"), RANDOM, 2)


def broken(base, **members):
    return type("Broken", (base,), members)()


@dataclass(unsafe_hash=True)
class InPlace:
    left: int = 3
    player: int = 0
    moves = Again.moves

    def play(self, move):
        self.left -= move
        return self

    def winner(self):
        return None


@dataclass(frozen=True)
class HoldsAList(Again):
    board: list = field(default_factory=list)


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (InPlace(), "changed the position in place"),
        (HoldsAList(), "cannot be hashed"),
        (broken(Guess, chances=lambda s: dict.fromkeys(s.moves(), 0.4)), "sum to 0.8"),
        (broken(Guess, chances=lambda s: {"heads": 1}), "each of `moves"),
        (broken(Again, play=lambda s, move: None), "must return the next position"),
        (broken(Again, play=lambda s, m, r=random.Random(0): Again(r.random())), "roll dice"),  # noqa: B008
        (broken(Again, moves=lambda s: iter([1])), "must give a tuple"),
        (broken(Again, winner=lambda s: 0), "a winner, and still some moves"),
        (broken(Again, winner=lambda s: "X"), "`winner\\(\\)` is 'X'"),
        (broken(Coins, returns=lambda s: 3), "a number for each player"),
        (broken(Guess, view=lambda s, player: len(s.past)), "Put the player's number in it"),
        (broken(Again, players="AB"), "`players` must be a number"),
        (broken(Guess, view=lambda s: 1), "It raised TypeError"),
        ("X../...", "needs `player`"),
    ],
)
def test_a_slip_in_a_game_is_explained(game, fault):
    with pytest.raises(BrokenGame, match=fault):
        validate_game(game)


@pytest.mark.parametrize("wrong", [2, -1, "X", 0.5])
@pytest.mark.parametrize(
    "call",
    [
        lambda side: losing_games(RANDOM, side),
        lambda side: exact_odds(RANDOM, RANDOM, side),
        lambda side: Matchboxes().train(RANDOM, 1, side=side),
        lambda side: chance_of_losing(Matchboxes(), TEACHERS["random"], side),
        lambda side: view(TicTacToe(), side),
        box_positions,
        Connect4().threats,
        LGame().ell,
        MAP.territories,
        MAP.starving,
    ],
)
def test_a_player_who_is_not_in_the_game_is_refused(call, wrong):
    with pytest.raises(ValueError, match=f"is a number, 0 .* or 1, not {wrong!r}"):
        call(wrong)


def test_a_name_of_the_courses_cannot_be_taken():
    with pytest.raises(ValueError, match="one of the course's own"):
        register_game("connect4", Again)


@pytest.mark.parametrize(
    ("name", "content", "game", "cause"),
    [
        ("a_game.py", "x = 1", "a_game.py", "say which class"),
        ("b_game.py", "x = 1", "b_game.py:Nim", "has no class called Nim"),
        ("c_game.py", "\nx = 1 / 0", "c_game.py:Nim", "line 2 of .*ZeroDivisionError"),
        ("d_game.py", "class Nim: pass", "d_game.py:Nim", "is not a game"),
        ("random.py", "class Nim: pass", "random.py:Nim", "another module called random"),
        ("e_game.py", "", "missing.py:Nim", "no file called"),
    ],
)
def test_a_file_that_is_not_a_game(tmp_path, name, content, game, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(ValueError, match=cause):
        find_game(str(tmp_path / game))
