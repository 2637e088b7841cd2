"""The map of the course in lesson 00."""

from course.ui import emblems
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


def course_map() -> Picture:
    """The lessons, in order."""
    cards = [
        _card("01 Winning lines", "rules, and a proof", emblems.noughts("X.O/.X./O.X")),
        _card("02 Minimax", "look to the end", emblems.noughts("X../.O./..X")),
        _card("03 Memoisation", "never work twice", emblems.noughts("XO./.X./...")),
        _card("04 Alpha-beta", "skip what cannot matter", emblems.noughts("X..O/.XO./.OX./....")),
        _card("05 Hunt, linefind", "a state machine", emblems.hunting()),
        _card("06 Coverage", "nowhere to hide", emblems.covering()),
        _card("07 Probability", "count what might be", emblems.counting()),
    ]
    return picture(side_by_side(cards, gap=16))
