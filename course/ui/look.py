"""What the shared board needs to know about one game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from course.games import State, TicTacToe
from course.players import tictactoe
from course.players.tictactoe.opinions import OPINIONS, Opinion, numbers
from course.ui import noughts
from course.ui.scene import Scene, Text, text_width

Opinions = Mapping[Any, Opinion]


@dataclass(frozen=True)
class Look:
    """`position(state, last, opinions)` draws a position; `playable` adds targets if `active`."""

    game: str
    start: Callable[[], State[Any]]
    sides: tuple[str, str]
    position: Callable[[Any, Any, Opinions], Scene]
    playable: Callable[[Any, Any, Opinions, bool], Scene]
    describe: Callable[[Any], str]
    """A move in words, to follow "took"."""
    opponents: Callable[[Any], Sequence[str]]
    """The built-in players that can manage a position, the strongest last."""
    opinions: Mapping[str, Callable[[Any], Opinions]]


LOOKS: dict[type, Look] = {
    TicTacToe: Look(
        game="tictactoe",
        start=TicTacToe,
        sides=("X", "O"),
        position=noughts.position,
        playable=noughts.playable,
        describe=lambda move: f"square {move}",
        opponents=tictactoe.suited_to,
        opinions=OPINIONS,
    ),
}


def find_look(state: object) -> Look | None:
    return next((look for kind, look in LOOKS.items() if isinstance(state, kind)), None)


def look_of(state: object) -> Look:
    if look := find_look(state):
        return look
    raise TypeError(f"expected a position such as TicTacToe(), not {state!r:.60}")


def side_name(state: State[Any]) -> str:
    """Who is to move, in a game that need not be one of the course's."""
    look = find_look(state)
    return look.sides[state.player] if look else f"Player {state.player}"


def thumbnail(state: State[Any], width: float, last: Any = None) -> Scene:
    """A small picture of any position. A learner's own game is shown by its `str`."""
    if look := find_look(state):
        scene = look.position(state, last, {})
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
