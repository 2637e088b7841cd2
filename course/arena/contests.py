"""How the games of a tournament are played, in batches that can go anywhere and in any order."""

import re
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from course.arena.entrants import Entrant, Mover
from course.arena.matches import Forfeit, referee
from course.arena.statistics import Estimate, mean
from course.games import IllegalMove, State, players_in
from course.games.registry import NamedGame
from course.games.state import as_the_mover_sees
from course.sandbox.plain import plain

MAX_PLIES = 200

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class GameResult:
    """`names` are in the order of play. Whoever has the greater of the `returns` did better."""

    names: tuple[str, ...]
    returns: tuple[float, ...]
    record: Any
    """What is needed to replay it."""
    forfeiter: str = ""
    forfeit: str = ""
    """Why they forfeited."""


class Contest:
    """Entrants sit down to a game together, and move round a seat each time.

    A game that is not played like that names a subclass when it is registered.
    """

    unit: ClassVar = "games"

    def __init__(self, game: NamedGame) -> None:
        self.game = game

    @property
    def seats(self) -> int:
        return players_in(self.game.start())

    @property
    def measure(self) -> str:
        """The heading for each player's `average`, if there is one."""
        return "return" if hasattr(self.game.start(), "returns") else ""

    def summary(self, games: int) -> str:
        if self.seats == 2:
            return f"Each pair played {games} games, changing sides each time."
        return (
            f"Each group of {self.seats} played {games} games, changing seats each time. A game "
            "counts as a win, a draw or a loss against each of the others in it."
        )

    def play(self, movers: Mapping[str, Mover], seed: int, number: int) -> GameResult:
        """Everyone has each start from each seat."""
        turn, listed = number % len(movers), list(movers)
        names = (*listed[turn:], *listed[:turn])
        start = self.game.start(f"arena/{seed}/{number // len(movers)}")
        luck = f"{seed}/{'/'.join(movers)}/{number}"

        def ask(state: State[Any], moves_made: int) -> Any:
            seen = as_the_mover_sees(state)
            value = movers[names[state.player]](seen, veiled(f"{luck}/{moves_made}"))
            return _move_meant_by(value, state)

        game, fault = referee(ask, start, MAX_PLIES, luck)
        if not fault:
            return GameResult(names, game.returns, game)
        why = f"an illegal move: {fault!s:.200}" if isinstance(fault, IllegalMove) else str(fault)
        return GameResult(names, game.returns, game, names[game.states[-1].player], why)

    def scores(self, ours: Floats, theirs: Floats) -> Floats:
        """1, ½ or 0 for each game, from two players' returns in it."""
        return np.where(ours == theirs, 0.5, ours > theirs)

    def average(self, returns: Floats) -> Estimate | None:
        return mean(returns.tolist()) if self.measure else None


def contest_for(game: NamedGame) -> Contest:
    contest: Contest = (game.contest or Contest)(game)
    return contest


def veiled(seed: str) -> str:
    """A seed to give a player, from which the dice and the deal cannot be worked out."""
    return f"{Random(seed).random()}"


def _move_meant_by(value: Any, state: State[Any]) -> Any:
    """From another process a tuple comes back as a list, and an object as its `repr`."""
    if not isinstance(value, list | dict):
        return value
    if len(meant := [move for move in state.moves() if plain(move) == value]) == 1:
        return meant[0]
    if isinstance(value, dict):
        kind = re.match(r"\W*(\w*)", str(value.get("object", "dictionary")))
        raise Forfeit(f"it returned a {kind[1] if kind else 'value'}, and not a move")
    return value


@dataclass(frozen=True)
class GameBatch:
    """Some games among the same entrants."""

    contest: Contest
    entrants: tuple[Entrant, ...]
    numbers: range
    seed: int
    seconds: float


def play_batch(batch: GameBatch) -> Sequence[GameResult]:
    with ExitStack() as stack:
        movers = {
            entrant.name: stack.enter_context(entrant.playing(batch.contest.game, batch.seconds))
            for entrant in batch.entrants
        }
        return [batch.contest.play(movers, batch.seed, number) for number in batch.numbers]
