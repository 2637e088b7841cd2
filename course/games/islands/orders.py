"""The moves of Islands: which are legal, and why the others are not."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple, Protocol

from course.games.islands.hexes import Hex, neighbours
from course.games.islands.pieces import CLEARABLE, PRICES, STRENGTH, WAGES
from course.games.islands.territory import LETTERS, Territory
from course.games.numbers import is_integer
from course.games.state import IllegalMove


class Land(Protocol):
    """What the orders need to know of a position."""

    @property
    def player(self) -> int: ...
    @property
    def land(self) -> Collection[Hex]: ...
    def at(self, place: Hex) -> Territory: ...
    def piece(self, place: Hex) -> str: ...
    def defence(self, place: Hex) -> int: ...
    def border(self, territory: Territory) -> list[Hex]: ...
    def territories(self, player: int | None = None) -> list[Territory]: ...


class Go(NamedTuple):
    """The unit on `source` walks, combines, fells or captures, as `target` requires."""

    source: Hex
    target: Hex


class Buy(NamedTuple):
    """The territory with this `capital` buys a castle, or a unit that goes straight to `target`."""

    capital: Hex
    piece: str
    target: Hex


END = "end"
"""The move that ends a turn."""

Order = Go | Buy | str


def understood(move: Any) -> Order:
    """`move` as an order, which a plain tuple or list of the same shape will do for."""
    match move:
        case str() if move == END:
            return END
        case [source, target]:
            return Go(_as_a_hex(source), _as_a_hex(target))
        case [capital, str(piece), target]:
            return Buy(_as_a_hex(capital), piece, _as_a_hex(target))
    raise IllegalMove(
        f"a move is Go(source, target), Buy(capital, piece, target) or END, not {move!r:.60}"
    )


def _as_a_hex(value: Any) -> Hex:
    match value:
        case [row, column] if is_integer(row) and is_integer(column):
            return int(row), int(column)
    raise IllegalMove(f"a hex is (row, column), not {value!r:.60}")


def taken_up(state: Land, order: Go | Buy) -> tuple[Territory, str]:
    """The territory that gives an order, and the piece that it moves or buys."""
    place = order[0]
    if place not in state.land or (home := state.at(place)).owner != state.player:
        raise IllegalMove(f"{place} is not {LETTERS[state.player]}'s land")
    if isinstance(order, Go):
        if (piece := state.piece(place)) not in WAGES:
            raise IllegalMove(f"there is no unit on {place}")
        if place in home.spent:
            raise IllegalMove(f"that {piece} has had its go this turn")
        if not home.capital:
            raise IllegalMove(f"that {piece} is stranded on a lone hex")
        if order.target == place:
            raise IllegalMove(f"that {piece} is there already")
        return home, piece
    if place != home.capital:
        raise IllegalMove(f"there is no capital on {place}")
    if order.piece not in PRICES:
        raise IllegalMove(f"{order.piece!r:.30} is not for sale; choose from {', '.join(PRICES)}")
    if home.money < (price := PRICES[order.piece]):
        raise IllegalMove(f"a {order.piece} costs {price}, and this territory has {home.money}")
    return home, order.piece


def objection(state: Land, home: Territory, piece: str, target: Hex) -> str:
    """Why a piece from `home` cannot be put on `target`, or nothing if it can."""
    if target not in state.land:
        return "that is the sea"
    there, strength = state.piece(target), STRENGTH[piece]
    if piece == "castle":
        free = target in home.hexes and not there
        return "" if free else "a castle needs an empty hex of its own territory"
    if target in home.hexes:
        if there in WAGES and strength + STRENGTH[there] > STRENGTH["baron"]:
            return f"a {piece} and a {there} would be stronger than a baron"
        return f"the {there} is in the way" if there in ("capital", "castle") else ""
    if home.hexes.isdisjoint(neighbours(target)):
        return "that hex does not touch this territory"
    if strength <= (defence := state.defence(target)):
        near = (h for h in (target, *neighbours(target)) if h in state.at(target).hexes)
        guard = next(state.piece(h) for h in near if STRENGTH.get(state.piece(h)) == defence)
        return f"a {guard} guards that hex, so it takes a strength of more than {defence}"
    return ""


def targets(state: Land, home: Territory, piece: str) -> list[Hex]:
    """Everywhere that `objection` allows, found more quickly."""
    if piece == "castle":
        return sorted(home.hexes - home.pieces.keys())
    strength = STRENGTH[piece]
    blocked = {
        place
        for place, there in home.pieces.items()
        if there not in CLEARABLE and (there not in WAGES or strength + STRENGTH[there] > 4)
    }
    weaker = (place for place in state.border(home) if state.defence(place) < strength)
    return sorted([*home.hexes - blocked, *weaker])


def legal(state: Land) -> Iterator[Order]:
    for home in state.territories(state.player):
        for source in home.ready:
            places = targets(state, home, home.pieces[source])
            yield from (Go(source, target) for target in places if target != source)
        for piece, price in PRICES.items():
            if home.capital and price <= home.money:
                yield from (Buy(home.capital, piece, to) for to in targets(state, home, piece))
    yield END
