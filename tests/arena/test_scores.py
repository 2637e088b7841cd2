import subprocess
import sys

import pytest

from course.arena.battleship import scores
from course.games.battleship import APART, CLASSIC


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("COURSE_DATA", str(tmp_path))


def test_scores_from_two_processes_at_once_are_all_kept():
    script = """
import sys
from course.arena.battleship import scores
from course.games.battleship import CLASSIC
for shots in range(int(sys.argv[1]), 80, 2):
    scores.record(CLASSIC, shots, "density")
"""
    games = [subprocess.Popen([sys.executable, "-c", script, first]) for first in ("20", "21")]
    assert [game.wait() for game in games] == [0, 0]
    assert [score.shots for score in scores.best(CLASSIC)[0]] == list(range(20, 80))
    assert scores.best(APART) == ([], [])


@pytest.mark.parametrize("damage", [b"", b'{"kind": "battleship sco', b"\xff\xfe\x00", b"[]"])
def test_a_damaged_file_costs_one_score_and_is_left_alone(damage):
    scores.record(CLASSIC, 40, "density")
    (broken,) = scores.folder().iterdir()
    broken.write_bytes(damage)
    scores.record(CLASSIC, 50, "linefind")
    found, unreadable = scores.best(CLASSIC)
    assert [(score.shots, score.opponent) for score in found] == [(50, "linefind")]
    assert unreadable == [broken]
    assert broken.read_bytes() == damage
