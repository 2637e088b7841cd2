"""Connected hexes of one colour, and their accounts."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import Any

from course.games.islands.hexes import Hex, neighbours
from course.games.islands.pieces import STRENGTH, TREES, WAGES

LETTERS = "ABCDEFGH"


class Territory:
    """An immutable value. A lone hex is held as one too, but has no capital and no money.

    `pieces` says what stands on each hex that is not empty. `spent` is where the units are that
    have had their go this turn.
    """

    owner: int
    hexes: frozenset[Hex]
    pieces: Mapping[Hex, str]
    money: int
    spent: frozenset[Hex]

    def __init__(
        self,
        owner: int,
        hexes: Iterable[Hex],
        pieces: Mapping[Hex, str],
        money: int = 0,
        spent: Iterable[Hex] = (),
    ) -> None:
        vars(self).update(owner=owner, hexes=frozenset(hexes), money=money)
        vars(self).update(pieces=MappingProxyType(dict(pieces)), spent=frozenset(spent))

    @cached_property
    def capital(self) -> Hex | None:
        return next((place for place, piece in self.pieces.items() if piece == "capital"), None)

    @cached_property
    def first(self) -> Hex:
        """Its first hex in reading order."""
        return min(self.hexes)

    @cached_property
    def income(self) -> int:
        """1 for each hex without a tree. A lone hex earns nothing."""
        trees = sum(piece in TREES for piece in self.pieces.values())
        return len(self.hexes) - trees if len(self.hexes) > 1 else 0

    @cached_property
    def wages(self) -> int:
        return sum(WAGES.get(piece, 0) for piece in self.pieces.values())

    @property
    def units(self) -> dict[Hex, int]:
        """Each unit's strength, in reading order."""
        return self._units.copy()

    @property
    def ready(self) -> dict[Hex, int]:
        """The `units` that can still move."""
        return self._ready.copy()

    def defence(self, place: Hex) -> int:
        """The strength of its best defender on that hex or beside it, or else 0."""
        return self._defences.get(place, 0)

    @cached_property
    def _units(self) -> dict[Hex, int]:
        return dict(sorted((h, STRENGTH[p]) for h, p in self.pieces.items() if p in WAGES))

    @cached_property
    def _ready(self) -> dict[Hex, int]:
        return {h: strength for h, strength in self._units.items() if h not in self.spent}

    @cached_property
    def _defences(self) -> dict[Hex, int]:
        defences = {}
        for strength, place in sorted((STRENGTH.get(p, 0), h) for h, p in self.pieces.items()):
            for covered in (place, *neighbours(place)) if strength else ():
                defences[covered] = strength
        return defences

    @cached_property
    def _key(self) -> tuple[Any, ...]:
        return self.owner, self.hexes, frozenset(self.pieces.items()), self.money, self.spent

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Territory) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a territory cannot be changed; play a move to get a new position")

    def __reduce__(self) -> tuple[Any, ...]:
        return Territory, (self.owner, self.hexes, dict(self.pieces), self.money, self.spent)

    def __repr__(self) -> str:
        if not self.capital:
            return f"<{LETTERS[self.owner]}'s lone hex at {self.first}>"
        return (
            f"<{LETTERS[self.owner]}'s territory at {self.capital}: {len(self.hexes)} hexes, "
            f"money {self.money}, income {self.income}, wages {self.wages}>"
        )
