"""Testing players against everything that can happen, rather than against a sample."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import prod
from random import Random
from typing import Any, NamedTuple, NoReturn

from course.arena.matches import Game, name_of
from course.games import Player, State, TicTacToe, chances, players_in
from course.games.state import as_the_mover_sees, player_number, require_a_position

MAX_OUTCOMES = 50_000


class Uncountable(BaseException):
    """A player's use of chance has too many outcomes to list. The player cannot catch this."""


def _exactly(number: Any) -> Fraction:
    """0.1 means a tenth, and 1 / 6 a sixth."""
    return (
        number
        if isinstance(number, Fraction)
        else Fraction(float(number)).limit_denominator(10**12)
    )


class _Scripted(Random):
    """Gives the draws in `script`, then zeros, and notes how many ways each could have gone."""

    def __init__(self, script: list[int], most: int) -> None:
        self.script, self.most = script, most
        self.ways: list[int] = []
        self.bias = Fraction(1)
        """How much likelier the draws so far are than if every way were as likely."""

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        weights, cum_weights = (w if w is None else list(w) for w in (weights, cum_weights))
        Random(0).choices(population, weights, cum_weights=cum_weights)  # for its complaints
        if cum_weights is not None:
            weights = [b - a for a, b in pairwise([Fraction(0), *map(_exactly, cum_weights)])]
        sizes = list(map(_exactly, weights or [1] * len(population)))
        possible = [i for i, size in enumerate(sizes) if size > 0]
        drawn = [possible[self._randbelow(len(possible))] for _ in range(k)]
        self.bias *= prod(sizes[i] * len(possible) / sum(sizes) for i in drawn)
        return [population[i] for i in drawn]

    def _randbelow(self, n: int) -> int:  # under choice, randrange, shuffle and sample
        if len(self.ways) == len(self.script):
            self.script.append(0)
        self.ways.append(n)
        if prod(self.ways) > self.most or len(self.ways) > 1000:
            raise Uncountable
        return self.script[len(self.ways) - 1]

    def random(self) -> NoReturn:
        raise Uncountable

    def getrandbits(self, k: int, /) -> int:
        return self._randbelow(2**k)


def each_draw(
    player: Player, state: State[Any], most: int = MAX_OUTCOMES
) -> Iterator[tuple[Any, Fraction]]:
    """The player's move for each way that its `rng` could fall, with the chance of that way."""
    script: list[int] = []
    while True:
        rng = _Scripted(script, most)
        yield player(state, rng), rng.bias / prod(rng.ways)
        del script[len(rng.ways) :]
        while script and script[-1] == rng.ways[len(script) - 1] - 1:
            script.pop()
        if not script:
            return
        script[-1] += 1


def move_odds(player: Player, state: State[Any]) -> dict[Any, Fraction]:
    """The exact chance that `player` makes each move."""
    odds: dict[Any, Fraction] = defaultdict(Fraction)
    try:
        for move, chance in each_draw(player, as_the_mover_sees(state)):
            odds[move] += chance
    except Uncountable:
        raise ValueError(
            f"{name_of(player)} has too many ways to use its rng to try them all "
            f"(over {MAX_OUTCOMES:,}, or a random float); use match() to estimate instead"
        ) from None
    return dict(odds)


class Odds(NamedTuple):
    """The exact chances of each result."""

    win: Fraction
    draw: Fraction
    loss: Fraction


def _first_position(start: State[Any] | None, side: int) -> State[Any]:
    first: State[Any] = TicTacToe() if start is None else start
    require_a_position(first, "start")
    if players_in(first) != 2:
        raise ValueError(f"this is for two players, and the game has {players_in(first)}")
    player_number(side, first, "side")
    return first


@contextmanager
def _unless_endless() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise ValueError("this game can go round in circles; use match() to estimate") from None


def exact_odds(
    player: Player, opponent: Player, side: int = 0, start: State[Any] | None = None
) -> Odds:
    """What an endless match would show, with `player` on `side`. For small games only."""
    first = _first_position(start, side)

    @cache
    def odds(state: State[Any]) -> Odds:
        if not state.moves():
            return Odds(*(Fraction(state.winner() == w) for w in (side, None, 1 - side)))
        likely = {move: _exactly(chance) for move, chance in chances(state).items()}
        likely = likely or move_odds(player if state.player == side else opponent, state)
        weighted = [[chance * p for p in odds(state.play(m))] for m, chance in likely.items()]
        return Odds(*(sum(column, Fraction()) for column in zip(*weighted, strict=True)))

    with _unless_endless():
        return odds(first)


def losing_games(player: Player, side: int, start: State[Any] | None = None) -> Iterator[Game]:
    """Every game that `player` can lose on `side`, over all opposing moves and all its luck."""
    first = _first_position(start, side)

    @cache
    def losing_moves(state: State[Any]) -> list[Any]:
        moves = state.moves()
        if odds := chances(state):
            moves = tuple(move for move in moves if odds[move])
        elif moves and state.player == side:
            moves = tuple(move_odds(player, state))
        return [m for m in moves if lost(after := state.play(m)) or losing_moves(after)]

    def lost(state: State[Any]) -> bool:
        return state.winner() == 1 - side

    def games(state: State[Any], so_far: tuple[Any, ...]) -> Iterator[Game]:
        if lost(state):
            yield Game(first, so_far, 1 - side)
        for move in losing_moves(state):
            yield from games(state.play(move), (*so_far, move))

    with _unless_endless():
        losing_moves(first)
    return games(first, ())
