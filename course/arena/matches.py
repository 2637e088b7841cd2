"""Seeded games and matches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from random import Random
from typing import Any

from course.arena.progress import with_progress
from course.arena.statistics import Estimate, proportion
from course.games import IllegalMove, Player, Resign, State, TicTacToe

MAX_PLIES = 10_000


def name_of(player: object) -> str:
    """What to call a player in a table or on a board."""
    named = player.func if isinstance(player, partial) else player
    return str(getattr(named, "__name__", type(named).__name__))


@dataclass(frozen=True)
class Game:
    """One game. `ending` is "played out", "resigned", "forfeited" or "move limit"."""

    start: State[Any]
    moves: tuple[Any, ...]
    winner: int | None
    ending: str = "played out"

    @property
    def states(self) -> list[Any]:
        """Every position, from the start to the end."""
        return list(accumulate(self.moves, lambda s, move: s.play(move), initial=self.start))


def play_game(
    players: Sequence[Player],
    start: State[Any] | None = None,
    *,
    seed: int | str = 0,
    max_plies: int = MAX_PLIES,
) -> Game:
    """One game between two players, of noughts and crosses unless `start` says otherwise.

    Each side has its own generator, so one's use of chance never disturbs the other's.
    """
    if len(players) != 2 or not all(callable(player) for player in players):
        raise TypeError(
            f"a game needs two players, each a function (state, rng), not {players!r}; "
            "course.players.get(game, name) gives a built-in one"
        )
    state = start = TicTacToe() if start is None else start
    rngs = [Random(f"{seed}/{side}") for side in (0, 1)]
    moves: list[Any] = []
    while state.moves():
        if len(moves) >= max_plies:
            return Game(start, tuple(moves), None, "move limit")
        player = players[state.player]
        try:
            moves.append(player(state, rngs[state.player]))
        except Resign:
            return Game(start, tuple(moves), 1 - state.player, "resigned")
        try:
            state = state.play(moves[-1])
        except IllegalMove as error:
            message = f"{name_of(player)} chose {moves[-1]!r} in {state}, but {error}"
            raise IllegalMove(message) from None
    return Game(start, tuple(moves), state.winner())


@dataclass(frozen=True, repr=False)
class Match:
    """A series of games, counted from the point of view of the first player named."""

    names: tuple[str, str]
    games: tuple[Game, ...]
    sides: tuple[int, ...]
    """The side that the first player took in each game."""

    @property
    def lost_games(self) -> list[Game]:
        return [g for g, side in zip(self.games, self.sides, strict=True) if g.winner == 1 - side]

    @property
    def losses(self) -> int:
        return len(self.lost_games)

    @property
    def draws(self) -> int:
        return sum(game.winner is None for game in self.games)

    @property
    def wins(self) -> int:
        return len(self.games) - self.draws - self.losses

    @property
    def win_rate(self) -> Estimate:
        return proportion(self.wins, len(self.games))

    @property
    def draw_rate(self) -> Estimate:
        return proportion(self.draws, len(self.games))

    @property
    def loss_rate(self) -> Estimate:
        return proportion(self.losses, len(self.games))

    @property
    def score(self) -> Estimate:
        """The share of the points, where a draw is worth half a win."""
        return proportion(self.wins + self.draws / 2, len(self.games))

    def __repr__(self) -> str:
        return (
            f"{self.names[0]} against {self.names[1]}, {len(self.games):,} games (95% intervals)\n"
            f"  won   {self.wins:6,}   {self.win_rate:.1%}\n"
            f"  drawn {self.draws:6,}   {self.draw_rate:.1%}\n"
            f"  lost  {self.losses:6,}   {self.loss_rate:.1%}"
        )


def openings(start: State[Any], plies: int = 2, seed: int = 0) -> Callable[[int], State[Any]]:
    """Varied starts for `match`: `plies` random moves from `start`, none ending the game."""

    def opening(number: int) -> State[Any]:
        rng, state = Random(f"opening/{seed}/{number}"), start
        for _ in range(plies):
            going_on = [after for m in state.moves() if (after := state.play(m)).moves()]
            state = rng.choice(going_on or [state])
        return state

    return opening


def match(
    player: Player,
    opponent: Player,
    games: int = 1000,
    *,
    start: State[Any] | Callable[[int], State[Any]] | None = None,
    side: int | None = None,
    seed: int = 0,
    max_plies: int = MAX_PLIES,
    progress: bool = True,
) -> Match:
    """Play `games` games. Sides alternate, unless `side` fixes `player` as 0 or 1.

    `start` is a position, or a function from a number to one, such as `openings` gives. Each of
    those is played once from each side. A game depends only on `seed` and its own number, so a
    longer match extends a shorter one.
    """
    if games < 1:
        raise ValueError(f"a match needs at least one game, not {games}")
    if side not in (None, 0, 1):
        raise ValueError(f"side is 0 (moves first), 1, or None to alternate, not {side!r}")
    sides = tuple(number % 2 if side is None else side for number in range(games))
    seatings = [(player, opponent), (opponent, player)]

    def game(number: int) -> Game:
        first = start(number // 2 if side is None else number) if callable(start) else start
        return play_game(
            seatings[sides[number]], first, seed=f"{seed}/{number}", max_plies=max_plies
        )

    played = tuple(map(game, with_progress(range(games), "game", shown=progress)))
    return Match((name_of(player), name_of(opponent)), played, sides)
