"""The pictures in feedback."""

from collections.abc import Collection, Iterable
from typing import Any

from course.checks.exhibits import Exhibit, Grid, Heaps, Hexes, Position, Sea, Tree
from course.players.opinions import Opinion, Opinions
from course.ui import tictactoe
from course.ui.battleship.sea import sea
from course.ui.boards.appearance import appearance_of
from course.ui.drawing.trees import score_tree
from course.ui.islands.figures import painted
from course.ui.scene import Circle, Line, Scene, captioned, side_by_side


def exhibit_scene(exhibit: Exhibit) -> Scene:
    """The picture for a piece of evidence in feedback."""
    match exhibit:
        case Grid(rows, _, good, bad):
            scene = tictactoe.marked(rows, _marks(good, bad))
        case Sea(view, ticked, crossed, _, numbers):
            tints = dict.fromkeys(ticked, "good") | dict.fromkeys(crossed, "bad")
            signs = dict.fromkeys(ticked, "•") | dict.fromkeys(crossed, "✗") | dict(numbers)
            written = {cell: sign for cell, sign in signs.items() if cell not in view.tried}
            scene = sea(view, washes=tints, labels=written)
            scene = scene.scaled(min(1, 280 / scene.width))
        case Hexes(land, lit):
            names = {place: "{},{}".format(*place) for place in sorted({*land, *lit})}
            scene = painted(land, exhibit.size, lit, names)
            scene = scene.scaled(min(1.1, 360 / scene.width))
        case Position(state, _, good, bad, lit):
            scene = _position(state, lit, _marks(good, bad))
        case Tree(branches, _, skipped):
            scene = score_tree(branches, skipped)
        case Heaps(sizes):
            scene = side_by_side([_heap(size) for size in sizes], gap=16)
    return captioned(scene, exhibit.caption)


def _marks(good: Iterable[Any], bad: Iterable[Any]) -> Opinions:
    return dict.fromkeys(good, Opinion("✓", 1)) | dict.fromkeys(bad, Opinion("yours", -1))


def _position(state: Any, lit: Collection[Any], marks: Opinions) -> Scene:
    appearance = appearance_of(state)
    if appearance.evidence:
        return appearance.evidence(state, lit, marks)
    if lit and appearance.figure:
        scene = appearance.figure(state, lit, {}, False)
    else:
        scene = appearance.position(state, None, marks)
    return scene.scaled(min(0.56, 0.6 * appearance.width / scene.width))


def _heap(size: int) -> Scene:
    across = 1 if size <= 6 else 5 if size <= 30 else 15
    height = 6 * 18 if size <= 30 else -(-size // across) * 18
    counters = (
        Circle(i % across * 18 + 9, height - i // across * 18 - 9, 7.5, "second")
        for i in range(size)
    )
    floor = Line(((-3, height + 2), (across * 18 + 3, height + 2)), "rule", 2)
    return captioned(Scene(across * 18, height + 4, (*counters, floor), "a heap"), str(size))
