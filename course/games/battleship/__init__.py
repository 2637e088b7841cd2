"""Battleship. It hides information, so a shooter is given a `View` and never the fleet."""

from course.games.battleship.fleets import Fleet, check_fleet, objection, random_fleet
from course.games.battleship.referee import Referee
from course.games.battleship.rules import APART, CLASSIC, Cell, Rules, Ship, ship_at
from course.games.battleship.view import Reply, Shooter, View

__all__ = [
    "APART",
    "CLASSIC",
    "Cell",
    "Fleet",
    "Referee",
    "Reply",
    "Rules",
    "Ship",
    "Shooter",
    "View",
    "check_fleet",
    "objection",
    "random_fleet",
    "ship_at",
]
