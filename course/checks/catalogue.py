"""Every exercise in the course."""

import difflib
from dataclasses import replace

from course.checks.battleship import hunting, patterns, probability
from course.checks.connect4 import bitboards, looking_ahead, square_values
from course.checks.exam import Exercise
from course.checks.islands import land, tactics
from course.checks.learning import l_game, menace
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
    "08_square_values": square_values,
    "09_looking_ahead": looking_ahead,
    "10_solving_connect4": bitboards,
    "11_menace": menace,
    "12_l_game": l_game,
    "13_islands": land,
    "14_island_players": tactics,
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


IN_USE = dict(EXERCISES)
"""What `check` knows: those, and any that an instructor's notebook has brought with it."""


def built_in(name: str, points: float | None = None) -> Exercise:
    """One of the exercises in the course's own sets, for an instructor's set."""
    exercises = {e.name: e for exercises in SETS.values() for e in exercises}
    if name not in exercises:
        raise ValueError(f"no built-in set has {name!r}; they have {', '.join(exercises)}")
    return exercises[name] if points is None else replace(exercises[name], points=points)


def is_built_in(exercise: Exercise) -> bool:
    return exercise.name in EXERCISES and exercise.check is EXERCISES[exercise.name].check


def exercise_named(name: str) -> Exercise:
    if name not in IN_USE:
        close = difflib.get_close_matches(name, IN_USE, n=1)
        advice = f"Did you mean {close[0]}?" if close else "Keep the name that the exercise gives."
        raise ValueError(f"There is no exercise called {name}. {advice}")
    return IN_USE[name]
