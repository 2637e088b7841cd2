"""The map of the course in lesson 00."""

from course.ui.drawing import emblems
from course.ui.drawing.still import Picture, picture
from course.ui.scene import Rect, Scene, Text, side_by_side


def _card(title: str, idea: str, emblem: Scene) -> Scene:
    zoom = 76 / max(emblem.width, emblem.height)
    shapes = (
        Rect(0, 0, 152, 146, "paper", "rule", 1.5, 12),
        emblem.placed(76 - emblem.width * zoom / 2, 52 - emblem.height * zoom / 2, zoom),
        Text(76, 108, title, 13, bold=True),
        Text(76, 127, idea, 11.5, "muted"),
    )
    return Scene(152, 146, shapes, title)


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
        _card("08 Square values", "judge at a glance", emblems.discs(2, 2, 3)),
        _card("09 Looking ahead", "stop, and guess", emblems.discs(2, 2, 1, 3, 3, 2, 2, 1)),
        _card("10 Solving it", "always win", emblems.discs(0, 1, 1, 2, 2, 3, 2, 3, 3, 0, 3)),
        _card("11 MENACE", "learn from losing", emblems.matchbox()),
        _card("12 The L game", "solve it backwards", emblems.ells("oAA./.BA./.BA./.BBo")),
        _card("13 Islands", "grow a world", emblems.islands("~~ C* ~~ / C. C^ ~~ / ~~ C$ C.")),
        _card(
            "14 Island players",
            "too big to search",
            emblems.islands("A$ A1 B^ / A. B. B$ / ~~ B2 B."),
        ),
    ]
    return picture(side_by_side(cards, gap=10))
