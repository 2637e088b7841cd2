import os
import re
import shutil
import subprocess
import sys

from course.material import checkout

TRY_IT = """
from course import play
from course.games import Matches
from course.search import minimax, retrograde
assert (minimax(Matches(5)), retrograde(Matches())[Matches(4, 1)].value) == (1, -1)
board = play("matches")
board.receive({"type": "pick", "pane": 0, "key": "3"})
board.wait()
assert (board.state, board.view["problem"]) == (Matches(8), ""), board.view
assert "image/png" in board._repr_mimebundle_()[0]
"""


def test_the_page_gives_a_game_with_search_a_board_and_the_arena(tmp_path):
    shutil.copytree(checkout() / "course", tmp_path / "course")
    page = (checkout() / "docs/adding-a-game.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n# (\S+\.py)(?:, (\w+))?\n(.*?)```", page, re.DOTALL)
    for name, table, code in blocks:
        path = tmp_path / name
        assert path.exists() == bool(table)
        if table:
            imports, entry = code.split("\n\n")
            old = path.read_text(encoding="utf-8")
            code = re.sub(
                rf"^({table}\b.* = {{\n)", rf"{imports}\n\1{entry}", old, flags=re.MULTILINE
            )
        path.write_text(code, encoding="utf-8")
    assert sum(bool(line) for *_, code in blocks for line in code.splitlines()) <= 60

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        command = [sys.executable, *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    run("-c", TRY_IT)
    (tmp_path / "mine.py").write_text("def mine(state, rng):\n    return state.left % 4 or 1\n")
    table = run("-m", "course", "arena", "matches", "perfect", "mine.py:mine", "--games", "4")
    assert re.search(r"mine:mine .* 2 +0 +2 +0", table), table
    assert (tmp_path / "arena/tournament.html").is_file()
