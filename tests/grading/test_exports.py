import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest

from course.material import checkout
from tests.grading.classroom import CORNERS, WINS, course, lay_out, notebook, table
from tests.grading.test_setting import edit

TOOLS = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
HALF = WINS.replace("state.moves()", "state.moves() if m < 9")
# Right for the boards in the students' copy, and wrong on some that are not.
SHAKY = "def safe_encoding(k):\n    return 1, min(k, 30) + 1"
NEEDS_A_DATA_FILE = f"""import course, pathlib
assert "autograder" in course.__file__
KINDS = {{path.suffix for path in pathlib.Path(course.__file__).parent.rglob("*")}}
{CORNERS} if {{".html", ".js", ".css"}} <= KINDS else -1"""
MIXED = "from course.checks import *\nSET += [built_in('safe_encoding', 3), Written('why', 2)]"
WHY = nbformat.v4.new_markdown_cell(
    "**Answer to why:**\n### BEGIN SOLUTION\nBecause.\n### END SOLUTION"
)


def autograder(chosen, tmp_path, work):
    """The export, laid out as Gradescope lays it out."""
    course("export", chosen, "--to", "gradescope", "--out", tmp_path / "a.zip")
    root = lay_out(tmp_path / "autograder", {"submission/hw (1).ipynb": work})
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        archive.extractall(root / "source")
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
    (root / "source/run_autograder").rename(root / "run_autograder")
    return root


@pytest.mark.skipif(os.name == "nt", reason="the autograder is a shell script")
@pytest.mark.parametrize(
    ("chosen", "work", "scores"),
    [
        ("own", notebook(CORNERS, HALF, SHAKY), [4, 3, 0]),
        ("own", notebook(NEEDS_A_DATA_FILE, WINS), [4, 6, 0]),
        ("own", b"%PDF", [0, 0, 0]),
        ("06", (checkout() / "solutions/06_coverage.ipynb").read_bytes(), [2, 4, 4]),
    ],
    ids=["partly right", "needs a data file", "unreadable", "built-in"],
)
def test_gradescopes_autograder_in_gradescopes_layout(folder, tmp_path, chosen, work, scores):
    edit(folder, MIXED, [WHY])
    root = autograder(folder if chosen == "own" else chosen, tmp_path, work)
    subprocess.run(["bash", "-n", root / "source/setup.sh"], check=True)
    subprocess.run(["bash", root / "run_autograder"], check=True, env=TOOLS)
    results = json.loads((root / "results/results.json").read_text())
    assert [test["score"] for test in results["tests"]] == scores
    assert ("is a PDF" in results["output"]) == (work == b"%PDF")
    assert "For k =" not in json.dumps(results)


def test_gradescope_is_given_the_marks_so_far_when_time_runs_out(folder, tmp_path):
    """Here the time runs out as soon as the first exercise has been marked."""
    root = autograder(folder, tmp_path, notebook(CORNERS, WINS))
    code = """
import pathlib, sys, threading
from course.grading import to_gradescope

class Timer(threading.Timer):
    def start(self):
        marking = to_gradescope.mark
        to_gradescope.mark = lambda task: (
            marking(task) if task.set.only == "corners_held" else self.function(*self.args)
        )

threading.Timer = Timer
to_gradescope.main(pathlib.Path(sys.argv[1]))
"""
    subprocess.run([sys.executable, "-c", code, root], check=True)
    done, undone = json.loads((root / "results/results.json").read_text())["tests"]
    assert (done["score"], undone["score"]) == (4, 0)
    assert "ran out of time" in undone["output"]


@pytest.mark.peers
def test_the_real_nbgrader_gives_the_same_marks(folder, tmp_path):
    edit(folder, MIXED, [WHY])
    course("export", folder, "--to", "nbgrader", "--out", tmp_path)

    def nbgrader(*arguments):
        subprocess.run(
            [sys.executable, "-m", "nbgrader", *arguments], cwd=tmp_path, env=TOOLS, check=True
        )

    nbgrader("generate_assignment", "week1")
    blank = (tmp_path / "release/week1/week1.ipynb").read_text(encoding="utf-8")
    assert not any(secret in blank for secret in ("(0, 2, 6, 8)", "hidden=", "seed=", "Because"))
    students = {
        "right": [CORNERS, WINS, "def safe_encoding(k):\n    return 1, k + 1"],
        "partly": [CORNERS, HALF, SHAKY],
        "blank": [],
    }
    for student, answers in students.items():
        theirs = nbformat.reads(blank, 4)
        for cell in theirs.cells:
            cell.source = next((a for a in answers if cell.source.startswith(a[:16])), cell.source)
        lay_out(
            tmp_path, {f"submitted/{student}/week1/week1.ipynb": nbformat.writes(theirs).encode()}
        )
    nbgrader("autograde", "week1")
    nbgrader("export")
    rows = table(tmp_path / "grades.csv", "student_id")
    assert {s: float(row["score"]) for s, row in rows.items()} == {
        "right": 13,
        "partly": 7,
        "blank": 0,
    }
    assert float(rows["right"]["max_score"]) == 15


def test_marking_imports_no_package_that_gradescope_is_not_given():
    code = (
        "import sys; before = set(sys.modules); import course.grading.to_gradescope\n"
        "print(*{n.split('.')[0] for n in sys.modules.keys() - before} - sys.stdlib_module_names)"
    )
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert {name for name in said.stdout.split() if name[0] != "_"} == {"course", "numpy"}
