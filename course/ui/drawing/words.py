"""Pictures for a game that brings none: its text on a tile, or a grid of labelled squares."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

from course.ui.scene import Rect, Scene, Shape, Target, Text, text_width

MAX_LINES, MAX_COLUMNS, MAX_SQUARES = 40, 80, 2500
SIZE, PITCH, RISE, MARGIN = 20, 13, 26, 12  # of text
CELL, GAP = 80, 3  # of a grid


def text_scene(text: str, columns: int = 24) -> Scene:
    """One line is wrapped at `columns`. Several are a diagram, whose characters must line up."""
    lines = [line[:MAX_COLUMNS] for line in text.expandtabs().splitlines()[:MAX_LINES]]
    if is_prose := len(lines) < 2:
        lines = textwrap.wrap(text, columns, max_lines=MAX_LINES) or [""]
    longest = max(map(len, lines))
    width, height = max(longest, columns) * PITCH + 2 * MARGIN, len(lines) * RISE + 2 * MARGIN
    shapes: list[Shape] = [Rect(0, 0, width, height, "tile", radius=10)]
    for row, line in enumerate(lines):
        y = MARGIN + (row + 0.5) * RISE
        if is_prose:
            shapes.append(Text(width / 2, y, line, SIZE))
        else:
            left = (width - (longest - 1) * PITCH) / 2
            shapes += [Text(left + i * PITCH, y, c, SIZE) for i, c in enumerate(line) if c != " "]
    return Scene(width, height, tuple(shapes), text[: MAX_LINES * MAX_COLUMNS])


def grid_board(
    rows: Sequence[Sequence[object]],
    moves: Mapping[tuple[int, int], Any] | None = None,
    colours: Mapping[object, str] | None = None,
) -> Scene:
    """A grid to click on, with each entry of `rows` written in a square. None leaves a gap.

    A click makes the move that `moves` has for that (row, column). By default it is the square's
    number, counting from 0 along each row. `colours` maps entries to names from the palette.

    >>> grid_board(["X.O", ".X."])
    >>> grid_board([state.pits], moves={(0, 3): "last"}, colours={0: "muted"})
    """
    if isinstance(rows, str) or not all(hasattr(row, "__len__") for row in rows):
        raise TypeError("a grid is a list of rows, so one row is written like [[1, 2, 3]]")
    if moves is not None and not (
        isinstance(moves, Mapping) and all(isinstance(k, tuple) for k in moves)
    ):
        raise ValueError(f"moves maps each (row, column) of the grid to a move, not {moves!r:.60}")
    across = max(map(len, rows), default=0)
    if not 0 < across * len(rows) <= MAX_SQUARES:
        raise ValueError(f"a grid is a list of rows, with from 1 to {MAX_SQUARES:,} squares")
    colours = {"X": "first", "O": "second"} | dict(colours or {})
    shapes, targets = list[Shape](), list[Target]()
    for r, row in enumerate(rows):
        for c, entry in enumerate(row):
            if entry is None:
                continue
            x, y, text = c * CELL, r * CELL, "" if entry == "." else str(entry).strip()
            area = Rect(x + GAP, y + GAP, CELL - 2 * GAP, CELL - 2 * GAP, "tile", radius=8)
            size = min(40, (CELL - 14) / text_width(text or " ", 1))
            ink = colours.get(entry, "ink")
            shapes += [area, Text(x + CELL / 2, y + CELL / 2, text, size, ink, bold=True)]
            if moves is None or (r, c) in moves:
                move = r * across + c if moves is None else moves[r, c]
                label = f"Move {move}, row {r + 1}, column {c + 1}: {text or 'empty'}"
                targets.append(Target(move, area, label))
    said = "/".join(" ".join(str(e) for e in row if e is not None) for row in rows)
    return Scene(across * CELL, len(rows) * CELL, tuple(shapes), said, tuple(targets))
