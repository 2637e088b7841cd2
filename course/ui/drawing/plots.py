"""Charts in the course's colours."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from course.arena import Estimate, Match, mean, proportion
from course.ui.drawing.still import Picture, blank_figure, develop, picture
from course.ui.palette import SERIES, light, tone_of
from course.ui.scene import Rect, Scene, Shape, Text, captioned

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

WIDTH, FONT = 680, 12.5
_MARKERS = "osD^vP"


def _chart(height: float, xlabel: str, ylabel: str = "") -> tuple["Figure", "Axes"]:
    figure = blank_figure(WIDTH, height)
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.15)
    return figure, _dress(figure.add_subplot(), xlabel, ylabel)


def _dress(axes: "Axes", xlabel: str, ylabel: str) -> "Axes":
    axes.set(facecolor=light("paper"), axisbelow=True)
    axes.set_xlabel(xlabel, size=FONT, color=light("ink"))
    axes.set_ylabel(ylabel, size=FONT, color=light("ink"))
    axes.tick_params(which="both", labelsize=FONT, color=light("rule"), labelcolor=light("ink"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.spines[["left", "bottom"]].set_color(light("rule"))
    return axes


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 or value == int(value) else f"{value:.3g}"


def _with_interval(entry: float | Estimate) -> Estimate:
    return entry if isinstance(entry, Estimate) else Estimate(*[float(entry)] * 3)


def plot_bars(
    values: Mapping[str, float | Estimate],
    label: str,
    *,
    log: bool = False,
    percent: bool = False,
    mark: float | None = None,
) -> Picture:
    """One bar for each entry, with its number. An `Estimate` gets its interval drawn too.

    `mark` is a number to rule a line at.
    """
    if not values:
        raise ValueError("there is nothing to plot")
    figure, axes = _chart(80 + 34 * len(values), label + " (logarithmic scale)" * log)
    written = (lambda v: f"{v:.1%}") if percent else _number
    for row, entry in enumerate(values.values()):
        value, low, high = _with_interval(entry)
        axes.barh(row, float(value), 0.62, color=light("first"))
        if high > low:
            spread = [[value - low], [high - value]]
            axes.errorbar(value, row, xerr=spread, color=light("ink"), capsize=4, linewidth=1.5)
        axes.annotate(
            written(float(value)),
            (float(high), row),
            (7, 0),
            textcoords="offset points",
            va="center",
            size=FONT,
            color=light("ink"),
            bbox={"color": light("paper"), "pad": 1},
        )
    axes.set_yticks(range(len(values)), [str(name) for name in values], parse_math=False)
    axes.tick_params(axis="y", length=0)
    axes.invert_yaxis()
    if mark is not None:
        axes.axvline(mark, color=light("second"), linewidth=2, zorder=0.9)
    if log:
        axes.set_xscale("log")
    axes.margins(x=0.16)
    axes.set_xlim(left=1 if log else 0)
    axes.xaxis.set_major_formatter(lambda v, _: f"{v * 100:.3g}%" if percent else _number(v))
    axes.grid(axis="x", color=light("tile"))
    return develop(figure, f"{label}, for {', '.join(map(str, values))}")


def plot_matches(*matches: Match) -> Picture:
    """How often the first player of each match lost, with 95% intervals."""
    rates: dict[str, float | Estimate] = {}
    for match in matches:
        sides = set(match.sides)
        seat = f", moving {('first', 'second')[min(sides)]}" if len(sides) == 1 else ""
        name = f"{match.names[0]} v {match.names[1]}{seat}"
        while name in rates:
            name += " "
        rates[name] = match.loss_rate
    return plot_bars(rates, "games lost, with 95% interval", percent=True)


def plot_crosstable(*matches: Match) -> Picture:
    """Each player's wins, draws and losses against each other, the best player first."""
    records: dict[str, dict[str, tuple[int, int, int]]] = defaultdict(dict)
    for match in matches:
        one, other = match.names
        records[one][other] = match.wins, match.draws, match.losses
        records[other][one] = match.losses, match.draws, match.wins

    def score(name: str) -> Estimate:
        won, drawn, lost = map(sum, zip(*records[name].values(), strict=True))
        return proportion(won + drawn / 2, won + drawn + lost)

    names = sorted(records, key=score, reverse=True)
    left, right = 100, 100 + 92 * len(names)
    shapes: list[Shape] = [Text(right + 80, 12, "score (95% interval)", 14, "muted")]
    for row, name in enumerate(names):
        y = 48 + 42 * row
        shapes.append(Text(left + 92 * row + 46, 12, f"v {name:.10}", 14, "muted"))
        shapes.append(Text(left - 10, y, f"{name:.11}", 15, anchor="end", bold=True))
        shapes.append(Text(right + 80, y, f"{score(name):.0%}", 14))
        for other, (won, drawn, lost) in records[name].items():
            x = left + 92 * names.index(other)
            wash = f"{tone_of(won - lost)}-wash" if won != lost else "tile"
            shapes.append(Rect(x + 2, y - 19, 88, 38, wash, radius=7))
            shapes.append(Text(x + 46, y, f"{won}–{drawn}–{lost}", 15))
    order = ", ".join(f"{name} {score(name).value:.0%}" for name in names)
    table = Scene(right + 160, 30 + 42 * len(names), tuple(shapes), order)
    return picture(captioned(table, "won–drawn–lost, for the player on the left"))


