"""Still pictures of boards, games and trees."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

import numpy as np

from course.arena import Game
from course.games import State, TicTacToe
from course.games.arrays import to_array, to_rows
from course.games.registry import game_of
from course.games.state import is_a_position
from course.players.opinions import Opinion
from course.ui import tictactoe
from course.ui.boards.appearance import (
    appearance_of,
    level_name,
    opinions_from,
    side_name,
    thumbnail,
)
from course.ui.drawing.still import Picture, picture
from course.ui.drawing.trees import Node, draw_tree, score_tree
from course.ui.palette import tone_of
from course.ui.scene import Scene, captioned, side_by_side

MOST_BOARDS, MOST_NODES = 60, 200


def _board(
    board: Any,
    lit: Collection[Any],
    labels: Mapping[Any, Opinion],
    numbered: bool,
    cell: float,
    room: float,
) -> Scene:
    if is_a_position(board):
        appearance = appearance_of(board)
        if appearance.figure:
            scene = appearance.figure(board, lit, labels, numbered)
        else:
            scene = appearance.position(
                board, None, dict.fromkeys(lit, Opinion("●", 1)) | dict(labels)
            )
        size = min(1, cell / 70) if appearance.is_text else cell / appearance.cell
        return scene.scaled(min(size, room / scene.width))
    if isinstance(board, np.ndarray):
        rows = to_rows(board)
    elif isinstance(board, str | tuple):
        rows = to_rows(to_array(board if isinstance(board, str) else "/".join(board)))
    else:
        raise TypeError(
            f"show draws positions, arrays and text such as 'X../.O./...', not {board!r:.60}"
        )
    washes = dict.fromkeys(lit, "accent")
    scene = tictactoe.grid(rows, washes=washes, labels=labels, numbered=numbered)
    return tictactoe.sized(scene, cell)


def show(
    *boards: Any,
    captions: Sequence[object] | str = (),
    lit: Sequence[Collection[Any]] = (),
    labels: Sequence[Mapping[Any, object]] = (),
    numbered: bool = False,
) -> Picture:
    """Boards side by side: positions, arrays, or text such as "X../.O./...".

    `captions`, `lit` (squares to pick out) and `labels` (words to write in squares) each hold
    one entry for each board.
    """
    if len(boards) == 1 and isinstance(boards[0], list):
        boards = tuple(boards[0])
    if not 1 <= len(boards) <= MOST_BOARDS:
        raise ValueError(f"show draws from 1 to {MOST_BOARDS} boards, not {len(boards)}")
    captions = [captions] if isinstance(captions, str) else captions
    for name, entries in (("captions", captions), ("lit", lit), ("labels", labels)):
        if len(entries) not in (0, len(boards)):
            raise ValueError(f"{name} needs one entry for each of the {len(boards)} boards")
    detail = appearance_of(boards[0]).detail if is_a_position(boards[0]) else 1
    crowd = len(boards) * min(1.5, detail)
    cell = 56 if crowd <= 3 else 42 if crowd <= 5 else 26
    room, scenes = 700 if len(boards) == 1 else 380 if len(boards) in (2, 4) else 245, []
    for i, board in enumerate(boards):
        words = {square: Opinion(str(w)) for square, w in labels[i].items()} if labels else {}
        scene = _board(board, lit[i] if lit else (), words, numbered, cell, room)
        scenes.append(captioned(scene, str(captions[i]) if captions else ""))
    return picture(side_by_side(scenes, gap=28 if cell > 26 else 14))


def show_scores(rate: Callable[[Any], Mapping[Any, Any]], *states: State[Any]) -> Picture:
    """Each position, with `rate(state)`, a dictionary of moves and scores, written on it."""
    scenes = []
    for state in states:
        appearance = appearance_of(state)
        scene = appearance.position(state, None, opinions_from(rate(state)))
        width = min(168 * appearance.detail, 300 if len(states) < 3 else 230)
        scenes.append(captioned(scene.scaled(width / scene.width), f"{side_name(state)} to move"))
    return picture(side_by_side(scenes, gap=28))


def as_game(game: Game | Sequence[Any], start: State[Any] | None) -> Game:
    if isinstance(game, Game):
        return game
    unjudged = Game(TicTacToe() if start is None else start, tuple(game), None)
    return Game(unjudged.start, unjudged.moves, unjudged.states[-1].winner())


def film_strip(game: Game) -> Scene:
    """The position after each move of a game or, if it is long, after each of the last few."""
    states, appearance = game.states, appearance_of(game.start)

    def caption(before: State[Any], move: Any) -> str:
        return (
            f"{side_name(before)} moves"
            if appearance.builder
            else f"{side_name(before)}: {appearance.describe(move)}"
        )

    width, skipped = 80 * appearance.detail - 2, max(0, len(game.moves) - appearance.frames)
    played = list(zip(states, game.moves, states[1:], strict=False))[skipped:]
    frames = [
        captioned(thumbnail(after, width, move), caption(before, move), 12)
        for before, move, after in played
    ]
    named = game_of(game.start)
    if not (frames and named and named.is_built_in and states[skipped] == named.start()):
        opening = "later" if skipped else "start"
        frames.insert(0, captioned(thumbnail(states[skipped], width), opening, 12))
    strip = side_by_side(frames, gap=12, most_width=840)
    simple = all(isinstance(move, int) for move in game.moves)
    moves = ", ".join(map(str, game.moves)) if simple else f"of {len(game.moves)} moves"
    ending = thumbnail(states[-1], width).description or states[-1]
    return Scene(strip.width, strip.height, strip.shapes, f"the game {moves}, ending {ending}")


def show_game(game: Game | Sequence[Any], start: State[Any] | None = None) -> Picture:
    """A `Game`, or a list of moves made from `start`, as a row of boards."""
    return picture(film_strip(as_game(game, start)))


def show_tree(
    start: Any,
    depth: int = 9,
    value: Callable[[Any], float] | None = None,
    skipped: Sequence[int] = (),
) -> Picture:
    """The game tree below a position, `depth` moves deep, with `value(state)` under each board.

    Given nested lists of scores instead, it draws those, fading the leaves numbered in `skipped`.
    """
    if isinstance(start, list):
        return picture(score_tree(start, skipped))
    drawn = 0
    levels: dict[int, list[State[Any]]] = {}

    def node(state: State[Any], move: Any, level: int) -> Node:
        nonlocal drawn
        drawn += 1
        if drawn > MOST_NODES:
            raise ValueError(
                f"over {MOST_NODES} positions are too many to draw: give a smaller depth"
            )
        levels.setdefault(level, []).append(state)
        below = [node(state.play(m), m, level + 1) for m in state.moves() if level < depth]
        worth = value(state) if value else 0
        badge = (f"{worth:+g}".replace("-", "−") if worth else "0") if value else ""
        return Node(thumbnail(state, 66, move), below, badge, tone_of(worth))

    root = node(start, None, 0)
    names = [level_name(levels[level]) for level in sorted(levels)]
    return picture(draw_tree(root, names, description=f"{drawn} positions from {start}"))
