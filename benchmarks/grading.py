"""Marking set 01, beside nbgrader and beside merely running each notebook.

    python benchmarks/grading.py peers [STUDENTS]    # 40 by default
    python benchmarks/grading.py scale [STUDENTS...] # 200 and 2000 by default

Every submission is distinct and answers every exercise. Each answer is the master's or, one time
in five, has a slip in it.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import nbformat
import psutil

SET = "01_winning_lines"
MASTER = Path(__file__).parents[1] / "solutions" / f"{SET}.ipynb"
SLIPS = {
    "open_lines": ("O if mark == X else X", "X if mark == X else O"),
    "safe_encoding": ("k + 1", "k"),
    "has_line": (", (1, -1)]", "]"),
    "find_forks": (">= 2", "== 2"),
    "fork_proof": ("forced[0] not in forks if forced else not forks", "not forks"),
}


def answers(number: int) -> dict[str, str]:
    """Each exercise's function, as this student wrote it."""
    rng, found = Random(number), {}
    for cell in nbformat.read(MASTER, 4).cells:
        for name, (right, wrong) in SLIPS.items():
            if cell.source.startswith(f"def {name}("):
                assert right in cell.source
                source = cell.source.rpartition("check(")[0].replace(
                    "### BEGIN SOLUTION", f"student = {number}"
                )
                found[name] = source.replace(right, wrong) if rng.random() < 0.2 else source
    return found


def hand_in(blank: Path, folder: Path, students: int) -> list[Path]:
    paths = []
    for number in range(students):
        notebook, theirs = nbformat.read(blank, 4), answers(number)
        for cell in notebook.cells:
            for name, source in theirs.items():
                if cell.source.startswith(f"def {name}("):
                    cell.source = source + f"check({name})" * (f"check({name})" in cell.source)
        paths.append(folder / f"student{number:04}" / SET / blank.name)
        paths[-1].parent.mkdir(parents=True)
        nbformat.write(notebook, paths[-1])
    return paths


def run(*command: object, cwd: Path) -> None:
    tools = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(
        list(map(str, command)), cwd=cwd, env=os.environ | tools, check=True, capture_output=True
    )


def grade(home: Path, students: int) -> tuple[float, float, list[Path]]:
    """Seconds, the peak megabytes of the command and all its processes, and the notebooks."""
    run("course", "release", SET, "--out", "release", cwd=home)
    notebooks = hand_in(home / "release" / f"{SET}.ipynb", home / "class", students)
    command = [sys.executable, "-m", "course", "grade", SET, "class", "--out", "marks"]
    start, peak = time.perf_counter(), 0
    with psutil.Popen(command, cwd=home, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            try:
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
            except psutil.Error:  # one has just ended
                pass
            time.sleep(0.2)
    seconds = time.perf_counter() - start
    assert len(totals(home / "marks/marks.csv", "student", "total")) == students
    return seconds, peak / 2**20, notebooks


def totals(path: Path, who: str, total: str) -> dict[str, float]:
    with path.open(encoding="utf-8-sig") as file:
        return {row[who]: float(row[total]) for row in csv.DictReader(file)}


def timed(commands: Sequence[Sequence[object]], at_once: int, cwd: Path) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(lambda command: run(*command, cwd=cwd), commands))
    return time.perf_counter() - start


def peers(students: int = 40) -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        ours, _, notebooks = grade(home, students)
        print(f"course grade: {ours:.1f} s for {students}", flush=True)

        def report(name: str, seconds: float) -> None:
            print(f"{name}: {seconds:.1f} s, {seconds / ours:.1f} times as long", flush=True)

        run("course", "export", SET, "--to", "nbgrader", "--out", ".", cwd=home)
        run("nbgrader", "generate_assignment", SET, cwd=home)
        hand_in(home / "release" / SET / f"{SET}.ipynb", home / "submitted", students)
        report("nbgrader autograde", timed([("nbgrader", "autograde", SET)], 1, home))
        run("nbgrader", "export", cwd=home)
        theirs = totals(home / "grades.csv", "student_id", "score")
        print("The same totals:", theirs == totals(home / "marks/marks.csv", "student", "total"))
        commands = [("jupyter", "execute", path) for path in notebooks]
        report("jupyter execute, one after another", timed(commands, 1, home))
        report("jupyter execute, two at a time", timed(commands, 2, home))


def scale(*sizes: int) -> None:
    for students in sizes or (200, 2000):
        with tempfile.TemporaryDirectory() as folder:
            seconds, peak, _ = grade(Path(folder), students)
        each = seconds / students
        print(f"{students:,}: {seconds:.0f} s, {each:.2f} s each; peak {peak:.0f} MB", flush=True)


if __name__ == "__main__":
    {"peers": peers, "scale": scale}[sys.argv[1]](*map(int, sys.argv[2:]))
