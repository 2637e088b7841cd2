"""The games of a tournament, in lots that can be played anywhere and in any order."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import Any

from course.arena.entrants import Entrant, Forfeit, Mover
from course.arena.matches import Game
from course.games import STARTS, IllegalMove, Resign
from course.games.battleship import CLASSIC, Fleet, Referee, View, random_fleet
from course.sandbox.plain import plain

MAX_PLIES = 200


@dataclass(frozen=True)
class Lot:
    """Some games between two entrants or, in Battleship, some fleets for one."""

    game: str
    entrants: tuple[Entrant, ...]
    numbers: range
    seed: int
    seconds: float


@dataclass(frozen=True)
class Bout:
    """One game. `names` are in the order of play, and `forfeit` is why the loser lost, if so."""

    names: tuple[str, str]
    game: Game
    forfeit: str = ""


@dataclass(frozen=True)
class Voyage:
    """One shooter's attempt on one fleet."""

    fleet: Fleet
    view: View
    forfeit: str = ""


def play_lot(lot: Lot) -> Sequence[Bout | Voyage]:
    with ExitStack() as stack:
        movers = {
            e.name: stack.enter_context(e.playing(lot.game, lot.seconds)) for e in lot.entrants
        }
        if lot.game == "battleship":
            (mover,) = movers.values()
            return [_voyage(mover, f"{lot.seed}/{number}") for number in lot.numbers]
        first, second = movers
        seatings = (first, second), (second, first)
        return [
            _bout(lot.game, seatings[n % 2], movers, f"{lot.seed}/{first}/{second}/{n}")
            for n in lot.numbers
        ]


def _among(moves: Iterable[Any], value: Any) -> Any:
    """The move that `value` stands for. A tuple comes back from another process as a list."""
    if isinstance(value, list):
        return next((move for move in moves if plain(move) == value), value)
    return value


def _bout(game: str, names: tuple[str, str], movers: dict[str, Mover], seed: str) -> Bout:
    state = start = STARTS[game]()
    moves: list[Any] = []
    while state.moves() and len(moves) < MAX_PLIES:
        lost = tuple(moves), 1 - state.player
        try:
            move = _among(state.moves(), movers[names[state.player]](state, f"{seed}/{len(moves)}"))
            state = state.play(move)
        except Resign:
            return Bout(names, Game(start, *lost, "resigned"))
        except IllegalMove as error:
            return Bout(names, Game(start, *lost, "forfeited"), f"an illegal move: {error!s:.200}")
        except Forfeit as reason:
            return Bout(names, Game(start, *lost, "forfeited"), str(reason))
        moves.append(move)
    ending = "move limit" if state.moves() else "played out"
    return Bout(names, Game(start, tuple(moves), state.winner(), ending))


def _voyage(mover: Mover, seed: str) -> Voyage:
    fleet = random_fleet(CLASSIC, Random(f"fleet/{seed}"))
    referee, forfeit = Referee(CLASSIC, fleet), ""
    try:
        while not referee.over:
            # This seed reaches the shooter, so it must not be one that the fleet can be made from.
            referee.fire(
                mover(referee.view, f"{Random(f'shot/{seed}/{len(referee.view.shots)}').random()}")
            )
    except Resign:
        forfeit = "it resigned"
    except IllegalMove as error:
        forfeit = f"an illegal shot: {error!s:.200}"
    except Forfeit as reason:
        forfeit = str(reason)
    return Voyage(fleet, View(CLASSIC, referee.view.shots), forfeit)
