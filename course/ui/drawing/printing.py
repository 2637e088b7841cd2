"""Drawing a scene with matplotlib, in its light colours, to be saved or printed."""

import io

from matplotlib import colors, patches
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from course.ui.palette import light
from course.ui.scene import Circle, Group, Line, Rect, Scene, Shape, Text

DENSITY = 2  # image pixels to a screen pixel, to look sharp on a projector or a fine screen
_ALIGN = {"start": "left", "middle": "center", "end": "right"}


def blank_figure(width: float, height: float) -> Figure:
    """A figure on which one point is one screen pixel. It is unknown to pyplot, so thread-safe."""
    return Figure((width / 72, height / 72), dpi=72 * DENSITY, facecolor=light("paper"))


def as_png(scene: Scene, margin: float) -> bytes:
    """A small file, of 256 colours."""
    figure = blank_figure(scene.width + 2 * margin, scene.height + 2 * margin)
    draw_on(figure, scene.placed(margin, margin))
    pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    image = Image.frombytes("RGBA", size, pixels).convert("RGB")
    file = io.BytesIO()
    image.quantize(256, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    return file.getvalue()


def draw_on(figure: Figure, shape: Shape) -> None:
    """Draw over the whole of a `blank_figure`, measuring from its top left corner."""
    axes, (width, height) = figure.add_axes((0, 0, 1, 1)), figure.get_size_inches() * 72
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    _draw(axes, shape, 0, 0, 1, 1)


def _draw(axes: Axes, shape: Shape, left: float, top: float, zoom: float, alpha: float) -> None:
    def at(x: float, y: float) -> tuple[float, float]:
        return left + x * zoom, top + y * zoom

    def faded(name: str) -> tuple[float, float, float, float]:
        red, green, blue, opacity = colors.to_rgba(light(name))
        return red, green, blue, opacity * alpha

    def paint(patch: patches.Patch, fill: str, stroke: str, weight: float) -> None:
        patch.set(facecolor=faded(fill), edgecolor=faded(stroke), linewidth=weight * zoom)
        patch.set(capstyle="round", joinstyle="round", zorder=1, clip_on=False)
        axes.add_artist(patch)

    match shape:
        case Rect(x, y, width, height, fill, stroke, weight, radius):
            style = f"round,pad=0,rounding_size={radius * zoom}" if radius else "square,pad=0"
            box = patches.FancyBboxPatch(at(x, y), width * zoom, height * zoom, style)
            paint(box, fill, stroke, weight)
        case Circle(x, y, radius, fill, stroke, weight):
            paint(patches.Circle(at(x, y), radius * zoom), fill, stroke, weight)
        case Line(points, stroke, weight, dashed, fill):
            closed = bool(fill) or points[0] == points[-1]
            line = patches.Polygon([at(*point) for point in points], closed=closed)
            line.set_linestyle((0, (3 / weight, 5 / weight)) if dashed else "solid")
            paint(line, fill, stroke, weight)
        case Text(x, y, text, size, fill, anchor, bold):
            axes.text(
                *at(x, y + size * 0.35),
                text,
                size=size * zoom * 0.94,  # matplotlib's font runs wider than a browser's
                color=faded(fill),
                weight="bold" if bold else "normal",
                ha=_ALIGN[anchor],
                parse_math=False,
                zorder=1,
            )
        case Group(shapes, x, y, scale, opacity):
            for part in shapes:
                _draw(axes, part, *at(x, y), zoom * scale, alpha * opacity)
