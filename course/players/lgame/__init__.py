"""The L game's players."""

from collections.abc import Mapping

from course.games import LGame, Player
from course.players.common import random
from course.players.lgame.learnt import RECIPE, TEACHERS, matchbox
from course.players.lgame.solved import LONGEST, perfect, scores, solution
from course.players.matchboxes.trained import bead_shares
from course.players.opinions import Judge, Opinion, Opinions

__all__ = ["OPINIONS", "PLAYERS", "RECIPE", "TEACHERS", "matchbox", "perfect", "random", "solution"]

PLAYERS: dict[str, Player] = {"random": random, "matchbox": matchbox, "perfect": perfect}


def _exact(state: LGame) -> Opinions:
    def opinion(score: int) -> Opinion:
        moves = (LONGEST - abs(score)) // 2 + 1
        return Opinion(f"{'win' if score > 0 else 'lose'} in {moves}" if score else "draw", score)

    return {move: opinion(score) for move, score in scores(state).items()}


OPINIONS: Mapping[str, Judge] = {
    "random": lambda state: dict.fromkeys(state.moves(), Opinion("any")),
    "matchbox": lambda state: bead_shares(RECIPE.shipped, state),
    "perfect": _exact,
}
