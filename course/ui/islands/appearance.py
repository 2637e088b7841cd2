"""What the shared boards and figures know of Islands."""

from collections.abc import Collection
from typing import Any

from course.games import Islands
from course.players.opinions import Opinions
from course.ui.boards.appearance import Appearance
from course.ui.boards.play import Request
from course.ui.islands import drawing
from course.ui.islands.board import IslandsBoard
from course.ui.islands.campaign import Campaign
from course.ui.scene import Scene


def _board(request: Request) -> IslandsBoard:
    if request.thoughts:
        raise ValueError("the Islands board has no thoughts to show")
    start = request.start or Islands.generate(seed=request.seed or 0)
    seats, computers = request.seating(start)
    return IslandsBoard(Campaign(start, seats), computers, request.seed or 0)


def _evidence(state: Islands, lit: Collection[Any], marks: Opinions) -> Scene:
    scene = drawing.figure(state, lit, {})
    return scene.scaled(min(1.1, 360 / scene.width))


APPEARANCE = Appearance(
    sides="ABCDEFGH",
    position=drawing.position,
    playable=drawing.playable,
    describe=drawing.describe,
    figure=lambda state, lit, labels, numbered: drawing.figure(state, lit, labels),
    cell=34,
    evidence=_evidence,
    width=760,
    detail=3.2,
    frames=2,
    board=_board,
)
