"""The Battleship shooters. Each is a function `(view, rng) -> (row, column)` with no memory."""

from course.games.battleship import Shooter
from course.players.battleship.counting import density, heat
from course.players.battleship.evidence import open_hits, possible_squares
from course.players.battleship.machine import (
    cover,
    coverage,
    linefind,
    mode_of,
    random,
    situation,
    step,
)
from course.players.battleship.whole_fleets import Chances, chances, posterior

__all__ = [
    "PLAYERS",
    "Chances",
    "chances",
    "cover",
    "coverage",
    "density",
    "heat",
    "linefind",
    "mode_of",
    "open_hits",
    "possible_squares",
    "posterior",
    "random",
    "situation",
    "step",
]

PLAYERS: dict[str, Shooter] = {
    "random": random,
    "linefind": linefind,
    "coverage": coverage,
    "density": density,
    "posterior": posterior,
}
