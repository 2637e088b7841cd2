import json

import nbformat
import pytest

from course.checks import SETS, check_notebook
from course.grading import masters
from course.grading.release import Unsound, release
from tests.grading.classroom import CORNERS, WINS, corners, course, lay_out, notebook, table

ANY_THREAT = """
from course.checks import Harness, public

@public
def is_a_win(case, outcome):
    (state,) = case
    return outcome.value in state.moves() and state.play(outcome.value).winner() is not None

@public
def twice(function, state):
    function(state)
    return function(state)

def check_one_win(exam):
    cases = exam.cases(lambda: positions(Random(1), 3, 60), lambda rng: positions(rng, 3, 60))
    exam.test([(s,) for s in cases if winners(s)], is_a_win, str, calling=Harness(twice))

SET.append(Exercise("one_win", 1, check_one_win))
"""
ONE_WIN = """def one_win(state):
    ### BEGIN SOLUTION
    return winning_moves(state)[0]
    ### END SOLUTION"""


def edit(folder, checks="", cells=(), replace=("", "")):
    (folder / "checks.py").write_text((folder / "checks.py").read_text().replace(*replace) + checks)
    master = nbformat.reads(
        (folder / "master.ipynb").read_text(encoding="utf-8").replace(*replace), 4
    )
    master.cells += [nbformat.v4.new_code_cell(c) if isinstance(c, str) else c for c in cells]
    nbformat.write(master, folder / "master.ipynb")


def released(folder):
    return release(masters.load(str(folder)), folder.parent / "release")[0]


def answered(path, *sources):
    notebook = nbformat.read(path, 4)
    notebook.cells += map(nbformat.v4.new_code_cell, sources)
    nbformat.write(notebook, mine := path.with_name("mine.ipynb"))
    return {verdict.exercise: verdict for verdict in check_notebook(mine).verdicts}


def test_the_students_copy_gives_nothing_away(folder):
    output = nbformat.v4.new_output("stream", text="LEAK")
    cells = [
        nbformat.v4.new_code_cell(
            "print(corners_held.__doc__)",
            outputs=[output],
            metadata={"tags": ["given"], "note": "LEAK"},
        ),
        nbformat.v4.new_code_cell("scratch = 'LEAK'", metadata={"tags": ["private"]}),
        nbformat.v4.new_markdown_cell("Why?\n# begin solution \nLEAK\n# end solution"),
        "### BEGIN HIDDEN TESTS\nassert 'LEAK'\n### END HIDDEN TESTS",
    ]
    edit(folder, "# LEAK", cells)
    path = released(folder)
    text = path.read_text(encoding="utf-8")
    assert [p.name for p in path.parent.iterdir()] == ["week1.ipynb"]
    assert not any(
        s in text for s in ("LEAK", "(0, 2, 6, 8)", ".winner()", "corners(state)", "SOLUTION")
    )
    assert not any(cell.get("outputs") for cell in json.loads(text)["cells"])


def test_the_visible_checks_work_without_the_instructors_folder(folder):
    edit(folder, ANY_THREAT, [ONE_WIN])
    path = released(folder)
    folder.rename(folder.with_name("elsewhere"))
    other_win = "def one_win(state): return max(winning_moves(state))"
    assert all(v.passed for v in answered(path, CORNERS, WINS, other_win).values())
    slip = corners("return sum(state.cells[i] != '.' for i in (0, 2, 6, 8))")
    small = WINS.replace("state.moves()", "state.moves() if m < 9")
    verdicts = answered(path, slip, small, "def one_win(state): return state.moves()[0]")
    assert verdicts["corners_held"].finding.mistake == "both players counted"
    assert verdicts["corners_held"].finding.exhibits
    assert [verdict.marks for verdict in verdicts.values()] == [0, 3, 0]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"replace": ("(0, 2, 6, 8)", "(0, 2, 6)")}, "the master does not earn corners_held"),
        ({"cells": [CORNERS]}, "the blank copy earns 4 for corners_held"),
        (
            {"cells": ["# return sum(state.cells[square] == mark for square in (0, 2, 6, 8))"]},
            "cell 7 .* hidden in cell 4",
        ),
        ({"replace": ("positions(rng, 3, 100)", "positions(rng, 4, 100)")}, "master does not earn"),
        ({"replace": ("    stage(3)", "    stage(three)")}, "line \\d+ of checks.py: NameError"),
    ],
)
def test_an_unsound_set_is_not_released(folder, change, cause):
    edit(folder, **change)
    with pytest.raises(Unsound, match=cause):
        released(folder)
    assert not (folder.parent / "release").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"checks": "SET = [SET[0], SET[0]]"}, "2 questions called corners_held"),
        ({"checks": "SET = ("}, "of checks.py: SyntaxError"),
        ({"replace": ("points=4", "points='4'")}, "the points for corners_held"),
        ({"replace": ('"corners_held",\n', '"total",\n')}, "a column of marks.csv"),
        (
            {"checks": "from course.checks import *\nSET.append(built_in('forks'))"},
            "no built-in set has 'forks'",
        ),
        ({"checks": "from course.checks import *\nSET.append(Written('why', 1))"}, "Answer to why"),
        ({"cells": ["### BEGIN SOLUTION\nsecret = 1"]}, "cell 7 .* without its partner"),
        ({"cells": ["### BEGIN SOLUTON\nx = 1\n### END SOLUTON"]}, "misspelt"),
        (
            {
                "checks": "from course.checks import *\nSET.append(Written('why', 1))",
                "cells": [nbformat.v4.new_markdown_cell("**Answer to why:** Because.")],
            },
            "students would see",
        ),
        ({"cells": ["x = 1  ### BEGIN SOLUTION"]}, "not on its own line"),
        (
            {"checks": ANY_THREAT.replace("@public\ndef is_a", "def is_a"), "cells": [ONE_WIN]},
            "@public",
        ),
    ],
)
def test_a_slip_in_a_set_is_named(folder, change, cause):
    edit(folder, **change)
    with pytest.raises(ValueError, match=cause):
        released(folder)


