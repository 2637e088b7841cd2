"""Things for a territory to do. A plan gives its next move, or None when it has no more."""

from collections.abc import Callable
from random import Random

from course.games import IllegalMove, Player
from course.games.islands import END, PRICES, TREES, Islands, Order, Territory, neighbours
from course.players.islands.mustering import muster, promote
from course.players.islands.worths import Worth

Plan = Callable[[Islands, Territory, Random], Order | None]

CONSIDERED = 40
"""The most targets weighed for one move. A long front has many units, and each looks afresh."""


def with_something_to_do(state: Islands) -> list[Territory]:
    """The mover's territories that have a unit to move, or the price of one."""
    if state.over:
        raise IllegalMove("the game is over, so there is no move to choose")
    mine = state.territories(state.player)
    return [held for held in mine if held.money >= PRICES["peasant"] or held.ready]


def commander(*plans: Plan, name: str = "commander") -> Player:
    """A player whose territories each follow the first of `plans` that has a move."""

    def player(state: Islands, rng: Random) -> Order:
        for territory in with_something_to_do(state):
            for plan in plans:
                if move := plan(state, territory, rng):
                    return move
        return END

    player.__name__ = name
    return player


def at_first(plan: Plan) -> Plan:
    """`plan`, but only until the territory has captured or felled something this turn."""
    return lambda state, territory, rng: None if territory.spent else plan(state, territory, rng)


def attack(*worths: Worth) -> Plan:
    """Go for the hex with the highest total worth, of those that a unit can be found for."""

    def plan(state: Islands, territory: Territory, rng: Random) -> Order | None:
        needs = {place: state.defence(place) + 1 for place in state.border(territory)}
        possible = {need for need in {*needs.values()} if muster(territory, territory.first, need)}
        places = [place for place, need in needs.items() if need in possible]
        scores = {
            place: sum([worth(state, territory, place) for worth in worths]) + rng.random() / 100
            for place in (places if len(places) <= CONSIDERED else rng.sample(places, CONSIDERED))
        }
        best = max(scores, key=scores.__getitem__, default=None)
        return best and muster(territory, best, needs[best])

    return plan


def fell(state: Islands, territory: Territory, rng: Random) -> Order | None:
    """Clear a tree: a palm if there is one, since one alone can spread."""
    trees = [(piece != "palm", h) for h, piece in territory.pieces.items() if piece in TREES]
    return muster(territory, min(trees)[1], 1) if trees else None


def thin(state: Islands, territory: Territory, rng: Random) -> Order | None:
    """`fell`, if over a quarter of the territory is wooded."""
    return fell(state, territory, rng) if territory.income < 0.75 * len(territory.hexes) else None


def weed(state: Islands, territory: Territory, rng: Random) -> Order | None:
    """Clear a tree that is about to spread to two hexes or more."""
    if territory.income == len(territory.hexes) or not muster(territory, territory.first, 1):
        return None
    old, new = territory.pieces, state.forecast(territory).pieces
    spread = [
        (sum(h not in old and new.get(h) == piece for h in neighbours(place)), place)
        for place, piece in old.items()
        if piece in TREES
    ]
    count, worst = max(spread)
    return muster(territory, worst, 1) if count >= 2 else None


def knight(spare: int) -> Plan:
    """Make a first knight when a hex needs one, and the income is `spare` more than the wages."""

    def plan(state: Islands, territory: Territory, rng: Random) -> Order | None:
        if territory.income - territory.wages < spare or max([0, *territory.units.values()]) >= 3:
            return None
        needed = any(state.defence(place) == 2 for place in state.border(territory))
        return promote(territory, 3) if needed else None

    return plan