def plot_histograms(samples: Mapping[str, Sequence[int]], xlabel: str) -> Picture:
    """One histogram of whole numbers under another, each with its mean and that mean's interval."""
    figure = blank_figure(WIDTH, 70 + 82 * len(samples))
    figure.set_layout_engine("constrained", w_pad=0.15, h_pad=0.06)
    rows = figure.subplots(len(samples), sharex=True, squeeze=False)[:, 0]
    for axes, (name, numbers) in zip(rows, samples.items(), strict=True):
        _dress(axes, xlabel if axes is rows[-1] else "", "games")
        edges = [n + 0.5 for n in range((min(numbers) - 1) // 2 * 2, max(numbers) + 2, 2)]
        axes.hist(numbers, edges, color=light("first"), rwidth=0.88)
        axes.axvline((average := mean(numbers)).value, color=light("second"), linewidth=2)
        axes.set_title(f"{name}: mean {average:.1f}", loc="left", size=FONT, parse_math=False)
    rows[-1].set_xlim(left=0)
    return develop(figure, f"histograms of {xlabel}, for {', '.join(samples)}")


def plot_curves(
    curves: Mapping[str, Mapping[int, float | Estimate] | Iterable[float | Estimate]],
    xlabel: str,
    ylabel: str,
    *,
    log: bool = False,
    percent: bool = False,
) -> Picture:
    """A line for each entry: a mapping from x to y, or the ys for x = 0, 1, 2 and so on.

    Where the ys are `Estimate`s, their intervals are shaded.
    """
    figure, axes = _chart(340, xlabel, ylabel + " (log scale)" * log)
    lines = [c if isinstance(c, Mapping) else dict(enumerate(c)) for c in curves.values()]
    for i, (name, points) in enumerate(zip(curves, lines, strict=True)):
        marker = _MARKERS[i % len(_MARKERS)] if max(map(len, lines)) <= 30 else ""
        colour = light(SERIES[i % len(SERIES)])
        ys, lows, highs = zip(*map(_with_interval, points.values()), strict=True)
        axes.plot([*points], ys, marker=marker, color=colour, lw=2, label=name)
        if lows != highs:
            axes.fill_between([*points], lows, highs, color=colour, alpha=0.14, linewidth=0)
    if log:
        axes.set_yscale("log")
    else:
        axes.set_ylim(bottom=min(0, axes.get_ylim()[0]) if axes.dataLim.y0 < 0 else 0)
    axes.yaxis.set_major_formatter(lambda v, _: f"{v * 100:.3g}%" if percent else _number(v))
    axes.locator_params(axis="x", integer=True)
    if not log and axes.get_ylim()[1] > 4:
        axes.locator_params(axis="y", integer=True, steps=[1, 2, 5, 10])
    axes.grid(color=light("tile"))
    if len(curves) > 1:
        axes.legend(frameon=False, fontsize=FONT)
    return develop(figure, f"{ylabel} against {xlabel}, for {', '.join(curves)}")
