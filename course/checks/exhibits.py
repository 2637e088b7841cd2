"""Things worth drawing in feedback, described without drawing them."""

import re
from dataclasses import dataclass
from typing import Any, TypeGuard

import numpy as np

from course.games.arrays import EMPTY, Array, O, X, to_rows
from course.games.battleship import Cell, View
from course.games.islands import Hex
from course.games.state import is_a_position


@dataclass(frozen=True)
class Grid:
    """Rows of "X", "O" and ".". Squares in `good` and `bad` are picked out."""

    rows: tuple[str, ...]
    caption: str = ""
    good: tuple[int, ...] = ()
    bad: tuple[int, ...] = ()

    def __str__(self) -> str:
        return "\n".join([*(" ".join(row) for row in self.rows), self.caption]).rstrip()


@dataclass(frozen=True)
class Tree:
    """Nested lists of scores, MAX moving first. Leaves in `skipped` are counted from the left."""

    branches: Any
    caption: str = ""
    skipped: tuple[int, ...] = ()

    def __str__(self) -> str:
        return f"{self.branches}\n{self.caption}".rstrip()


@dataclass(frozen=True)
class Heaps:
    """Piles of counters."""

    sizes: tuple[int, ...]
    caption: str = ""

    def __str__(self) -> str:
        return "\n".join([*("o" * size or "-" for size in self.sizes), self.caption]).rstrip()


@dataclass(frozen=True)
class Sea:
    """A Battleship grid. Squares in `good` and `bad` are picked out, and `labels` written on."""

    view: View
    good: tuple[Cell, ...] = ()
    bad: tuple[Cell, ...] = ()
    caption: str = ""
    labels: tuple[tuple[Cell, str], ...] = ()

    def __str__(self) -> str:
        words = dict.fromkeys(self.good, "+") | dict.fromkeys(self.bad, "!") | dict(self.labels)
        words = {cell: word for cell, word in words.items() if cell not in self.view.tried}
        rows = [
            " ".join(words.get((r, c), mark).rjust(2) for c, mark in enumerate(row))
            for r, row in enumerate(str(self.view).split("/"))
        ]
        signs = {"o": "miss", "x": "hit", "#": "sinking", "+": "picked out", "!": "at fault"}
        key = ", ".join(f"{sign} {word}" for sign, word in signs.items() if sign in "".join(rows))
        return "\n".join(filter(None, [*rows, key and f"({key})", self.caption]))


@dataclass(frozen=True)
class Position:
    """A game's own picture. `good` and `bad` are moves to mark, and `lit` squares to pick out."""

    state: Any
    caption: str = ""
    good: tuple[Any, ...] = ()
    bad: tuple[Any, ...] = ()
    lit: tuple[Any, ...] = ()

    def __str__(self) -> str:
        diagram = getattr(self.state, "_diagram", None)  # in which a game lays out its own rows
        return f"{diagram(self.lit) if diagram else self.state}\n{self.caption}".rstrip()


@dataclass(frozen=True)
class Hexes:
    """Some land on a grid of hexes, with those in `lit` picked out."""

    land: frozenset[Hex]
    lit: tuple[Hex, ...] = ()
    caption: str = ""

    @property
    def size(self) -> tuple[int, int]:
        rows, columns = zip((0, 0), *self.land, *self.lit, strict=True)
        return max(columns) + 1, max(rows) + 1

    def __str__(self) -> str:
        signs, (width, height) = (
            dict.fromkeys(self.land, "o") | dict.fromkeys(self.lit, "#"),
            self.size,
        )
        rows = (
            " " * (r % 2) + " ".join(signs.get((r, c), "~") for c in range(width))
            for r in range(height)
        )
        return "\n".join([*rows, self.caption]).rstrip()


Exhibit = Grid | Tree | Heaps | Sea | Position | Hexes


def _is_a_board(value: object) -> TypeGuard[Array]:
    return isinstance(value, np.ndarray) and value.ndim == 2 and set(value.flat) <= {EMPTY, O, X}


def exhibits_for(argument: Any) -> tuple[Exhibit, ...]:
    """A picture of a case's first argument, if it is a board."""
    if is_a_position(argument):
        mark = getattr(argument, "mark", None)
        has_a_mover = isinstance(mark, str) and argument.moves()
        return (Position(argument, f"{mark} to move" if has_a_mover else ""),)
    if _is_a_board(argument):
        return (Grid(to_rows(argument)),)
    return (Sea(argument),) if isinstance(argument, View) else ()


_IMPORTS = {
    "random": ["Random"],
    "course.games.arrays": ["to_array"],
    "course.games.battleship": ["Reply", "Rules", "View"],
}


def runnable(call: str) -> str:
    """`call`, after the imports that a learner's notebook may not have made."""
    needed = {
        module: [name for name in names if re.search(rf"\b{name}[.(]", call)]
        for module, names in _IMPORTS.items()
    }
    imports = (f"from {module} import {', '.join(n)}" for module, n in needed.items() if n)
    return "; ".join([*imports, call])


def as_code(argument: object) -> str:
    """What a learner would type to make `argument`."""
    if _is_a_board(argument):
        return f"to_array({'/'.join(to_rows(argument))!r})"
    if isinstance(argument, View) and len(argument.afloat) == len(argument.rules.ships):
        return f"View.parse({str(argument)!r}, {argument.rules.ships})"
    return repr(argument)
