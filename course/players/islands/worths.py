"""Reasons to want a hex. Each gives a number, and `plans.attack` adds them up.

The weights were tuned by self-play on small two-player maps, none of them the benchmark's.
"""

from collections.abc import Callable

from course.games.islands import STRENGTH, WAGES, Hex, Islands, Territory, neighbours
from course.players.islands.necks import necks

Worth = Callable[[Islands, Territory, Hex], float]
"""What a hex on its border is worth to a territory."""

_COST_OF_BEATING = (0, 19, 57, 200, 200)  # by defence


def ease(state: Islands, territory: Territory, target: Hex) -> float:
    """The weaker its defence, the better."""
    return -20 * state.defence(target)


def thrift(state: Islands, territory: Territory, target: Hex) -> float:
    """A defended hex is dear, unless the unit to take it is standing ready."""
    defence = state.defence(target)
    if defence and defence >= max(territory.ready.values(), default=0):
        return -_COST_OF_BEATING[defence]
    return 0.3 * defence


def joining(state: Islands, territory: Territory, target: Hex) -> float:
    """The land of our own that it would join on, up to ten hexes."""
    land = state.land
    beside = [state.at(h) for h in neighbours(target) if h in land and h not in territory.hexes]
    joined = {held.hexes for held in beside if held.owner == territory.owner}
    return 0.65 * min(10, sum(map(len, joined)))


def plunder(state: Islands, territory: Territory, target: Hex) -> float:
    """What the enemy loses on that hex: income, a piece, or a treasury."""
    if not (victim := state.at(target)).capital:
        return 0
    treasure = victim.money if target == victim.capital else 0
    return 2.5 + 5 * STRENGTH.get(state.piece(target), 0) + 0.4 * treasure


def cutting(state: Islands, territory: Territory, target: Hex) -> float:
    """The strength of the units that would starve, on either side of the cut."""
    victim = state.at(target)
    if not victim.capital or not (parts := necks(victim.hexes, victim.capital).get(target)):
        return 0
    army = {h: victim.pieces[h] for h in victim.units if h != target}
    means, starved = victim.money + victim.income - 1, list[str]()
    for part in parts:
        units = [army.pop(place) for place in part if place in army]
        starved += units * (sum(WAGES[unit] for unit in units) > len(part))
        means -= len(part)
    starved += [*army.values()] if sum(WAGES[unit] for unit in army.values()) > means else []
    return 4 * sum(STRENGTH[unit] for unit in starved) + 0.1 * min(10, sum(map(len, parts)))


def shelter(state: Islands, territory: Territory, target: Hex) -> float:
    """A thick territory is hard to cut, and a unit there guards what it touches."""
    worth, land = 0.0, state.land
    for place in neighbours(target):
        if place in territory.hexes:
            worth += 0.6 if territory.defence(place) else 2
        elif place not in land:
            worth -= 1.8  # the coast leads nowhere, and grows palms
    return worth
