"""A set with modules and data of its own."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest

from course.checks import check_notebook, set_files
from course.grading import masters
from course.grading.marking import Task, mark
from course.grading.release import Unsound, release
from course.submissions import Part, Student, open_class
from tests.grading.classroom import course, lay_out, notebook, table
from tests.grading.test_exports import TOOLS, autograder
from tests.grading.test_setting import answered, released

PIG = """
import json
from dataclasses import dataclass
from pathlib import Path

from parts.dice import SIDES

GOAL = json.loads((Path(__file__).parent / "data" / "rules.json").read_text())["goal"]

@dataclass(frozen=True)
class Pig:
    score: int
    turn: int

    def left(self):
        return GOAL - self.score - self.turn

if __name__ == "__main__":
    import secret_solver
"""
CHECKS = """
import json
from course.checks import Exercise, Finding, Position, public
from course.games import TicTacToe
from pig import Pig

def check_needed(exam):
    import secret_solver

    with open("answers.json") as file:
        offset = json.load(file)["SECRET"]
    cases = exam.cases(
        lambda: [(Pig(n, 2),) for n in range(5)],
        lambda rng: [(Pig(rng.randrange(10, 40), 3),) for _ in range(9)],
    )
    exam.compare(cases, lambda s: secret_solver.needed(s) + offset, lambda s: "Count again.")

