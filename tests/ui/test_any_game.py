import json

import pytest

from course import play
from course.arena import play_game
from course.players.common import random
from course.ui import explore, replay, show, show_game, show_tree
from tests.games.small_games import Again, BlindGuess, Coins, Guess


def press(board, key):
    board.receive({"type": "control", "key": key})
    board.wait()


@pytest.mark.parametrize("start", [Again(), Coins((1, 2, 3)), Guess(), BlindGuess()], ids=type)
def test_any_position_can_be_shown_replayed_and_watched(start):
    seats = getattr(start, "players", 2)
    game = play_game([random] * seats, start)
    for picture in show(start), show_game(game), show_tree(start, depth=1):
        assert picture._repr_mimebundle_()[0]["image/png"]
    steps = replay(game)
    steps.go(steps.last)
    assert steps.view["status"].endswith(("has won.", "a draw."))
    board = play(start, players=["random"] * seats)
    board.speed.name = "fast"
    board.wait()
    assert (board.view["data"]["turn"], board.view["problem"]) == ("over", "")


def test_an_extra_turn_stays_with_the_person():
    board = play(Again(), "alphabeta")
    press(board, "move-2")
    assert board.view["status"] == "You chose 2. Your turn, as Player 0."
    board.move(3)
    assert board.view["notes"] == ["3 is not one of the moves, (1, 2)."]


def test_three_play_for_scores():
    board = play(Coins((1, 2, 9)), "expectiminimax")
    press(board, "move-End.RIGHT")
    assert board.view["notes"] == ["Scores: You 9, Player 1 2, Player 2 1."]
    press(board, "swap")
    assert board.view["tally"][2] == ["You", 1]


def test_the_browser_is_sent_no_secret():
    board = play(BlindGuess())
    board.wait()
    assert len(board.state.past) == 1
    sent = json.dumps({key: part for key, part in board.view.items() if key != "controls"})
    assert board.state.past[0] not in sent + repr(board)
    press(board, "move-heads")
    assert "past=" in board.view["panes"][0]["label"]


def test_the_explorer_says_what_chance_does():
    tree = explore(Guess())
    tree.go(1)
    assert tree.view["status"].startswith("Chance gives heads, with probability 0.75.")
    tree.go(tree.last)
    assert "returns +1 for Player 0" in tree.view["status"]
