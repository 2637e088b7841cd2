"""The computers' turns, in helpings of a size that suits the watcher."""

import time
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from course.arena.matches import MAX_TURN
from course.games import IllegalMove, Player, Resign
from course.games.islands import END, Islands, Order
from course.games.islands.orders import understood
from course.sandbox.faults import fault_from
from course.ui.boards.table import HUMAN
from course.ui.widgets.thinking import describe


class Pace(NamedTuple):
    """The board is redrawn after each "move", "turn" or "spell", at most once in `seconds`."""

    unit: str
    seconds: float


PACES = {
    "slow": Pace("move", 0.7),
    "move by move": Pace("move", 0.18),
    "turn by turn": Pace("turn", 0.5),
    "flat out": Pace("spell", 0.3),
}


class Helping(NamedTuple):
    """`turn_length` counts the moves of a turn that is still going on."""

    moves: list[Order]
    turn_length: int
    problem: str = ""


def next_moves(
    state: Islands,
    seats: Sequence[str],
    players: Mapping[str, Player],
    pace: Pace,
    seed: str,
    turn_length: int,
) -> Helping:
    """The game is the same at any pace, since each move has chance of its own."""
    moves, stop = list[Order](), time.monotonic() + pace.seconds
    while not state.over and (name := seats[state.player]) != HUMAN:
        if turn_length >= MAX_TURN:
            return Helping(moves, 0, f"`{name}` made {MAX_TURN:,} moves without ending its turn.")
        try:
            move = players[name](
                state, Random(f"{seed}/{state.round}/{state.player}/{turn_length}")
            )
        except Resign:
            move = END
        except Exception as error:
            return Helping(moves, turn_length, describe(name, fault_from(error)))
        try:
            state = state.play(move)
        except IllegalMove as error:
            return Helping(moves, turn_length, f"`{name}` chose `{move!r:.80}`, but {error}.")
        moves.append(understood(move))
        turn_length = 0 if moves[-1] == END else turn_length + 1
        if pace.unit == "move" or (
            not turn_length and (pace.unit == "turn" or time.monotonic() > stop)
        ):
            break
    return Helping(moves, turn_length)
