"""How long a learner waits for the course to load, and what a time limit costs their code.

python benchmarks/starting.py imports OTHER    # beside another copy of the course
python benchmarks/starting.py limits
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import process_time

from course.games import TicTacToe
from course.sandbox import run_limited
from course.sandbox.tracer import call_traced
from course.search import minimax

ROUNDS = 7
IN_A_KERNEL = "import ipykernel.ipkernel"
FIRST_CHECK = (
    "from course import check\ndef centre_first(state, rng): return 4\ncheck(centre_first)"
)
STARTS = [
    ("check and play", "", "from course import check, play"),
    ("check and play, in a kernel", IN_A_KERNEL, "from course import check, play"),
    ("a first check, in a kernel", IN_A_KERNEL, FIRST_CHECK),
    ("a first board, in a kernel", IN_A_KERNEL, "from course import play; play()"),
]
TIMED = "{}\nfrom time import process_time as now\nstart = now()\n{}\nprint(now() - start)"


def imports(other: str) -> None:
    with tempfile.TemporaryDirectory() as bytecode:

        def seconds(folder: Path, code: str) -> float:
            settings = {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
            settings |= {"PYTHONPATH": str(folder), "OPENBLAS_NUM_THREADS": "1"}
            command = [sys.executable, "-c", code]
            return float(subprocess.check_output(command, cwd=folder, env=os.environ | settings))

        folders = Path(__file__).resolve().parents[1], Path(other).resolve()
        for name, before, code in STARTS:
            timed = TIMED.format(before, code)
            rounds = [[seconds(folder, timed) for folder in folders] for _ in range(ROUNDS)]
            ours, theirs = map(median, zip(*rounds, strict=True))
            print(f"{name}: {ours:.3f} s against {theirs:.3f} s, {ours / theirs:.2f}", flush=True)


def limits() -> None:
    def work() -> float:
        start = process_time()
        minimax(TicTacToe().play(0))
        return process_time() - start

    rounds = [
        (work(), run_limited(work, 60), call_traced(work, lambda: None)) for _ in range(ROUNDS)
    ]
    free, threaded, traced = map(median, zip(*rounds, strict=True))
    print(f"minimax with no limit: {free:.3f} s")
    print(f"in a thread: {threaded / free:.2f} times as long; traced: {traced / free:.2f}")


if __name__ == "__main__":
    {"imports": imports, "limits": limits}[sys.argv[1]](*sys.argv[2:])
