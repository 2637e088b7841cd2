"""The start of a turn: trees grow, and then each territory earns its income and pays its wages."""

from collections import Counter
from collections.abc import Container, Iterable

from course.games.islands.hexes import Hex, neighbours
from course.games.islands.pieces import WAGES, tree_for
from course.games.islands.territory import Territory


def saplings(everything: Iterable[Territory], land: Container[Hex]) -> dict[Hex, str]:
    """The tree that would spread to each hex, if it were empty. A palm comes before a pine."""
    beside: dict[str, list[Hex]] = {"pine": [], "palm": []}
    for territory in everything:
        for place, piece in territory.pieces.items():
            if piece in beside:
                beside[piece] += neighbours(place)
    pines = {place: "pine" for place, count in Counter(beside["pine"]).items() if count >= 2}
    return pines | {h: "palm" for h in set(beside["palm"]) if tree_for(h, land) == "palm"}


def overgrown(territory: Territory, spreading: dict[Hex, str], land: Container[Hex]) -> Territory:
    """With `spreading` on its empty hexes, and a tree for each grave."""
    pieces = {place: spreading[place] for place in spreading.keys() & territory.hexes}
    for place, piece in territory.pieces.items():
        pieces[place] = tree_for(place, land) if piece == "grave" else piece
    return Territory(territory.owner, territory.hexes, pieces, territory.money)


def paid(territory: Territory) -> Territory:
    """If it cannot pay, its money is gone and all its units starve."""
    left, pieces = territory.money + territory.income - territory.wages, territory.pieces
    if left < 0:
        pieces = {h: "grave" if piece in WAGES else piece for h, piece in pieces.items()}
    return Territory(territory.owner, territory.hexes, pieces, max(0, left))
