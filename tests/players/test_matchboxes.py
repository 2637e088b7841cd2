import json
from collections import Counter
from random import Random

import pytest

from course.arena import exact_odds, match, play_game
from course.games import Connect4, LGame, Resign, TicTacToe
from course.players import get, lgame
from course.players.common import random
from course.players.matchboxes import MICHIE, RETELLING, SCROGGS, Matchboxes, Scheme
from course.players.tictactoe import RECIPE, TEACHERS, box_positions, chance_of_losing
from course.storage import UnreadableFile
from tests.search.test_search import TwoGoes

EMPTY = TicTacToe()


def test_the_boxes():
    assert Counter(state.text.count("X") for state in box_positions()) == {
        0: 1,
        1: 12,
        2: 108,
        3: 183,
    }
    assert len(box_positions(1)) == 289
    assert Matchboxes().beads(EMPTY) == {0: 4, 1: 4, 4: 4}


def test_what_is_learnt_in_one_position_is_played_in_all_its_images():
    learner, state = Matchboxes(scheme=Scheme((1,), win=10**6)), TicTacToe.parse("XO./.X./O..")
    box = learner.box_for(state)
    bead = learner.draw(box, Random(0))._replace(colour=box.moves.index(8))
    learner.learn([bead, bead], 1)
    assert learner.beads(state)[8] == 10**6 + 1
    for image, _ in state.symmetries():
        assert image.play(learner(image, Random(0))).winner() == 0


@pytest.mark.parametrize(
    ("scheme", "after"), [(MICHIE, [7, 5, 3]), (SCROGGS, [11, 9, 7]), (RETELLING, [7, 5, 0])]
)
def test_a_win_a_draw_and_a_loss(scheme, after):
    assert [scheme.after(scheme.at_first(0), result) for result in (1, 0, -1)] == after


def test_deaths_are_as_common_as_they_should_be():
    def deaths(scheme, teacher):
        runs = (Matchboxes(scheme=scheme).train(TEACHERS[teacher], 120, seed=s) for s in range(60))
        return sum(run.died for run in runs)

    assert 22 <= deaths(MICHIE, "perfect") <= 45
    assert 2 <= deaths(SCROGGS, "perfect") <= 18
    assert (deaths(MICHIE, "random"), deaths(RETELLING, "random")) == (0, 60)


def test_a_dead_learner_says_so_and_resigns():
    learner = Matchboxes(scheme=RETELLING)
    training = learner.train(random, 500)
    assert (training.results.count(-1), learner.games) == (3, len(training.results))
    assert "died" in repr(training)
    with pytest.raises(Resign):
        learner(EMPTY, Random(0))
    assert play_game([learner, random]).ending == "resigned"
    assert chance_of_losing(learner, TEACHERS["random"]) == 1


@pytest.mark.parametrize("side", [0, 1])
def test_the_exact_chance_of_losing_agrees_with_trying_every_draw(side):
    learner = Matchboxes()
    learner.train(random, 60, side=side)

    def player(state, rng):
        return state.moves()[0] if len(state.moves()) == 1 else learner(state, rng)

    learner.boxes = {label: [n + 1 for n in beads] for label, beads in learner.boxes.items()}
    expected = exact_odds(player, random, side).loss
    assert chance_of_losing(learner, TEACHERS["random"], side) == pytest.approx(float(expected))


def test_it_learns_from_itself_and_in_a_game_with_three_players():
    learner = Matchboxes(scheme=SCROGGS)
    at_first = [chance_of_losing(learner, TEACHERS["random"], side) for side in (0, 1)]
    learner.train(None, 2000)
    for side, chance in enumerate(at_first):
        assert chance_of_losing(learner, TEACHERS["random"], side) < chance - 0.05
    learner = Matchboxes(TwoGoes(), Scheme((20,)))
    assert learner.train(random, 400, side=2).results[-50:].count(1) > 40


def test_a_saved_learner_carries_on_as_if_it_had_not_stopped(tmp_path):
    learner, path = Matchboxes(Connect4(4, 4), Scheme((2,), loss=None, memory=2)), tmp_path / "a"
    learner.train(random, 50)
    learner.save(path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=4), encoding="utf-16")
    again = Matchboxes(Connect4(4, 4)).load(str(path))
    assert again.train(random, 50) == learner.train(random, 50)
    assert (again.boxes, again.scheme) == (learner.boxes, learner.scheme)


@pytest.mark.parametrize(
    ("spoil", "start", "why"),
    [
        (lambda text: text[:200], EMPTY, "mine.json is damaged"),
        (lambda text: text.replace('"games": 9', '"games": 8'), EMPTY, "mine.json is damaged"),
        (lambda text: text.replace('"version": 1', '"version": 2'), EMPTY, "has format 2"),
        (str, LGame(), "mine.json was trained on TicTacToe"),
        (str, TicTacToe(4), "mine.json was trained on TicTacToe"),
    ],
)
def test_a_bad_file_is_refused_by_name_and_nothing_is_lost(tmp_path, spoil, start, why):
    learner, other, path = Matchboxes(), Matchboxes(start), tmp_path / "mine.json"
    learner.train(random, 9)
    learner.save(path)
    path.write_text(spoil(path.read_text()))
    other.train(random, 2)
    with pytest.raises(UnreadableFile, match=why):
        other.load(path)
    assert other.games == 2


@pytest.mark.parametrize("settings", [{"beads": ()}, {"beads": (0,)}, {"win": 1.5}, {"memory": 0}])
def test_a_bad_scheme_is_refused(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        Scheme(**settings)


def test_menace_is_what_its_recipe_makes():
    assert RECIPE.train().boxes == RECIPE.shipped.boxes
    assert match(get("tictactoe", "menace"), random, 500, side=0).wins >= 425


def test_the_l_games_players():
    assert lgame.RECIPE.shipped.scheme == lgame.RECIPE.new().scheme
    assert match(lgame.matchbox, random, 100, start=LGame(), side=0, max_plies=200).wins >= 80
    results, rng = lgame.solution(), Random(0)
    for state in rng.sample(list(results), 600):
        if state.moves():
            value, plies = results[state]
            assert results[state.play(lgame.perfect(state, rng))] == (-value, plies and plies - 1)
