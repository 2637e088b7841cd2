"""What a capture does: territories join, split, and found new capitals."""

from collections.abc import Mapping, Sequence

from course.games.islands.hexes import Hex, neighbours, without
from course.games.islands.pieces import CLEARABLE, UNITS
from course.games.islands.territory import Territory

_FIRST_TO_GO = ("", *CLEARABLE, *UNITS.values(), "castle")


def settled(owner: int, hexes: frozenset[Hex], pieces: Mapping[Hex, str], money: int) -> Territory:
    """`hexes` with those of the `pieces` that stand on them, and a capital if it should have one.

    A new capital takes the place of the least valuable thing, as far in as it can be.
    """
    own = {place: piece for place, piece in pieces.items() if place in hexes}
    if len(hexes) == 1:
        return Territory(owner, hexes, {h: piece for h, piece in own.items() if piece != "capital"})

    def drawbacks(place: Hex) -> tuple[int, int, Hex]:
        outside = sum(other not in hexes for other in neighbours(place))
        return _FIRST_TO_GO.index(own.get(place, "")), outside, place

    if "capital" not in own.values():
        own[min(hexes, key=drawbacks)] = "capital"
    return Territory(owner, hexes, own, money)


def remnants(loser: Territory, lost: Hex) -> list[Territory]:
    """The parts that are left. The money stays with the capital, or falls with it."""
    return [
        settled(loser.owner, part, loser.pieces, loser.money if loser.capital in part else 0)
        for part in without(loser.hexes, lost)
    ]


def enlarged(victor: Territory, won: Hex, unit: str, joined: Sequence[Territory]) -> Territory:
    """The largest keeps its capital. In a tie that is the victor, or else the first to be read."""
    parts = [victor, *sorted(joined, key=lambda part: part.first)]
    largest = max(parts, key=lambda part: len(part.hexes))
    pieces = {won: unit}
    for part in parts:
        pieces.update(part.pieces)
        if part.capital and part is not largest:
            del pieces[part.capital]
    return Territory(
        victor.owner,
        frozenset([won]).union(*(part.hexes for part in parts)),
        pieces,
        sum(part.money for part in parts),
        frozenset([won]).union(*(part.spent for part in parts)),
    )
