import os
import subprocess
import sys
from random import Random

import pytest

from course.arena import match
from course.games import Connect4, payoff
from course.players.connect4 import Solver, book, moves_to_end, perfect, perfect_decision, random
from course.players.connect4.by_search import likely_moves
from course.sandbox import Overrun, run_limited
from course.search import AlphaBeta, Budget, OutOfBudget
from course.storage import UnreadableFile


def plain_search():
    def score(state):
        return payoff(state) * ((state.width * state.height - state.stones) // 2 + 1)

    return AlphaBeta(order=lambda s: likely_moves(s) if s.moves() else [], score=score)


def endings(width, height, room, count):
    """Games that are still open with `room` squares left: nobody has won, or is about to."""
    rng = Random(f"{width}/{height}")
    while count:
        state = Connect4(width, height)
        while state and width * height - state.stones > room:
            following = [state.play(move) for move in state.moves()]
            quiet = [
                after
                for after in following
                if after.moves()
                and all(after.play(m).winner() is None for m in likely_moves(after)[:1])
            ]
            state = rng.choice(quiet or [None])
        if state:
            count -= 1
            yield state


@pytest.mark.parametrize(
    "size", [(4, 4), (5, 5), (6, 5), (7, 6), (7, 7), (8, 7), (9, 6), (4, 15), (12, 4)], ids=str
)
def test_it_agrees_with_plain_alpha_beta(size):
    solver = Solver(*size, megabytes=16)
    for room in (1, 2, 3, 8, 13, 14):
        for state in endings(*size, room, 4):
            plain = plain_search()
            assert solver.scores(state) == {m: -plain.value(state.play(m)) for m in state.moves()}
            assert solver.score(state) == plain.value(state)


@pytest.mark.parametrize(
    ("width", "height", "value"),
    [(4, 4, 0), (5, 4, 0), (5, 5, 0), (6, 5, 0), (7, 5, 0), (6, 4, -1), (6, 6, -1)],
)
def test_tromps_results(width, height, value):
    score = Solver(width, height).score(Connect4(width, height))
    assert (score > 0) - (score < 0) == value


def test_a_score_counts_the_winners_stones():
    three = Connect4().after(0, 1, 0, 1, 0, 1)
    assert [Solver().score(s) for s in (three, three.play(0), three.play(6))] == [18, -18, 18]
    assert (moves_to_end(three, 18), moves_to_end(Connect4(), 1)) == (1, 21)
    assert moves_to_end(Connect4().after(3, 3, 4, 4, 2), -18) == 1


def test_a_search_can_be_stopped_and_the_solver_used_again():
    solver, hard = Solver(7, 7), Connect4(7, 7)
    with pytest.raises(OutOfBudget):
        solver.score(hard, Budget(nodes=5000))
    assert solver.nodes == 5001
    with pytest.raises(Overrun):
        run_limited(lambda: solver.score(hard), 0.1)
    assert solver.score(hard.after(3, 3, 4, 4)) == 22


def test_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match="8×8 makes 72"):
        Solver(8, 8)
    with pytest.raises(ValueError, match="is for 7×6, not 7×7"):
        Solver().score(Connect4(7, 7))


@pytest.mark.parametrize("size", [(7, 6), (8, 7)], ids=str)
def test_without_numba_it_is_right_and_says_that_it_is_slow(size):
    states = list(endings(*size, 16, 5))
    program = (
        "import sys; sys.modules['numba'] = None\n"
        "from course.games import Connect4; from course.players.connect4 import Solver\n"
        f"print([Solver{size}.score(state) for state in {states}])"
    )
    environment = os.environ | {"PYTHONIOENCODING": "utf-8"}
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, env=environment)
    assert done.stdout.decode().strip() == str([Solver(*size).score(state) for state in states])
    assert b"slower" in done.stderr


def test_the_book_meets_every_defence_and_its_moves_win():
    def from_the_book(state):
        move = book.look_up(state)
        assert move is not None, state
        return move

    *covered, _ = book.walk(from_the_book)
    assert sum(map(len, covered)) == len(book.shipped())
    assert book.PATH.stat().st_size < 2**20
    # If the last moves all win then so do the earlier ones, which allow nothing else.
    solver = Solver()
    assert [s for s in covered[-1] if solver.bound(s.play(book.look_up(s)), 0) >= 0] == []


def test_making_the_book_carries_on_from_where_it_stopped(tmp_path):
    partial, path = dict(book.shipped()), tmp_path / "book.json"
    *_, last, _ = book.walk(book.look_up)
    for key in list(partial)[-3:]:
        del partial[key]
    book.storage.save(path, book.KIND, book.VERSION, partial)
    made = book.build(path, report=lambda line: None)
    assert made == book.read(path)
    assert made.items() > partial.items()
    assert all(book.look_up(state, made) is not None for state in last)
    path.write_text("{")
    with pytest.raises(UnreadableFile, match="damaged"):
        book.build(path)


def test_perfect_wins_when_it_starts():
    assert match(perfect, random, 6, start=Connect4(), side=0).wins == 6


def test_perfect_says_how_it_chose():
    rng, small = Random(0), 20_000
    assert perfect_decision(Connect4(), rng)[:2] == (3, "book")
    assert perfect_decision(Connect4().play(3), rng, small).method == "lookahead"
    assert perfect_decision(Connect4(7, 7), rng, small).method == "lookahead"
    assert "too big" in perfect_decision(Connect4(9, 9), rng).reason
    decision = perfect_decision(Connect4(7, 7).after(3, 3, 4, 4), rng)
    assert (decision.move in (2, 5), decision.method) == (True, "solved")
    assert "at most 1 more move." in decision.reason


def test_once_it_can_solve_perfect_takes_the_best_score():
    solver = Solver()
    for state in endings(7, 6, 21, 12):
        assert solver.scores(state)[perfect(state, Random(0))] == solver.score(state)
