"""Every exercise in the course."""

import difflib

from course.checks.battleship import hunting, patterns, probability
from course.checks.exam import Exercise
from course.checks.tictactoe import alpha_beta, memoisation, minimax, start, winning_lines

_LESSONS = {
    "00_start_here": start,
    "01_winning_lines": winning_lines,
    "02_minimax": minimax,
    "03_memoisation": memoisation,
    "04_alpha_beta": alpha_beta,
    "05_hunt_and_linefind": hunting,
    "06_coverage": patterns,
    "07_probability": probability,
}

PRACTICE: dict[str, tuple[Exercise, ...]] = {
    name: lesson.PRACTICE for name, lesson in _LESSONS.items()
}
"""The "your turn" cells in each lesson. They carry no points."""

SETS: dict[str, tuple[Exercise, ...]] = {
    name: lesson.SET for name, lesson in _LESSONS.items() if lesson.SET
}
"""Each lesson's exercise set."""

EXERCISES: dict[str, Exercise] = {
    exercise.name: exercise for group in (*PRACTICE.values(), *SETS.values()) for exercise in group
}


def exercise_named(name: str) -> Exercise:
    if name not in EXERCISES:
        close = difflib.get_close_matches(name, EXERCISES, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Keep the name that the exercise gives."
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return EXERCISES[name]
