"""Testing players against everything that can happen, rather than against a sample."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from math import prod
from random import Random
from typing import Any, NamedTuple, NoReturn

from course.arena.matches import Game, name_of
from course.games import Player, State, TicTacToe

MAX_OUTCOMES = 50_000


class Uncountable(BaseException):
    """A player's use of chance has too many outcomes to list. The player cannot catch this."""


class _Scripted(Random):
    """Gives the draws in `script`, then zeros, and notes how many ways each could have gone."""

    def __init__(self, script: list[int], most: int) -> None:
        self.script, self.most = script, most
        self.ways: list[int] = []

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
        yield player(state, rng), Fraction(1, prod(rng.ways))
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
        for move, chance in each_draw(player, state):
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


def exact_odds(
    player: Player, opponent: Player, side: int = 0, start: State[Any] | None = None
) -> Odds:
    """What an endless match would show, with `player` on `side`. For small games only."""

    @cache
    def odds(state: State[Any]) -> Odds:
        if not state.moves():
            return Odds(*(Fraction(state.winner() == w) for w in (side, None, 1 - side)))
        chances = move_odds(player if state.player == side else opponent, state)
        weighted = [[chance * p for p in odds(state.play(m))] for m, chance in chances.items()]
        return Odds(*(sum(column, Fraction()) for column in zip(*weighted, strict=True)))

    return odds(TicTacToe() if start is None else start)


def losing_games(player: Player, side: int, start: State[Any] | None = None) -> Iterator[Game]:
    """Every game that `player` can lose on `side`, over all opposing moves and all its luck."""
    first: State[Any] = TicTacToe() if start is None else start

    @cache
    def losing_moves(state: State[Any]) -> list[Any]:
        moves = state.moves()
        if moves and state.player == side:
            moves = tuple(move_odds(player, state))
        return [m for m in moves if lost(after := state.play(m)) or losing_moves(after)]

    def lost(state: State[Any]) -> bool:
        return state.winner() == 1 - side

    def games(state: State[Any], so_far: tuple[Any, ...]) -> Iterator[Game]:
        if lost(state):
            yield Game(first, so_far, 1 - side)
        for move in losing_moves(state):
            yield from games(state.play(move), (*so_far, move))

    return games(first, ())
