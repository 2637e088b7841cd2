"""The state machine of lesson 05, and the coverage function of lesson 06."""

from collections.abc import Callable, Collection, Iterator
from functools import reduce
from random import Random

from course.games.battleship import Cell, Reply, View
from course.players.battleship.evidence import open_hits, possible_squares
from course.players.common import pick

HUNT, FIND_NEXT, LINEFIND = MODES = ("hunt", "find next", "linefind")
_STEPS = ((-1, 0), (0, -1), (0, 1), (1, 0))


def step(mode: str, reply: Reply) -> str:
    """The mode after one more reply."""
    if reply.result == "sunk":
        return HUNT
    if reply.result == "hit":
        return FIND_NEXT if mode == HUNT else LINEFIND
    return mode


def mode_of(view: View) -> str:
    """Where the replies so far have left the machine, before any repair for touching ships."""
    return reduce(step, (reply for _, reply in view.shots), HUNT)


def line_ends(hits: Collection[Cell]) -> Iterator[Cell]:
    """The squares just past each end of each run of two or more hits."""
    for row, column in hits:
        for down, across in _STEPS:
            if (row - down, column - across) in hits and (row + down, column + across) not in hits:
                yield row + down, column + across


def situation(view: View) -> tuple[str, list[Cell]]:
    """The mode that the repaired machine is in, and the squares that it would choose among."""
    mode, hits, possible = mode_of(view), open_hits(view), possible_squares(view)
    if mode == HUNT and hits:  # a sinking has left some hits unexplained
        mode = LINEFIND
    if mode != HUNT:
        if ends := sorted(set(line_ends(hits)).intersection(possible)):
            return LINEFIND, ends
        for row, column in hits:  # also the way on from a line that runs out with nothing sunk
            beside = [(row + down, column + across) for down, across in _STEPS]
            if found := [cell for cell in beside if cell in possible]:
                return FIND_NEXT, found
    return HUNT, possible or view.untried


def cover(modulus: int, bump: int, row: int, col: int) -> bool:
    """Whether a square is on the diagonals that every ship `modulus` or more long must cross."""
    return (row - col - bump) % modulus == 0


def pattern(view: View, squares: Collection[Cell]) -> tuple[int, int]:
    """The modulus and bump to hunt by: the first shot's bump, or the next with squares left."""
    modulus = min(view.afloat.values(), default=1)
    row, column = view.shots[0][0] if view.shots else (0, 0)
    bumps = [(row - column + i) % modulus for i in range(modulus)]
    return modulus, next((b for b in bumps if any(cover(modulus, b, *c) for c in squares)), 0)


def _covered(view: View, squares: list[Cell]) -> list[Cell]:
    modulus, bump = pattern(view, squares)
    return [cell for cell in squares if not view.shots or cover(modulus, bump, *cell)]


def _fire(view: View, rng: Random, hunt: Callable[[View, list[Cell]], list[Cell]]) -> Cell:
    mode, squares = situation(view) if view.afloat else (LINEFIND, [])
    return pick(hunt(view, squares) if mode == HUNT else squares, rng)


def random(view: View, rng: Random) -> Cell:
    """Any untried square."""
    return pick(view.untried if view.afloat else [], rng)


def linefind(view: View, rng: Random) -> Cell:
    """Hunts at random, tries round a hit, then follows the line."""
    return _fire(view, rng, lambda view, squares: squares)


def coverage(view: View, rng: Random) -> Cell:
    """`linefind`, hunting only on diagonals spaced to catch the shortest ship afloat."""
    return _fire(view, rng, _covered)