def test_an_answer_can_be_a_dictionary(folder):
    check = "lambda exam: exam.compare([(1,), (3,)], lambda n: {(n, 0): 1 / n}, str)"
    answer = (
        "def shares(n):\n    ### BEGIN SOLUTION\n    return {(n, 0): n**-1}\n    ### END SOLUTION"
    )
    edit(folder, f"SET.append(Exercise('shares', 1, {check}))", [answer])
    path = released(folder)
    assert answered(path, "def shares(n): return {(n, 0): round(1 / n, 9)}")["shares"].passed
    assert not answered(path, "def shares(n): return {(0, n): 1 / n}")["shares"].passed


@pytest.mark.parametrize("allowed", [False, True])
def test_a_question_can_let_an_answer_consume_its_argument(folder, allowed):
    check = "lambda exam: exam.compare([([3, 1, 2],), ([5, 4],)], lambda xs: xs.pop(), str)"
    answer = "def last(xs):\n    ### BEGIN SOLUTION\n    return xs[-1]\n    ### END SOLUTION"
    edit(
        folder,
        f"SET.append(Exercise('last', 1, {check}, may_change_arguments={allowed}))",
        [answer],
    )
    path, consuming = released(folder), "def last(xs): return xs.pop()"
    assert ("`winning_moves`, `last`." in path.read_text(encoding="utf-8")) != allowed
    assert answered(path, consuming)["last"].passed == allowed
    assert not answered(path, "def last(xs): xs.sort(); return xs[-1]")["last"].passed
    lay_out(folder.parent / "class", {"amy.ipynb": notebook(consuming)})
    course("grade", folder, folder.parent / "class", "--out", folder.parent / "out")
    assert table(folder.parent / "out/marks.csv")["amy"]["last"] == str(int(allowed))


def test_a_learners_own_check_takes_an_answer_as_it_stood(folder):
    cells = ["N = 0", corners("return N + " + CORNERS.split("return ")[1]), "check(corners_held)"]
    verdict = answered(released(folder), *cells, "N = 1")["corners_held"]
    assert verdict.passed
    assert "as it stood" in verdict.remark


def test_every_built_in_exercise_can_be_borrowed_and_reweighted(folder):
    names = [exercise.name for exercises in SETS.values() for exercise in exercises]
    edit(folder, f"from course.checks import built_in\nSET += [built_in(n, 7) for n in {names}]")
    report = check_notebook(released(folder))
    assert report.problems == ()
    assert [(v.exercise, v.points) for v in report.verdicts[2:]] == [(n, 7) for n in names]
    assert all("Replace the" in verdict.remark for verdict in report.verdicts)


def test_nobodys_work_is_overwritten(folder, tmp_path):
    assert "already exists" in course("new", folder, code=2)
    assert "holds the answers" in course("release", folder, "--out", folder, code=2)
    course("release", "06_coverage", "--out", tmp_path)
    mine = tmp_path / "06_coverage.ipynb"
    mine.write_bytes(mine.read_bytes().replace(b"...  # your code here", b"return 1"))
    assert "somebody's answers" in course("release", "06", "--out", tmp_path, code=2)
