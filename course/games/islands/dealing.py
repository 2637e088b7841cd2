"""Sharing a continent out among the players."""

from collections.abc import Mapping, Set
from math import inf
from random import Random

from course.games.islands.hexes import Hex, neighbours, regions
from course.games.islands.pieces import tree_for

CLUMPS = (1, 1, 2, 3, 4, 5)
DEALS = 16  # of which the fairest is used
HEXES_TO_A_TREE = 22


def deal(land: Set[Hex], players: int, rng: Random) -> dict[Hex, int]:
    """Each hex's owner. Whoever has least takes a clump, until all have their equal share."""
    order, owners = rng.sample(sorted(land), len(land)), dict[Hex, int]()
    due = [len(range(player, len(land), players)) for player in reversed(range(players))]
    for start in order:
        if start in owners:
            continue
        # A clump that touched its owner's land would grow into a head start.
        beside = {owners.get(other) for other in neighbours(start)}
        player = max(range(players), key=lambda p: (due[p] > 0, due[p] - 4 * (p in beside)))
        clump, size = [start], min(rng.choice(CLUMPS), due[player])
        while len(clump) < size:
            free = [h for h in neighbours(rng.choice(clump)) if h in land and h not in owners]
            if not (free := [h for h in free if h not in clump]):
                break
            clump.append(rng.choice(free))
        owners |= dict.fromkeys(clump, player)
        due[player] -= len(clump)
    return owners


def unfairness(owners: Mapping[Hex, int], players: int) -> float:
    """The gaps between best and worst off in territories, in their land and in the largest one.

    The number of territories counts for most, since each brings money. Lesson 13 measures that.
    """
    hands = []
    for player in range(players):
        parts = regions(place for place, owner in owners.items() if owner == player)
        if not (sizes := [len(part) for part in parts if len(part) > 1]):
            return inf
        hands.append((6 * len(sizes), sum(sizes), max(sizes) / 2))
    return sum(max(measure) - min(measure) for measure in zip(*hands, strict=True))


def fair_deal(land: Set[Hex], players: int, rng: Random) -> dict[Hex, int]:
    """The fairest of several deals. Everybody has a territory in it."""
    while True:
        deals = (deal(land, players, rng) for _ in range(DEALS))
        gap, best = min(((unfairness(d, players), d) for d in deals), key=lambda pair: pair[0])
        if gap < inf:
            return best


def plant(owners: Mapping[Hex, int], players: int, rng: Random) -> dict[Hex, str]:
    """The same number of trees for everybody."""
    trees, each = {}, len(owners) // players // HEXES_TO_A_TREE
    for player in range(players):
        for place in rng.sample(sorted(h for h in owners if owners[h] == player), each):
            trees[place] = tree_for(place, owners)
    return trees
