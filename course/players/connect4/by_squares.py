"""Players that go by a table of square values. Lesson 08 builds them."""

from collections.abc import Callable
from functools import cache
from itertools import combinations
from random import Random
from typing import NamedTuple

from course.games import Connect4, grid
from course.games.grid import EMPTY
from course.players.common import highest, pick
from course.players.opinions import Decision

POISONED = -10

_REASONS = {
    "win": "It wins.",
    "block": "It blocks a win.",
    "trap": "It guards against the beginner's trap on the bottom row.",
    "poison": "It is the best square that does not give away the one above.",
    "value": "It is the open square of highest value.",
}
_TIES = {
    "own neighbours": "it has more of its own stones beside it",
    "ways": "it is on more lines",
    "enemy neighbours": "it has more of the other's stones beside it",
    "chance": "chance chose",
}


@cache
def ways_table(width: int, height: int) -> tuple[int, ...]:
    """For each square, how many winning lines pass through it."""
    lines = grid.lines(height, width, 4)
    return tuple(sum(square in line for line in lines) for square in range(width * height))


@cache
def values_table(width: int, height: int) -> tuple[int, ...]:
    """For each square, its ways less its height above the bottom row."""
    table = ways_table(width, height)
    return tuple(count - (height - 1 - square // width) for square, count in enumerate(table))


def open_ways(state: Connect4) -> dict[int, int]:
    """The ways of the open square in each column."""
    table = ways_table(state.width, state.height)
    return {column: table[state.landing(column)] for column in state.moves()}


def ways(state: Connect4, rng: Random) -> int:
    """Takes the open square with most ways, and so builds towers."""
    return pick(highest(open_ways(state)), rng)


class Advice(NamedTuple):
    """The `clause` that applied, the `tie_break` if one was needed, and the columns left."""

    clause: str
    tie_break: str
    columns: list[int]


def open_values(state: Connect4) -> dict[int, int]:
    """The value of each column's open square, or -10 if the opponent would win on top of it."""
    table, theirs = values_table(state.width, state.height), state.threats(1 - state.player)
    landings = {column: state.landing(column) for column in state.moves()}
    return {c: POISONED if s - state.width in theirs else table[s] for c, s in landings.items()}


def trap_guards(state: Connect4) -> list[int]:
    """The open bottom squares near two enemy stones that have the bottom row to themselves."""
    row = state.rows[-1]
    own = [column for column, cell in enumerate(row) if cell == state.mark]
    free = [
        column
        for column, cell in enumerate(row)
        if cell not in (EMPTY, state.mark) and all(abs(column - other) > 2 for other in own)
    ]
    paired = {column for a, b in combinations(free, 2) if b - a <= 3 for column in (a, b)}
    return [
        c for c, cell in enumerate(row) if cell == EMPTY and any(abs(c - p) <= 2 for p in paired)
    ]


def squares_advice(state: Connect4) -> Advice:
    """Where `squares` would move, and why."""
    landings = {column: state.landing(column) for column in state.moves()}
    table, cells = values_table(state.width, state.height), state.cells
    values = open_values(state)
    mine, theirs = state.threats(state.player), state.threats(1 - state.player)
    urgent = {
        "win": [column for column, square in landings.items() if square in mine],
        "block": [column for column, square in landings.items() if square in theirs],
        "trap": [column for column in trap_guards(state) if column in landings],
    }
    if clause := next((name for name, columns in urgent.items() if columns), ""):
        columns = highest({column: values[column] for column in urgent[clause]})
    else:
        columns = highest(values)
        unwary = highest({column: table[square] for column, square in landings.items()})
        clause = "value" if columns == unwary else "poison"

    def beside(column: int, own: bool) -> int:
        around = grid.neighbours(state.height, state.width)[landings[column]]
        return sum(cells[s] != EMPTY and (cells[s] == state.mark) == own for s in around)

    tie_breaks: dict[str, Callable[[int], int]] = {
        "own neighbours": lambda column: beside(column, True),
        "ways": lambda column: ways_table(state.width, state.height)[landings[column]],
        "enemy neighbours": lambda column: beside(column, False),
    }
    used = ""
    for name, measure in tie_breaks.items():
        if len(columns) > 1:
            used, columns = name, highest({column: measure(column) for column in columns})
    return Advice(clause, "chance" if len(columns) > 1 else used, columns)


def squares_decision(state: Connect4, rng: Random) -> Decision:
    clause, tie_break, columns = squares_advice(state)
    tie = f" There was a tie, and {_TIES[tie_break]}." if tie_break else ""
    return Decision(pick(columns, rng), clause, _REASONS[clause] + tie)


def squares(state: Connect4, rng: Random) -> int:
    """Wins, blocks, guards the bottom row, or else takes the best square that is not poisoned."""
    return pick(squares_advice(state).columns, rng)
