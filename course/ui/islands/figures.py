"""Pictures of bare hexes, of a map as it grows, and of a game's course."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from course.games.islands import Hex
from course.games.islands.maps import MOST, grid
from course.games.islands.territory import LETTERS
from course.ui.drawing.chart import Series, line_chart
from course.ui.drawing.still import Picture, picture
from course.ui.islands import drawing
from course.ui.palette import OWNERS
from course.ui.scene import Scene, Shape, captioned, side_by_side
from course.ui.widgets.controls import Pane, Screen
from course.ui.widgets.stepper import Stepper

Painting = Mapping[Hex, bool | int] | Collection[Hex]
"""Hexes of land; or for each hex True for land and False for sea; or each one's number."""


def _fill(value: bool | int) -> str:
    if isinstance(value, bool):
        return "land" if value else "sea"
    return ("land", *OWNERS[1:])[value % len(OWNERS)]


def painted(
    painting: Painting,
    size: tuple[int, int],
    lit: Collection[Hex] = (),
    labels: Mapping[Hex, object] | None = None,
    blank: str = "sea",
) -> Scene:
    if not 1 <= min(size) <= max(size) <= MOST:
        raise ValueError(f"a grid has from 1 to {MOST} hexes along a side, not {size}")
    values = painting if isinstance(painting, Mapping) else dict.fromkeys(painting, True)
    frame = drawing.ocean(*size)
    shapes: list[Shape] = [
        drawing.tile(place, _fill(values[place]) if place in values else blank)
        for place in grid(*size)
    ]
    shapes += (drawing.ring(place, "coin") for place in sorted(lit))
    shapes += (drawing.word(place, str(text)) for place, text in (labels or {}).items())
    return Scene(
        frame.width, frame.height, tuple(shapes), f"{len(values)} hexes of {size[0]}×{size[1]}"
    )


def show_hexes(
    *paintings: Painting,
    size: tuple[int, int] = (20, 15),
    lit: Collection[Hex] = (),
    labels: Mapping[Hex, object] | None = None,
    captions: Sequence[object] = (),
) -> Picture:
    """Grids of `size`, which is (width, height), side by side. Numbers are drawn as colours."""
    scenes = [painted(painting, size, lit, labels) for painting in paintings]
    room = 560 if len(scenes) == 1 else 380 if len(scenes) in (2, 4) else 250
    scaled = [scene.scaled(min(1.5, room / scene.width)) for scene in scenes]
    words = [*map(str, captions), *[""] * len(scenes)]
    return picture(side_by_side([*map(captioned, scaled, words)]))


def land_chart(areas: Sequence[Sequence[int]]) -> Scene:
    """`areas` has everybody's land, for each round."""
    series = [
        Series(letter, colour, [*enumerate(own)], tag=letter)
        for letter, colour, own in zip(LETTERS, OWNERS, zip(*areas, strict=True), strict=False)
    ]
    return line_chart(series, "hexes held, by rounds played", size=(720, 480))


class Growth(Stepper):
    """Layers of hexes, added one at a time."""

    def __init__(self, layers: Sequence[Mapping[Hex, bool]], size: tuple[int, int]) -> None:
        self._layers, self._size = layers, size
        super().__init__(len(layers) - 1)

    def _after(self, step: int) -> Scene:
        so_far = {h: kind for layer in self._layers[: step + 1] for h, kind in layer.items()}
        return painted(so_far, self._size, blank="tile")

    def screen(self) -> Screen:
        count = len(self._layers[self.step])
        return Screen(
            f"Layer {self.step} adds {count} hexes." if self.step else f"{count} seeds.",
            [Pane(self._after(self.step), 480)],
            [self.transport("layer")],
            tick=self.tick(0.7),
            data={"step": self.step},
        )

    def still(self) -> Scene:
        steps = sorted({0, min(1, self.last), self.last})
        frames = ((self._after(step), f"layer {step}" if step else "seeds") for step in steps)
        return side_by_side([captioned(s.scaled(250 / s.width), words) for s, words in frames])

    def __repr__(self) -> str:
        return f"<Growth: layers of {', '.join(str(len(layer)) for layer in self._layers)} hexes>"


def show_growth(layers: Iterable[Mapping[Hex, bool]], size: tuple[int, int] = (20, 15)) -> Growth:
    """Step through a map's growth. Each layer gives True for land and False for sea."""
    if not (listed := list(layers)):
        raise ValueError("there are no layers to show; the first should be the seeds")
    return Growth(listed, size)
