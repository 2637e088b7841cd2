"""The shooters, on the same uniform CLASSIC fleets, on one core.

    python benchmarks/battleship.py [FLEETS]

The seed is not the one that `posterior` was tuned on.
"""

import os

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"

import gc
import sys
from random import Random
from time import perf_counter, process_time

from course.arena.battleship import Trial, fleets, trial
from course.games.battleship import CLASSIC, Cell, Fleet, View
from course.players import get


def measure(name: str, targets: list[Fleet]) -> tuple[Trial, float, float]:
    """The trial, its games a second, and its slowest shot in seconds of processor time."""
    shooter, slowest = get("battleship", name), 0.0

    def timed(view: View, rng: Random) -> Cell:
        nonlocal slowest
        start = process_time()
        cell = shooter(view, rng)
        slowest = max(slowest, process_time() - start)
        return cell

    start = perf_counter()
    result = trial(timed, CLASSIC, targets)
    return result, len(targets) / (perf_counter() - start), slowest


def main(count: int = 10_000) -> None:
    targets, trials, rates = fleets(CLASSIC, count), {}, {}
    gc.freeze()  # or a shot would be charged for sweeping the benchmark's own list of fleets
    for name in ("random", "linefind", "coverage", "density", "posterior"):
        trials[name], rates[name], slowest = measure(name, targets)
        print(
            f"{name}: {trials[name].mean:.2f} shots on {count:,} fleets; "
            f"{rates[name]:.0f} games/s, {rates[name] / rates['random']:.2f} times random's; "
            f"slowest shot {slowest * 1000:.0f} ms",
            flush=True,
        )
    print(f"posterior minus density: {trials['posterior'] - trials['density']:.2f} shots")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
