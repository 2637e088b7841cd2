"""Solving a game from its endings backwards, which works even if play can go round in circles."""

from typing import Any, NamedTuple, TypeVar

from course.games import State
from course.search.suitability import refusing, require_no_chance, win_or_loss
from course.search.walk import MAX_POSITIONS, successors

S = TypeVar("S", bound=State[Any])


class Result(NamedTuple):
    """A position's value to the player to move, and how many moves are left with best play.

    The winner hurries and the loser delays. A draw may never end, so its `plies` is None.
    """

    value: int
    plies: int | None


def retrograde(start: S, most: int = MAX_POSITIONS) -> dict[S, Result]:
    """The result of every position that can be reached from `start`, nearest first.

    It is for two players, and gives up if it finds over `most` positions.
    """
    with refusing("retrograde", start):
        return _solved(start, most)


def _solved(start: S, most: int) -> dict[S, Result]:
    states, numbers = [start], {start: 0}
    parents: list[list[int]] = [[]]
    undecided_moves = []  # for each position, its moves that are not yet known to lose
    for number, state in enumerate(states):
        require_no_chance(state)
        undecided_moves.append(len(children := successors(state)))
        for after in children:
            if (known := numbers.get(after)) is None:
                numbers[after] = len(states)
                states.append(after)
                parents.append([number])
            else:
                parents[known].append(number)
        if len(states) > most:
            raise ValueError(f"this game has over {most:,} positions, too many to solve backwards")

    values = [
        0 if left else win_or_loss(state)
        for state, left in zip(states, undecided_moves, strict=True)
    ]
    settled = [(number, 0) for number, value in enumerate(values) if value]
    movers = [state.player for state in states]
    for number, plies in settled:  # which grows, in order of plies
        winner = movers[number] if values[number] > 0 else 1 - movers[number]
        for parent in parents[number]:
            if not values[parent]:
                undecided_moves[parent] -= 1
                if movers[parent] == winner or not undecided_moves[parent]:
                    values[parent] = 1 if movers[parent] == winner else -1
                    settled.append((parent, plies + 1))
    distances = dict(settled)
    return {state: Result(values[n], distances.get(n)) for n, state in enumerate(states)}
