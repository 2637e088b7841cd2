"""Battleship played out: trials of shooters, games between two people, and high scores."""

from course.arena.battleship.trials import Trial, fleets, sink, trial, volleys

__all__ = ["Trial", "fleets", "sink", "trial", "volleys"]
