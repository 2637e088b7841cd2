"""Measuring shooters on the same fleets."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from course.arena.matches import name_of
from course.arena.progress import with_progress
from course.arena.statistics import Estimate, mean
from course.games import IllegalMove
from course.games.battleship import CLASSIC, Fleet, Referee, Rules, Shooter, View, random_fleet


def fleets(rules: Rules, count: int, seed: int | str = 0) -> list[Fleet]:
    """Uniform random fleets. A longer list begins with the shorter one."""
    return [random_fleet(rules, Random(f"fleet/{seed}/{number}")) for number in range(count)]


def volleys(shooter: Shooter, rules: Rules, fleet: Fleet, seed: int | str = 0) -> Iterator[View]:
    """The view before the first shot, and after each one, until the fleet is sunk."""
    referee, rng = Referee(rules, fleet), Random(f"shooter/{seed}")
    yield referee.view
    while not referee.over:
        cell = shooter(referee.view, rng)
        try:
            referee.fire(cell)
        except IllegalMove as error:
            number = len(referee.view.shots) + 1
            raise IllegalMove(f"{name_of(shooter)}, at shot {number}: {error}") from None
        yield referee.view


def sink(shooter: Shooter, rules: Rules, fleet: Fleet, seed: int | str = 0) -> View:
    """The view once `shooter` has sunk `fleet`."""
    *_, last = volleys(shooter, rules, fleet, seed)
    return last


@dataclass(frozen=True, repr=False)
class Trial:
    """The shots that one shooter took to sink each of `fleets`."""

    name: str
    fleets: tuple[Fleet, ...]
    shots: tuple[int, ...]

    @property
    def mean(self) -> Estimate:
        return mean(self.shots)

    def __sub__(self, other: "Trial") -> Estimate:
        """How many more shots this takes than `other`, compared fleet by fleet."""
        shared = min(len(self.fleets), len(other.fleets))
        if self.fleets[:shared] != other.fleets[:shared]:
            raise ValueError("these trials were on different fleets; give both the same seed")
        return mean([a - b for a, b in zip(self.shots, other.shots, strict=False)])

    def __repr__(self) -> str:
        return f"{self.name}: {self.mean:.1f} shots on average, over {len(self.shots):,} fleets"


def trial(
    shooter: Shooter,
    rules: Rules = CLASSIC,
    games: int | Sequence[Fleet] = 200,
    *,
    seed: int = 0,
    progress: bool = True,
) -> Trial:
    """Sink `games` random fleets, or the fleets given. One seed gives every shooter the same."""
    targets = tuple(fleets(rules, games, seed) if isinstance(games, int) else games)
    if not targets:
        raise ValueError("a trial needs at least one fleet")
    shots = tuple(
        len(sink(shooter, rules, fleet, f"{seed}/{number}").shots)
        for number, fleet in enumerate(with_progress(targets, "fleet", shown=progress))
    )
    return Trial(name_of(shooter), targets, shots)
