"""docs/adding-a-game.md, followed to the letter in a folder outside the package."""

import re
import subprocess
import sys

import nbformat
import pytest

from course.material import checkout
from tests.grading.classroom import course, lay_out, notebook, table

PAGE = (checkout() / "docs/adding-a-game.md").read_text(encoding="utf-8")
RULES, TRY_IT, EXTRAS, IMPORT, ANSWER, CHECKS = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
DEMO, ARENA = (line.split() for line in re.findall(r"(?m)^course (.*)", PAGE))
GAME = f"{RULES}\n\n{EXTRAS}".encode()

AFTER_TRYING_IT = """
board.receive({"type": "control", "key": "move-leap"})
board.wait()
assert (board.table.moves[0], board.state.player, board.view["problem"]) == ("leap", 0, "")
assert board.table.moves[1] in range(1, 7)
assert tree.trace.root.value == 0 and tree.counts()["visited"] > 10, tree
assert result.wins + result.draws + result.losses == 4
"""


@pytest.mark.parametrize("game", [RULES.encode(), GAME], ids=["rules alone", "registered"])
def test_it_is_played_and_explored(tmp_path, game):
    lay_out(tmp_path, {"ladder.py": game})
    command = [sys.executable, "-c", TRY_IT + AFTER_TRYING_IT]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.stdout.startswith("Nothing is wrong"), done.stderr
    assert done.returncode == 0, done.stderr


def test_it_is_set_and_marked(tmp_path):
    course("new", "week1", cwd=tmp_path)
    lay_out(tmp_path / "week1", {"ladder.py": GAME, "checks.py": CHECKS.encode()})
    master = nbformat.read(tmp_path / "week1/master.ipynb", 4)
    master.cells[2:] = map(nbformat.v4.new_code_cell, (IMPORT, ANSWER))
    nbformat.write(master, tmp_path / "week1/master.ipynb")
    assert "ladder.py" in course("release", "week1", "--out", "handout", cwd=tmp_path)
    assert (tmp_path / "handout/ladder.py").read_bytes() == GAME
    wrong = ANSWER.replace("state.player", "0")
    lay_out(tmp_path / "class", {"amy.ipynb": notebook(ANSWER), "ben.ipynb": notebook(wrong)})
    course("grade", "week1", "class", "--out", "out", cwd=tmp_path)
    assert [row["total"] for row in table(tmp_path / "out/marks.csv").values()] == ["5", "0"]
    assert "<svg" in (tmp_path / "out/feedback/ben.html").read_text(encoding="utf-8")


def test_it_has_a_tournament(tmp_path):
    reads_a_file = (
        "from ladder import TOP\ndef bot(state, rng): return open('data/plan.txt').read()[:TOP]"
    )
    files = {
        "ladder.py": GAME,
        "entries/amy/hw.ipynb": notebook(reads_a_file),
        "entries/amy/data/plan.txt": b"leap",
        "entries/amy/ladder.py": b"TOP = 1",
        "entries/ben.py": b"def bot(state, rng): return 6",
    }
    said = course(*ARENA, cwd=lay_out(tmp_path, files))
    assert "ben forfeited 24 × an illegal move: 6 is not one of the moves" in said
    rows = table(tmp_path / "arena/standings.csv", "player")
    assert list(rows)[-1] == "ben"
    assert {name for name, row in rows.items() if row["forfeits"] != "0"} == {"ben"}
    assert "<rect" in (tmp_path / "arena/tournament.html").read_text().replace("\\u003c", "<")
