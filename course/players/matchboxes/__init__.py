"""The matchbox learner, for any game."""

from course.players.matchboxes.learner import Bead, Box, Matchboxes, Training
from course.players.matchboxes.schemes import MICHIE, RETELLING, SCHEMES, SCROGGS, Scheme

__all__ = [
    "MICHIE",
    "RETELLING",
    "SCHEMES",
    "SCROGGS",
    "Bead",
    "Box",
    "Matchboxes",
    "Scheme",
    "Training",
]