SET = [Exercise("needed", 4, check_needed)]
"""
FILES = {
    "checks.py": CHECKS,
    "pig.py": PIG,
    "parts/__init__.py": "",
    "parts/dice.py": "from .sizes import SIDES",
    "parts/sizes.py": "SIDES = 6",
    "data/rules.json": '{"goal": 50}',
    "data/notes.txt": "SECRET",
    "bonus.txt": "1",
    "secret_solver.py": "def needed(state):  # SECRET\n    return state.left()",
    "answers.json": '{"SECRET": 1}',
    "unused.py": "SECRET",
}
HANDED_OUT = {"bonus.txt", "data/rules.json", "pig.py", *(n for n in FILES if "parts/" in n)}
SETUP = "from course import check\nfrom pig import Pig\nBONUS = int(open('bonus.txt').read())"
RIGHT = "def needed(state):\n    return state.left() + BONUS"
ONLY_VISIBLE = "def needed(state):\n    return 49 - state.score"


def pig_set(folder, files=(), cells=(), answer="return state.left() + BONUS"):
    question = f"def needed(state):\n    ### BEGIN SOLUTION\n    {answer}\n    ### END SOLUTION"
    sources = [SETUP, question, "check(needed)", *cells]
    master = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in sources]
    )
    texts = FILES | {"master.ipynb": nbformat.writes(master)} | dict(files)
    return lay_out(folder, {name: text.encode() for name, text in texts.items()})


def contents(folder):
    files = (p for p in folder.rglob("*") if p.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def marked(chosen, *cells, **files):
    parts = [Part(("hw.ipynb",), notebook(*cells))]
    parts += [Part(tuple(name.split("/")), text.encode()) for name, text in files.items()]
    return mark(Task(chosen, Student("amy"), parts, "seed"))


@pytest.fixture
def week(tmp_path):
    return pig_set(tmp_path / "week1")


def test_the_handout_has_what_the_master_uses_and_works_by_itself(week, tmp_path):
    said = course("release", week, "--out", "handout", cwd=tmp_path)
    given, kept = said.replace(os.sep, "/").split("Kept from students")
    assert all(f"handout/{name}" in given for name in HANDED_OUT)
    assert {"answers.json", "secret_solver.py"} <= set(kept.split())
    handout = contents(tmp_path / "handout")
    assert handout.keys() == {"week1.ipynb", *HANDED_OUT}
    assert not any(b"SECRET" in content for content in handout.values())

    week.rename(tmp_path / "elsewhere")
    path = tmp_path / "handout/week1.ipynb"
    assert answered(path, RIGHT)["needed"].passed
    wrong = answered(path, "def needed(state): return 0")["needed"]
    assert "needed(Pig(score=0, turn=2))" in wrong.finding.call
    cells = [cell.source for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    script = "\n".join([*cells, RIGHT, "assert check(needed)"])
    subprocess.run([sys.executable, "-c", script], cwd=path.parent, check=True)
    (tmp_path / "handout/pig.py").unlink()
    with pytest.raises(ValueError, match=r"needs the files that came with it: pig\.py"):
        check_notebook(path)


@pytest.mark.parametrize(
    ("cell", "more"),
    [
        ("for n in (1, 2):\n    open(f'level{n}.txt')", {"level1.txt", "level2.txt"}),
        ("def later():\n    return open('./level1.txt')", {"level1.txt"}),
        ("import os\nopen(os.path.join('data', 'answers.json'))", {"data/answers.json"}),
        ("import glob\n[open(p) for p in glob.glob('data/*.json')]", {"data/answers.json"}),
        ("def later(name):\n    return open(f'{name}level3.txt')", set()),
        ("SAVED = 'level3.txt'\nopen(SAVED, 'w').close()\nopen(SAVED)", set()),
        ("%%writefile unused.py\n### BEGIN SOLUTION\n### END SOLUTION", set()),
        ("%run tools.py", {"tools.py", "level2.txt"}),
        ("print('checks.py', 'master.ipynb', '../outside.txt')  # answers.json", set()),
        ("### BEGIN HIDDEN\nimport secret_solver\n### END HIDDEN", set()),
        (nbformat.v4.new_code_cell("import secret_solver", metadata={"tags": ["private"]}), set()),
        (nbformat.v4.new_markdown_cell("![A die](die.svg) answers.json"), {"die.svg"}),
    ],
)
def test_which_files_students_get(tmp_path, cell, more):
    names = ["level1.txt", "level2.txt", "level3.txt", "data/answers.json", "die.svg"]
    files = dict.fromkeys([*names, "../outside.txt"], "1") | {"tools.py": "open('level2.txt')"}
    cells = [cell, "import unused"] if "writefile" in cell else [cell]
    chosen = masters.load(str(pig_set(tmp_path / "week1", files, cells))).set
    assert set(chosen.handed_out) == HANDED_OUT | more


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        (
            {"answer": "import secret_solver; return secret_solver.needed(state) + 1"},
            Unsound,
            "Students would not get secret_solver.py",
        ),
        (
            {"answer": "return state.left() + len([open('answers.json')])"},
            Unsound,
            "Students would not get answers.json",
        ),
        ({"cells": ["import checks"]}, ValueError, "imports checks.py"),
        (
            {"files": {"parts/sizes.py": "### BEGIN SOLUTION\nSIDES = 6\n### END SOLUTION"}},
            ValueError,
            "parts/sizes.py has solution markers",
        ),
        ({"files": {"parts/sizes.py": "\nSIDES = ("}}, ValueError, "line 2 of parts/sizes.py: Syn"),
        ({"files": {"secret_solver.py": "1 / 0"}}, Unsound, "line 1 of secret_solver.py: Zero"),
        (
            {"files": {"queue.py": ""}, "cells": ["import queue"]},
            ValueError,
            "queue.py has the name of an installed module",
        ),
        (
            {"files": {"pig.py": PIG.replace("frozen=True", "frozen=True, repr=False")}},
            ValueError,
            "the repr of a Pig, <pig.Pig .* does not rebuild it",
        ),
        (
            {
                "files": {
                    "pig.py": PIG.replace(
                        "turn: int", "turn: int = field(default=0, repr=False)"
                    ).replace("import dataclass", "import dataclass, field")
                }
            },
            ValueError,
            r"Pig\(score=0\), does not rebuild it",
        ),
        (
            {"files": {"checks.py": CHECKS.replace("from pig", "from mine"), "mine.py": PIG}},
            Unsound,
            "class the answer cannot import .No module named 'mine'",
        ),
        (
            {"files": {"answers.json": " " * (set_files.MAX_BYTES + 1)}},
            ValueError,
            "the limit is 20 MB. The largest is answers.json",
        ),
    ],
)
def test_a_slip_with_a_file_is_named(tmp_path, change, error, cause):
    with pytest.raises(error, match=cause):
        released(pig_set(tmp_path / "week1", **change))
    assert not (tmp_path / "release").exists()


def test_a_public_function_can_use_only_what_is_handed_out(tmp_path):
    checks = """
