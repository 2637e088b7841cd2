"""Battleship in a tournament: everyone fires at the same fleets, and the fewer shots wins."""

from collections.abc import Mapping
from math import inf
from random import Random

import numpy as np

from course.arena.contests import Contest, Floats, GameResult, veiled
from course.arena.entrants import Mover
from course.arena.matches import Forfeit
from course.arena.statistics import Estimate, mean
from course.games import IllegalMove, Resign
from course.games.battleship import Referee, View, random_fleet


class Race(Contest):
    """A result's `record` is the fleet and the shooter's last view. It returns minus its shots."""

    unit = "fleets"

    @property
    def measure(self) -> str:
        return "shots"

    @property
    def seats(self) -> int:
        return 1

    def summary(self, games: int) -> str:
        return f"Each pair played {games} games, racing on the same fleets."

    def play(self, movers: Mapping[str, Mover], seed: int, number: int) -> GameResult:
        ((name, mover),), rules = movers.items(), self.game.start()
        fleet = random_fleet(rules, Random(f"fleet/{seed}/{number}"))
        umpire, forfeit = Referee(rules, fleet), ""
        try:
            while not umpire.over:
                luck = veiled(f"shot/{seed}/{number}/{len(umpire.view.shots)}")
                umpire.fire(mover(umpire.view, luck))
        except Resign:
            forfeit = "it resigned"
        except IllegalMove as error:
            forfeit = f"an illegal shot: {error!s:.200}"
        except Forfeit as reason:
            forfeit = str(reason)
        record = fleet, View(rules, umpire.view.shots)
        if forfeit:
            return GameResult((name,), (-inf,), record, name, forfeit)
        return GameResult((name,), (-len(umpire.view.shots),), record)

    def scores(self, ours: Floats, theirs: Floats) -> Floats:
        """If they are level, whoever fired first wins, and they alternate."""
        first = 1 - np.arange(len(ours)) % 2
        level = np.where(np.isinf(ours), 0.5, first)  # two forfeits are a draw
        return np.where(ours == theirs, level, ours > theirs)

    def average(self, returns: Floats) -> Estimate | None:
        """Only for a shooter that finished every fleet."""
        return mean((-returns).tolist()) if np.isfinite(returns).all() else None
