"""The games of a tournament, in batches that can be played anywhere and in any order."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import Any

from course.arena.entrants import Entrant, Mover
from course.arena.matches import Forfeit, Game, referee
from course.games import STARTS, IllegalMove, Resign, State
from course.games.battleship import CLASSIC, Fleet, Referee, View, random_fleet

MAX_PLIES = 200


@dataclass(frozen=True)
class GameBatch:
    """Some games between two entrants or, in Battleship, some fleets for one."""

    game: str
    entrants: tuple[Entrant, ...]
    numbers: range
    seed: int
    seconds: float


@dataclass(frozen=True)
class GameResult:
    """One game. `names` are in the order of play, and `forfeit` is why the loser lost, if so."""

    names: tuple[str, str]
    game: Game
    forfeit: str = ""


@dataclass(frozen=True)
class FleetResult:
    """One shooter's attempt on one fleet."""

    fleet: Fleet
    view: View
    forfeit: str = ""


def play_batch(batch: GameBatch) -> Sequence[GameResult | FleetResult]:
    with ExitStack() as stack:
        movers = {
            e.name: stack.enter_context(e.playing(batch.game, batch.seconds))
            for e in batch.entrants
        }
        if batch.game == "battleship":
            (mover,) = movers.values()
            return [_attempt(mover, f"{batch.seed}/{number}") for number in batch.numbers]
        first, second = movers
        seatings = (first, second), (second, first)
        return [
            _bout(
                STARTS[batch.game](f"arena/{batch.seed}/{n // 2}"),
                seatings[n % 2],
                movers,
                f"{batch.seed}/{first}/{second}/{n}",
            )
            for n in batch.numbers
        ]


def _as_tuples(value: Any) -> Any:
    return tuple(map(_as_tuples, value)) if isinstance(value, list) else value


def _bout(
    start: State[Any], names: tuple[str, str], movers: dict[str, Mover], seed: str
) -> GameResult:
    def ask(state: State[Any], moves_made: int) -> Any:
        value = movers[names[state.player]](state, f"{seed}/{moves_made}")
        if not isinstance(value, list):
            return value
        wanted = _as_tuples(value)  # a tuple comes back from another process as a list
        return next((move for move in state.moves() if move == wanted), value)

    game, fault = referee(ask, start, MAX_PLIES)
    illegal = isinstance(fault, IllegalMove)
    return GameResult(
        names, game, f"an illegal move: {fault!s:.200}" if illegal else str(fault or "")
    )


def _attempt(mover: Mover, seed: str) -> FleetResult:
    fleet = random_fleet(CLASSIC, Random(f"fleet/{seed}"))
    umpire, forfeit = Referee(CLASSIC, fleet), ""
    try:
        while not umpire.over:
            # This seed reaches the shooter, so it must not be one that the fleet can be made from.
            umpire.fire(
                mover(umpire.view, f"{Random(f'shot/{seed}/{len(umpire.view.shots)}').random()}")
            )
    except Resign:
        forfeit = "it resigned"
    except IllegalMove as error:
        forfeit = f"an illegal shot: {error!s:.200}"
    except Forfeit as reason:
        forfeit = str(reason)
    return FleetResult(fleet, View(CLASSIC, umpire.view.shots), forfeit)
