"""How noughts and crosses looks."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from course.games import TicTacToe
from course.games.grid import EMPTY
from course.players.opinions import Opinions
from course.players.tictactoe import suited_to
from course.players.tictactoe.opinions import OPINIONS
from course.ui.boards.appearance import Appearance
from course.ui.palette import tone_of
from course.ui.scene import Circle, Group, Line, Rect, Scene, Shape, Target, Text, text_width

CELL = 100  # a grid is drawn at this size, then scaled
_INSET = 3


def mark(letter: str, x: float, y: float) -> tuple[Shape, ...]:
    """An X or an O, centred on (x, y)."""
    if letter == "O":
        return (Circle(x, y, 25, stroke="second", weight=11),)
    if letter == "X":
        return tuple(Line(((x - 22, y - d), (x + 22, y + d)), "first", 11) for d in (22, -22))
    return ()


def grid(
    rows: Sequence[str],
    *,
    washes: Mapping[int, str] | None = None,
    labels: Opinions | None = None,
    lines: Collection[Sequence[int]] = (),
    last: int | None = None,
    numbered: bool = False,
) -> Scene:
    """Any rectangle of marks. `washes` tints squares, and `lines` are struck through."""
    width, text = len(rows[0]), "".join(rows)
    washes = {square: "gold" for line in lines for square in line} | dict(washes or {})

    def centre(square: int) -> tuple[float, float]:
        return (square % width + 0.5) * CELL, (square // width + 0.5) * CELL

    shapes: list[Shape] = []
    for square, letter in enumerate(text):
        x, y = centre(square)
        opinion = (labels or {}).get(square)
        wash = washes.get(square) or (tone_of(opinion.value) if opinion and opinion.value else "")
        tile = replace(_area(square, width), fill=f"{wash}-wash" if wash else "tile")
        outline = (
            wash if square in washes and wash != "gold" else ("muted" if square == last else "")
        )
        shapes.append(replace(tile, stroke=outline, weight=3))
        if numbered and letter == EMPTY:
            shapes.append(Text(x - 40, y - 35, str(square), 14, "muted", "start"))
        shapes.append(Group(mark(letter, x, y), motion="pop" if square == last else ""))
        if opinion:
            size = min(
                32 if len(opinion.label) < 3 and "%" not in opinion.label else 21,
                84 / text_width(opinion.label or " ", 1),
            )
            shapes.append(Text(x, y, opinion.label, size, tone_of(opinion.value), bold=True))
    for line in lines:
        (x0, y0), (x1, y1) = centre(line[0]), centre(line[-1])
        dx, dy = ((b > a) * 30 - (b < a) * 30 for a, b in ((x0, x1), (y0, y1)))
        shapes.append(
            Group((Line(((x0 - dx, y0 - dy), (x1 + dx, y1 + dy)), "ink", 6),), opacity=0.8)
        )
    said = "".join(f", {square}: {opinion.label}" for square, opinion in (labels or {}).items())
    return Scene(width * CELL, len(rows) * CELL, tuple(shapes), "/".join(rows) + said)


def sized(scene: Scene, cell: float) -> Scene:
    """A `grid` with squares `cell` pixels wide, or smaller if it would not fit a page."""
    return scene.scaled(min(cell / CELL, 640 / max(scene.width, scene.height)))


def position(
    state: TicTacToe,
    last: int | None = None,
    opinions: Opinions | None = None,
    *,
    numbered: bool = False,
) -> Scene:
    """A position, with any winning line struck through."""
    lines = state.winning_lines() if state.winner() is not None else ()
    return grid(state.rows, labels=opinions, lines=lines, last=last, numbered=numbered)


def playable(state: TicTacToe, last: int | None, opinions: Opinions, active: bool) -> Scene:
    """The board to play on. Its squares take a move only if `active`."""

    def target(square: int) -> Target:
        row, column = divmod(square, state.size)
        letter = state.text[square]
        content = "empty" if letter == EMPTY else letter
        said = f", {opinions[square].label}" if square in opinions else ""
        label = f"Square {square}, row {row + 1}, column {column + 1}: {content}{said}"
        enabled = active and letter == EMPTY
        ghost = mark(state.mark, (column + 0.5) * CELL, (row + 0.5) * CELL)
        return Target(square, _area(square, state.size), label, enabled, ghost if enabled else ())

    scene = position(state, last, opinions, numbered=True)
    return replace(scene, targets=tuple(map(target, range(len(state.text)))))


def _area(square: int, width: int) -> Rect:
    row, column = divmod(square, width)
    side = CELL - 2 * _INSET
    return Rect(column * CELL + _INSET, row * CELL + _INSET, side, side, radius=10)


def figure(state: TicTacToe, lit: Collection[int], labels: Opinions, numbered: bool) -> Scene:
    washes, lines = dict.fromkeys(lit, "accent"), state.winning_lines()
    return grid(state.rows, washes=washes, labels=labels, lines=lines, numbered=numbered)


def marked(rows: Sequence[str], marks: Opinions) -> Scene:
    """A numbered grid for feedback, with the squares in `marks` tinted as good or bad."""
    washes = {square: tone_of(mark.value) for square, mark in marks.items()}
    labels = {square: mark for square, mark in marks.items() if "".join(rows)[square] == EMPTY}
    return sized(grid(rows, washes=washes, labels=labels, numbered=True), 54)


APPEARANCE = Appearance(
    sides=("X", "O"),
    position=position,
    playable=playable,
    describe=lambda move: f"square {move}",
    opponents=suited_to,
    opinions=OPINIONS,
    figure=figure,
    evidence=lambda state, lit, marks: marked(state.rows, marks),
)
