"""What the shared board needs to know about one game."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Protocol

from course.games import Connect4, Islands, LGame, State, TicTacToe
from course.players import lgame as lgame_players
from course.players import tictactoe as tictactoe_players
from course.players.connect4 import opinions as on_connect4
from course.players.opinions import Decider, Judge, Opinion, Opinions, numbers
from course.players.tictactoe.opinions import OPINIONS
from course.ui import connect4, lgame, tictactoe
from course.ui import islands_map as drawing
from course.ui.boards.commentary import Overlay
from course.ui.scene import Scene, Text, text_width
from course.ui.widgets.controls import Control


class MoveBuilder(Protocol):
    """A move that takes several clicks, part made. A bad choice raises `IllegalMove`."""

    state: Any

    def pick(self, key: Any, /) -> None: ...
    def sweep(self, key: Any, /) -> None: ...
    def prompt(self) -> str: ...
    def controls(self, opinions: Opinions) -> list[Control]: ...
    def scene(self, last: Any, opinions: Opinions, active: bool) -> Scene: ...


@dataclass(frozen=True)
class Appearance:
    """`position(state, last, opinions)` draws a position; `playable` adds targets if `active`."""

    game: str
    start: Callable[[], State[Any]]
    sides: Sequence[str]
    position: Callable[[Any, Any, Opinions], Scene]
    playable: Callable[[Any, Any, Opinions, bool], Scene]
    describe: Callable[[Any], str]
    """A move in words, to follow "took"."""
    opponents: Callable[[Any], Sequence[str]] | None = None
    """The built-in players that can manage a position, the strongest last, if not all can."""
    opinions: Mapping[str, Judge] = field(default_factory=dict)
    figure: Callable[[Any, Collection[Any], Mapping[Any, Opinion]], Scene] | None = None
    """`figure(state, lit, labels)` draws a position with some squares picked out or written in."""
    width: float = 340
    detail: float = 1
    """How much more room a still picture of it needs than one of noughts and crosses."""
    frames: int = 60
    """The most moves of a game to show side by side."""
    overlays: Mapping[str, Overlay] = field(default_factory=dict)
    deciders: Mapping[str, Decider] = field(default_factory=dict)
    """The built-in players that can say how they chose."""
    variants: Mapping[str, State[Any]] = field(default_factory=dict)
    """Starting positions for the board to offer, by name."""
    builder: Callable[[Any, Callable[[Any], object]], MoveBuilder] | None = None
    """`builder(state, play)` begins a move that takes several clicks, and calls `play` with it."""


APPEARANCES: dict[type, Appearance] = {
    TicTacToe: Appearance(
        game="tictactoe",
        start=TicTacToe,
        sides=("X", "O"),
        position=tictactoe.position,
        playable=tictactoe.playable,
        describe=lambda move: f"square {move}",
        opponents=tictactoe_players.suited_to,
        opinions=OPINIONS,
    ),
    Connect4: Appearance(
        game="connect4",
        start=Connect4,
        sides=("X", "O"),
        position=connect4.position,
        playable=connect4.playable,
        describe=lambda move: f"column {move}",
        opinions=on_connect4.OPINIONS,
        figure=connect4.figure,
        width=420,
        detail=1.8,
        frames=4,
        overlays={
            "square values": Overlay(
                on_connect4.square_values, "Each square shows its ways, less its height."
            ),
            "threats": Overlay(
                on_connect4.threats, "A marked square would complete four for X, or for O."
            ),
            "MCTS visits": Overlay(
                on_connect4.visits, "How many of MCTS's playouts for {side} began in each column."
            ),
            "exact scores": Overlay(
                on_connect4.exact_scores,
                "Above 0, {side} wins, and the higher the sooner. A word or a ? is all that could "
                "be proved in a few seconds.",
            ),
        },
        deciders=on_connect4.DECIDERS,
        variants={"7×6": Connect4(), "7×7": Connect4(7, 7)},
    ),
    LGame: Appearance(
        game="lgame",
        start=LGame,
        sides=("A", "B"),
        position=lgame.position,
        playable=lgame.playable,
        describe=lgame.describe,
        opinions=lgame_players.OPINIONS,
        figure=lgame.figure,
        width=360,
        frames=9,
        builder=lgame.MoveBuilder,
    ),
    Islands: Appearance(
        game="islands",
        start=Islands.generate,
        sides="ABCDEFGH",
        position=drawing.position,
        playable=drawing.playable,
        describe=drawing.describe,
        figure=drawing.figure,
        width=760,
        detail=3.2,
        frames=2,
    ),
}


def find_appearance(state: object) -> Appearance | None:
    return next(
        (appearance for kind, appearance in APPEARANCES.items() if isinstance(state, kind)), None
    )


def appearance_of(state: object) -> Appearance:
    if appearance := find_appearance(state):
        return appearance
    raise TypeError(f"expected a position such as TicTacToe(), not {state!r:.60}")


def side_name(state: State[Any]) -> str:
    """Who is to move, in a game that need not be one of the course's."""
    appearance = find_appearance(state)
    return appearance.sides[state.player] if appearance else f"Player {state.player}"


def thumbnail(state: State[Any], width: float, last: Any = None) -> Scene:
    """A small picture of any position. A learner's own game is shown by its `str`."""
    if appearance := find_appearance(state):
        scene = appearance.position(state, last, {})
        return scene.scaled(width / scene.width)
    text = f"{state!s:.24}"
    size = min(16, width / text_width(text or " ", 1))
    return Scene(width, 28, (Text(width / 2, 14, text, size),), text)


def opinions_from(ratings: Mapping[Any, Any]) -> Opinions:
    """Numbers become signed, tinted scores, and anything else a plain label."""
    if not isinstance(ratings, Mapping):
        raise TypeError(f"expected a dictionary of moves and scores, not {ratings!r:.60}")
    return {
        move: numbers({0: float(r)})[0] if isinstance(r, Real) else Opinion(f"{r!s:.12}")
        for move, r in ratings.items()
    }
