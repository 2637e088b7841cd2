import numpy as np
import pytest

from course.arena.entrants import gather
from course.arena.ratings import ratings
from course.arena.tournament import round_robin
from course.ui.web import tournament
from tests.grading.classroom import course, lay_out, notebook, table

LEGAL = "    return rng.choice(state.moves())"
AS_O = "def me(state, rng):\n    if state.player == 1:\n"
CLASS = {
    "crasher.py": f"{AS_O}        import os; os._exit(1)\n{LEGAL}".encode(),
    "looper.ipynb": notebook("%%time\n" + f"{AS_O}        while True: pass\n{LEGAL}", "input()"),
    "=cheat.py": f"{AS_O}        return '</script><b>'\n{LEGAL}".encode(),
    "raiser.py": f"{AS_O}        return 1 / 0\n{LEGAL}".encode(),
    "blank.py": b"def me(state, rng):\n    ...",
    "essay.pdf": b"%PDF",
}
FORGETFUL = b"""
import random
from tools import MOVES
def me(state, rng):
    MOVES.append(random.choice(state.moves()))
    return state.moves()[sum(MOVES) % len(state.moves())]
"""


def test_a_fault_forfeits_that_game_alone_and_says_why(tmp_path):
    lay_out(tmp_path / "class", CLASS)
    said = course(
        "arena", "tictactoe", "perfect", "class:me", "--games", 2, "--seconds", 0.2, cwd=tmp_path
    )
    for reason in (
        "crasher forfeited 4 × it ended the Python process",
        "looper forfeited 4 × it was still running after 0.2 s",
        "raiser forfeited 4 × it raised ZeroDivisionError",
        "=cheat forfeited 4 × an illegal move",
        "Left out blank: me is blank",
        "Left out essay: essay.pdf is a PDF",
    ):
        assert reason in said
    rows = table(tmp_path / "arena/standings.csv", "player")
    assert (next(iter(rows)), rows["perfect"]["lost"]) == ("perfect", "0")
    assert {int(rows[name]["won"]) for name in ("crasher", "looper", "raiser", "'=cheat")} == {3}
    assert "</script><b>" not in (tmp_path / "arena/tournament.html").read_text(encoding="utf-8")


@pytest.fixture
def results(tmp_path):
    lay_out(tmp_path, {"mine.py": FORGETFUL, "tools.py": b"MOVES = []"})
    entrants, _ = gather("tictactoe", ["rules", f"{tmp_path / 'mine.py'}:me", "random", "random"])

    def page(seed, **how):
        result = round_robin("tictactoe", entrants, 60, seed, **how)
        assert not any(standing.forfeits for standing in result.standings)
        return tournament.page(result).replace(f"seed was {seed}", "")

    return page


def test_one_seed_gives_one_result_whatever_the_number_of_workers(results):
    assert results(5, jobs=1) == results(5, jobs=3) != results(6)


@pytest.mark.peers
def test_a_cluster_gives_the_same_result(results, cluster):
    assert results(5, scheduler=cluster[0]) == results(5)


def test_shooters_race_on_the_same_fleets(tmp_path):
    code = b"def rows(view, rng): return view.untried[0]\ndef stuck(view, rng): return 0, 0"
    mine = lay_out(tmp_path, {"s.py": code}) / "s.py"
    entrants, _ = gather("battleship", ["density", f"{mine}:rows", f"{mine}:rows", f"{mine}:stuck"])
    result = round_robin("battleship", entrants, 6)
    assert result.records["s:rows", "s:rows (2)"] == (3, 0, 3)
    assert result.records["density", "s:rows"] == (6, 0, 0)
    assert result.standings[-1].forfeits == {"an illegal shot: (0, 0) has already been fired at": 6}
    assert len({str(kept[0].record[0]) for kept in result.kept.values()}) == 1


def test_a_position_is_not_a_move(tmp_path):
    lay_out(tmp_path, {"s.py": b"def me(state, rng): return state.play(state.moves()[0])"})
    result = round_robin("tictactoe", gather("tictactoe", ["random", f"{tmp_path}/s.py:me"])[0], 4)
    assert result.standings[1].forfeits == {"it returned a TicTacToe, and not a move": 4}


def test_ratings_recover_known_strengths_and_their_intervals_cover_them():
    rng, truth, covered = np.random.default_rng(0), np.array([1300, 1450, 1550, 1700]), []
    chance = 1 / (1 + 10 ** ((truth - truth[:, None]) / 400))
    for _ in range(200):
        wins = np.triu(np.ones((4, 4)), 1)[..., None] * (rng.random((4, 4, 40)) < chance[..., None])
        scores = wins + np.tril(np.ones((4, 4)), -1)[..., None] * (1 - wins.transpose(1, 0, 2))
        covered += [r.low < true < r.high for r, true in zip(ratings(scores), truth, strict=True)]
    assert 0.93 < np.mean(covered) < 0.99


def test_a_clean_sweep_has_a_finite_rating():
    winner, loser = ratings(np.array([[[0.0] * 1000, [1.0] * 1000], [[0.0] * 1000] * 2]))
    assert 1500 < winner.low < winner.high < 3000
    assert winner.value + loser.value == pytest.approx(3000)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess", "random", "random"], "no game called 'chess'"),
        (["tictactoe", "random", "prefect"], "no player called 'prefect'"),
        (["tictactoe", "random"], "at least two"),
        (["tictactoe", "random", "mine.py"], "mine.py:my_player"),
        (["tictactoe", "random", "mine.py:you"], "no function called you"),
        (["tictactoe", "random", "gone.py:me"], "cannot read gone.py"),
        (["tictactoe", "random", "rules", "--games", 10**9], "over the limit"),
    ],
)
def test_bad_usage_is_explained(tmp_path, arguments, cause):
    assert cause in course(
        "arena", *arguments, cwd=lay_out(tmp_path, {"mine.py": FORGETFUL}), code=2
    )


PLAIN_MINIMAX = b"""
def won(board, mark):
    lines = board + [list(column) for column in zip(*board)]
    lines += [[board[i][i] for i in range(3)], [board[i][2 - i] for i in range(3)]]
    return [mark] * 3 in lines

def scores(board, mark, other):
    found = {}
    for square in range(9):
        if board[square // 3][square % 3] == ".":
            after = [list(row) for row in board]
            after[square // 3][square % 3] = mark
            replies = [-1] if won(after, mark) else scores(after, other, mark).values()
            found[square] = -max(replies, default=0)
    return found

def me(state, rng):
    found = scores([list(row) for row in state.rows], state.mark, "OX"[state.player])
    return max(found, key=found.get)
"""


def test_the_default_limit_lets_a_minimax_with_no_cache_open_the_game(tmp_path):
    lay_out(tmp_path, {"plain.py": PLAIN_MINIMAX})
    said = course("arena", "tictactoe", "perfect", "plain.py:me", "--games", 1, cwd=tmp_path)
    assert "forfeited" not in said
    assert {row["drawn"] for row in table(tmp_path / "arena/standings.csv", "player").values()} == {
        "1"
    }
