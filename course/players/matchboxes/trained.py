"""Teachers for a matchbox learner, and the learners that come ready trained."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from course.players.common import pick
from course.players.matchboxes.learner import Matchboxes
from course.players.opinions import Opinion, Opinions

FOLDER = Path(__file__).parent


@dataclass(frozen=True)
class Teacher:
    """A player that makes one of the `best` moves with chance `care`, and otherwise any move."""

    best: Callable[[Any], Sequence[Any]]
    care: float

    def __call__(self, state: Any, rng: Random) -> Any:
        return pick(self.best(state) if rng.random() < self.care else state.moves(), rng)

    def chances(self, state: Any) -> dict[Any, float]:
        moves, best = state.moves(), self.best(state) if self.care else ()
        chances = dict.fromkeys(moves, (1 - self.care) / len(moves))
        return chances | {move: chances[move] + self.care / len(best) for move in best}


def teachers(best: Callable[[Any], Sequence[Any]], mixed: float = 0.5) -> dict[str, Teacher]:
    return {"random": Teacher(best, 0), "mixed": Teacher(best, mixed), "perfect": Teacher(best, 1)}


@dataclass(frozen=True)
class Recipe:
    """How a game's built-in learner is made. That takes a while, so the result is kept."""

    name: str
    new: Callable[[], Matchboxes]
    teach: Callable[[Matchboxes, int], object]
    games: int

    @property
    def path(self) -> Path:
        return FOLDER / f"{self.name}.json"

    def train(self, games: int | None = None) -> Matchboxes:
        learner = self.new()
        self.teach(learner, self.games if games is None else games)
        return learner

    @cached_property
    def shipped(self) -> Matchboxes:
        return self.new().load(self.path)


def bead_shares(learner: Matchboxes, state: Any) -> Opinions:
    """The chance of each move, for showing on a board."""
    chances = learner.chances(state)
    most = max(chances.values(), default=0)
    return {move: Opinion(f"{p:.0%}", p if p > most / 2 else 0) for move, p in chances.items()}