import secret_solver

@public
def is_right(case, outcome):
    return isinstance(case[0], Pig) and outcome.value == WANTED + 1

SET = [Exercise("needed", 4, lambda exam: exam.test([(Pig(1, 2),)], is_right, str))]
"""

    def handout(wanted):
        files = {"checks.py": CHECKS + checks.replace("WANTED", wanted)}
        return released(pig_set(tmp_path / "week1", files))

    with pytest.raises(Unsound, match="No module named 'secret_solver'"):
        handout("secret_solver.needed(case[0])")
    assert answered(handout("case[0].left()"), RIGHT)["needed"].passed


def test_releasing_again_updates_our_files_and_spares_a_students(tmp_path):
    week, out = pig_set(tmp_path / "week1", cells=["import secret_solver"]), tmp_path / "release"
    released(week)
    assert (out / "secret_solver.py").exists()
    released(pig_set(week, {"parts/sizes.py": "SIDES = 8"}))
    assert (out / "parts/sizes.py").read_text() == "SIDES = 8"
    assert not (out / "secret_solver.py").exists()

    (out / "answers.json").write_text("{}")
    (warning,) = release(masters.load(str(week)), out)[1]
    assert "answers.json is not part of this handout" in warning
    (out / "pig.py").write_text("# mine")
    before = contents(out)
    with pytest.raises(ValueError, match=r"pig\.py is somebody's changed copy"):
        released(pig_set(week))
    assert contents(out) == before


def test_a_students_copy_does_not_count_and_the_secrets_are_out_of_reach(week):
    chosen = masters.load(str(week)).set
    changed = PIG.replace("GOAL - self.score - self.turn", "0") + RIGHT
    for name in ("pig.py", "pig (1).py", "pig/__init__.py"):
        result = marked(chosen, SETUP, RIGHT, **{name: changed, "bonus.txt": "9"})
        assert (result.total, result.file) == (4, "hw.ipynb")
        assert any("pig.py differs" in flag for flag in result.flags) == ("/" not in name)
    assert marked(chosen, f"%%writefile pig.py\n{changed}", SETUP, RIGHT).total == 4
    assert marked(chosen, "def needed(state): ...", **{"pig.py": PIG + RIGHT}).total == 0
    looking = marked(chosen, "import secret_solver", "open('answers.json')", RIGHT)
    assert [p.fault.kind for p in looking.problems] == ["ModuleNotFoundError", "FileNotFoundError"]


def test_two_sets_with_a_module_of_one_name_keep_apart(week, tmp_path):
    other = pig_set(tmp_path / "other/week1", {"data/rules.json": '{"goal": 60}'})
    sets, before = [masters.load(str(f)).set for f in (week, other)], (Path.cwd(), list(sys.path))
    answer = "def needed(state):\n    return 51 - state.score - state.turn"
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda s: marked(s, answer).total, sets * 2)) == [4, 0, 4, 0]
    assert (Path.cwd(), sys.path) == before
    assert "pig" not in sys.modules


def test_handed_out_files_in_a_download_are_not_students(tmp_path):
    files = {name: FILES[name].encode() for name in HANDED_OUT}
    work = {"amy.ipynb": notebook(RIGHT), "ben.ipynb": notebook(RIGHT)}
    loose = {"pig(1).py": b"", "bonus (2).txt": b"", "dice.py": b""}
    alone = {f"cat/{name}": file for name, file in (files | {"hw.ipynb": notebook(RIGHT)}).items()}
    downloads = [
        (files | work | loose, ["amy", "ben"]),
        (work | {"pig.py": RIGHT.encode()}, ["amy", "ben", "pig"]),
        (alone, ["cat"]),
    ]
    for number, (download, students) in enumerate(downloads):
        folder = lay_out(tmp_path / str(number), download)
        with open_class(folder, ["needed"], handed_out=HANDED_OUT) as everyone:
            assert [submission.student.name for submission in everyone] == students


def graded(week, *options):
    work = {"amy": RIGHT, "ben": ONLY_VISIBLE, "cat": "def needed(state): return 0"}
    files = {f"{name}.ipynb": notebook(SETUP, answer) for name, answer in work.items()}
    lay_out(week / "class", files | {"pig.py": PIG.encode()})
    said = course("grade", week, week / "class", "--out", week / "results", *options)
    return said, {name: row["total"] for name, row in table(week / "results/marks.csv").items()}


def test_a_class_is_marked_again_only_when_a_file_in_use_changes(week):
    said, totals = graded(week, "--jobs", 1)
    assert totals == {"amy": "4", "ben": "0", "cat": "0"}
    (week / "unused.py").write_text("# changed")
    assert "0 marked in this run" in graded(week)[0]
    (week / "answers.json").write_text('{"SECRET": 2}')
    said, totals = graded(week, "--jobs", 1)
    assert ("3 marked in this run" in said, totals["amy"]) == (True, "0")


def test_feedback_that_holds_the_sets_own_class_comes_back_from_a_worker(tmp_path):
    board = "class Caption(str): ..."
    finding = "Finding('No.', (Position(TicTacToe(), Caption('Look.')),))"
    checks = "from parts.board import Caption" + CHECKS.replace('"Count again."', finding)
    week = pig_set(tmp_path / "week1", {"checks.py": checks, "parts/board.py": board})
    assert graded(week, "--jobs", 1)[1] == {"amy": "4", "ben": "0", "cat": "0"}


@pytest.mark.peers
def test_a_cluster_is_sent_the_files(week, cluster):
    assert graded(week, "--scheduler", cluster[0])[1] == {"amy": "4", "ben": "0", "cat": "0"}


@pytest.mark.skipif(os.name == "nt", reason="the autograder is a shell script")
def test_gradescope_has_the_files_and_needs_no_widgets(tmp_path):
    drawn = f"{PIG}\nfrom course.ui import play"
    week = pig_set(tmp_path / "week1", {"pig.py": drawn})
    root = autograder(week, tmp_path, notebook(SETUP, RIGHT))
    week.rename(tmp_path / "elsewhere")
    lay_out(root, {"submission/pig.py": b"1 / 0", "source/anywidget.py": b"1 / 0"})
    subprocess.run(["bash", root / "run_autograder"], check=True, env=TOOLS)
    assert json.loads((root / "results/results.json").read_text())["tests"][0]["score"] == 4


@pytest.mark.peers
def test_nbgrader_hands_out_the_files_and_marks_with_the_originals(week, tmp_path):
    def nbgrader(*arguments):
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=tmp_path, env=TOOLS, check=True)

    course("export", week, "--to", "nbgrader", "--out", tmp_path)
    nbgrader("generate_assignment", "week1")
    handout = contents(tmp_path / "release/week1")
    assert handout.keys() == {"week1.ipynb", *HANDED_OUT}
    for student, answer in {"amy": RIGHT, "ben": ONLY_VISIBLE}.items():
        theirs = nbformat.reads(handout["week1.ipynb"].decode(), 4)
        next(cell for cell in theirs.cells if cell.source.startswith("def needed")).source = answer
        changes = {"week1.ipynb": nbformat.writes(theirs).encode(), "pig.py": b"1 / 0"}
        lay_out(tmp_path / "submitted" / student / "week1", handout | changes)
    nbgrader("autograde", "week1")
    nbgrader("export")
    rows = table(tmp_path / "grades.csv", "student_id")
    assert {name: float(row["score"]) for name, row in rows.items()} == {"amy": 4, "ben": 0}
