"""Placing ships: by hand, with reasons, or at random, fairly."""

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from course.games.battleship.packing import Packing, TooHard
from course.games.battleship.rules import Rules, Ship, ship_at
from course.games.state import IllegalMove

Fleet = Mapping[str, Ship]

TRIES = 30_000


def objection(rules: Rules, placed: Fleet, name: str, ship: Ship) -> str:
    """Why `name` cannot lie on these squares beside the ships `placed`, or "" if it can."""
    if not all(map(rules.on_grid, ship)):
        return f"the {name} would stick out of the grid"
    if tuple(sorted(ship)) not in rules.placements(rules.ships[name]):
        return f"the {name} must be {rules.ships[name]} squares in a line, across or down"
    claimed = rules.claimed_by(ship)
    for other, cells in placed.items():
        if other != name and not claimed.isdisjoint(cells):
            verb = "touch" if set(ship).isdisjoint(cells) else "overlap"
            return f"the {name} would {verb} the {other}"
    return ""


def check_fleet(rules: Rules, fleet: Fleet) -> dict[str, Ship]:
    """A tidy copy of a complete, legal fleet. Raises `IllegalMove`, saying why, for any other."""
    if not isinstance(fleet, Mapping) or set(fleet) != set(rules.ships):
        raise IllegalMove(f"a fleet gives the squares of each of: {', '.join(rules.ships)}")
    placed: dict[str, Ship] = {}
    for name in rules.ships:
        ship = tuple(sorted(map(rules.cell, fleet[name])))
        if reason := objection(rules, placed, name, ship):
            raise IllegalMove(reason)
        placed[name] = ship
    return placed


@lru_cache(maxsize=64)
def berths(rules: Rules, length: int) -> tuple[tuple[Ship, int, int], ...]:
    """Each placement, with its own squares and those that it claims as bits."""
    ships = rules.placements(length)
    return tuple((s, rules.bits(s), rules.bits(rules.claimed_by(s))) for s in ships)


def random_fleet(rules: Rules, rng: Random) -> dict[str, Ship]:
    """A legal fleet, each as likely as any other.

    After a clash the whole fleet is drawn again. Moving only the ship that clashed would favour
    fleets whose first ships leave little room for the rest.
    """
    options = {name: berths(rules, length) for name, length in sorted(rules.ships.items())}
    for _ in range(TRIES):
        fleet, taken = {}, 0
        for name, choices in options.items():
            fleet[name], body, claim = rng.choice(choices)
            if body & taken:
                break
            taken |= claim
        else:
            return {name: fleet[name] for name in rules.ships}
    return _crowded_fleet(rules, rng)


@lru_cache(maxsize=4)
def _packing(rules: Rules) -> Packing:
    return rules.packing()


def _crowded_fleet(rules: Rules, rng: Random) -> dict[str, Ship]:
    try:
        drawn = _packing(rules).draw(rng)
    except TooHard:
        raise ValueError(f"this fleet is too crowded on {rules.grid} to place at random") from None
    ships = [ship_at((row, column), length, across) for length, row, column, across in drawn]
    rng.shuffle(ships)
    ships.sort(key=len)
    return dict(zip(sorted(rules.ships, key=rules.ships.__getitem__), ships, strict=True))
