"""A round robin, in which every pair of entrants plays the same number of games."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import combinations, permutations
from math import inf

import numpy as np

from course.arena.batches import FleetResult, GameBatch, GameResult, play_batch
from course.arena.entrants import SECONDS, Entrant
from course.arena.progress import with_progress
from course.arena.ratings import ratings
from course.arena.statistics import Estimate, mean
from course.sandbox.parallel import each_result

BATCH = 50
"""Games to a process. It is fixed, so that what a player remembers is the same on any machine."""
MAX_GAMES = 2_000_000  # in all
REPLAYS = 3  # kept for each pair, or each shooter, beside its first forfeit, draw and win


@dataclass(frozen=True)
class Standing:
    name: str
    rating: Estimate
    wins: int
    draws: int
    losses: int
    forfeits: Counter[str]
    """How many games were forfeited for each reason. In Battleship, how many fleets."""
    shots: Estimate | None = None
    """In Battleship, its mean, if it finished every fleet."""


@dataclass
class Tournament:
    game: str
    games: int
    seed: int
    seconds: float
    standings: list[Standing] = field(default_factory=list)
    records: dict[tuple[str, str], tuple[int, int, int]] = field(default_factory=dict)
    """For each player against each other: wins, draws and losses."""
    bouts: dict[tuple[str, ...], dict[int, GameResult]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    attempts: dict[str, dict[int, FleetResult]] = field(default_factory=lambda: defaultdict(dict))
    """Like `bouts`, a few to replay, by their numbers."""
    notes: list[str] = field(default_factory=list)


def _inspect(entrant: Entrant) -> tuple[str, str, list[str]]:
    """The isolation, why the entrant cannot play if it cannot, and what it borrows."""
    with entrant.program() as program:
        survey = program.survey(entrant.function)
        trouble = {
            "missing": f"{entrant.function} is not defined",
            "blank": f"{entrant.function} is blank",
        }.get(survey.status, "")
        if survey.status == "missing" and program.problems:
            trouble += f". {max(program.problems, key=lambda p: p.fault.is_in_the_syntax)}"
        return (
            str(program.isolation),
            trouble,
            [u.rpartition(".")[2] for u in survey.uses if u.startswith("course.players.")],
        )


def _admitted(
    entrants: Sequence[Entrant], notes: list[str], jobs: int | None, scheduler: str | None
) -> list[Entrant]:
    students, reports = [e for e in entrants if e.cells is not None], {}
    inspected = each_result(_inspect, students, jobs=jobs, scheduler=scheduler)
    for entrant, report in with_progress(inspected, "player", total=len(students)):
        if isinstance(report, Exception):
            raise ValueError(f"could not start {entrant.name}: {report}")
        reports[entrant.name] = report
    notes += sorted({isolation for isolation, _, _ in reports.values()})
    for name, (_, trouble, borrows) in sorted(reports.items()):
        notes += [f"Left out {name}: {trouble}"] * bool(trouble)
        notes += [f"{name} uses {', '.join(borrows)} from course.players."] * bool(borrows)
    return [e for e in entrants if e.name not in reports or not reports[e.name][1]]


def round_robin(
    game: str,
    entrants: Sequence[Entrant],
    games: int,
    seed: int = 0,
    seconds: float = SECONDS,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Tournament:
    """`seconds` is the processor time that a student's player may take over a move."""
    if games * len(entrants) * (len(entrants) - 1) // 2 > MAX_GAMES:
        raise ValueError(f"that would be over the limit of {MAX_GAMES:,} games in all")
    result = Tournament(game, games, seed, seconds)
    entrants = sorted(_admitted(entrants, result.notes, jobs, scheduler), key=lambda e: e.name)
    if len(entrants) < 2:
        absent = [note for note in result.notes if note.startswith("Left out")]
        raise ValueError("\n".join(["a tournament needs at least two players.", *absent]))
    scoreboard = _Scoreboard(result, [entrant.name for entrant in entrants])
    batches = [
        GameBatch(game, group, range(first, min(first + BATCH, games)), seed, seconds)
        for group in combinations(entrants, 1 if game == "battleship" else 2)
        for first in range(0, games, BATCH)
    ]
    played = each_result(play_batch, batches, jobs=jobs, scheduler=scheduler)
    for batch, outcomes in with_progress(played, "batch", total=len(batches)):
        names = tuple(entrant.name for entrant in batch.entrants)
        if isinstance(outcomes, Exception):
            raise ValueError(f"could not play {' against '.join(names)}: {outcomes}")
        kinds = set()
        for number, outcome in zip(batch.numbers, outcomes, strict=True):
            kind = (
                bool(outcome.forfeit),
                isinstance(outcome, GameResult) and outcome.game.winner is None,
            )
            scoreboard.enter(
                names, number, outcome, number < REPLAYS or (number < BATCH and kind not in kinds)
            )
            kinds.add(kind)
    scoreboard.finish()
    return result


class _Scoreboard:
    def __init__(self, tournament: Tournament, names: Sequence[str]) -> None:
        self._result, self._index = tournament, {name: i for i, name in enumerate(names)}
        self._scores = np.zeros((len(names), len(names), tournament.games))
        self._shots = np.zeros((len(names), tournament.games))
        self._forfeits = {name: Counter[str]() for name in names}

    def enter(
        self, names: tuple[str, ...], number: int, outcome: GameResult | FleetResult, keep: bool
    ) -> None:
        if isinstance(outcome, FleetResult):
            loser = names[0]
            self._shots[self._index[loser], number] = (
                inf if outcome.forfeit else len(outcome.view.shots)
            )
            self._result.attempts[loser] |= {number: outcome} if keep else {}
        else:
            (a, b), winner = map(self._index.__getitem__, outcome.names), outcome.game.winner
            self._scores[b, a, number] = 0.5 if winner is None else winner
            self._scores[a, b, number] = 1 - self._scores[b, a, number]
            loser = outcome.names[1 - (winner or 0)]
            self._result.bouts[names] |= {number: outcome} if keep else {}
        self._forfeits[loser].update(filter(None, [outcome.forfeit]))

    def finish(self) -> None:
        result, index, scores = self._result, self._index, self._scores
        if result.attempts:
            self._race()
        for one, other in permutations(index, 2):
            theirs = scores[index[one], index[other]].tolist()
            result.records[one, other] = (theirs.count(1), theirs.count(0.5), theirs.count(0))
        for name, rating in zip(index, ratings(scores), strict=True):
            records = (result.records[name, other] for other in index if other != name)
            wins, draws, losses = map(sum, zip(*records, strict=True))
            reasons = Counter(dict(sorted(self._forfeits[name].items())))
            shots = (
                mean(self._shots[index[name]].tolist()) if result.attempts and not reasons else None
            )
            result.standings.append(Standing(name, rating, wins, draws, losses, reasons, shots))
        result.standings.sort(key=lambda standing: -round(standing.rating.value, 3))

    def _race(self) -> None:
        """Fewer shots wins. If they are level, whoever fired first does, and they alternate."""
        shots, first = self._shots, 1 - np.arange(self._result.games) % 2
        for a, b in combinations(range(len(shots)), 2):
            level = np.where(np.isinf(shots[a]), 0.5, first)  # two forfeits are a draw
            self._scores[a, b] = np.where(shots[a] == shots[b], level, shots[a] < shots[b])
            self._scores[b, a] = 1 - self._scores[a, b]
