"""The map of the course in lesson 00."""

from course.games import TicTacToe
from course.games.battleship import View
from course.players.battleship import cover, heat
from course.ui.battleship.figures import heat_of
from course.ui.battleship.sea import EDGE, sea
from course.ui.look import thumbnail
from course.ui.scene import Rect, Scene, Text, side_by_side
from course.ui.still import Picture, picture


def _card(title: str, idea: str, emblem: Scene) -> Scene:
    shapes = (
        Rect(0, 0, 180, 178, "paper", "rule", 1.5, 12),
        emblem.placed(42, 16, 96 / emblem.width),
        Text(90, 134, title, 15, bold=True),
        Text(90, 156, idea, 13, "muted"),
    )
    return Scene(180, 178, shapes, title)


def _board(text: str) -> Scene:
    return thumbnail(TicTacToe.parse(text), 96)


def _without_numbers(grid: Scene) -> Scene:
    bare = Scene(0, 0, tuple(shape for shape in grid.shapes if not isinstance(shape, Text)))
    return Scene(grid.width - EDGE, grid.height - EDGE, (bare.placed(-EDGE, -EDGE),))


def course_map() -> Picture:
    """The lessons, in order."""
    chase, calm = View.parse("o..../..o../.xx../...../...o."), View.parse("/".join(["....."] * 5))
    stripes = {cell: "accent" for cell in calm.rules.cells if cover(3, 0, *cell)}
    warm = View.parse("...../.o.../...../...o./.....", {"cruiser": 3})
    seas = sea(chase), sea(calm, washes=stripes), sea(warm, heat=heat_of(heat(warm), warm.rules))
    hunting, covering, counting = map(_without_numbers, seas)
    cards = [
        _card("01 Winning lines", "rules, and a proof", _board("X.O/.X./O.X")),
        _card("02 Minimax", "look to the end", _board("X../.O./..X")),
        _card("03 Memoisation", "never work twice", _board("XO./.X./...")),
        _card("04 Alpha-beta", "skip what cannot matter", _board("X..O/.XO./.OX./....")),
        _card("05 Hunt, linefind", "a state machine", hunting),
        _card("06 Coverage", "nowhere to hide", covering),
        _card("07 Probability", "count what might be", counting),
    ]
    return picture(side_by_side(cards, gap=16))
