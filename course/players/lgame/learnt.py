"""The matchbox learner, at the L game."""

from random import Random

from course.games import LGame, LMove
from course.players.lgame.solved import best_moves
from course.players.matchboxes import Matchboxes, Scheme
from course.players.matchboxes.trained import Recipe, teachers

SCHEME = Scheme(beads=(1,), win=200, draw=0, loss=None, memory=1)
"""Only a game's last move is judged. Lesson 12 shows why."""
TEACHERS = teachers(best_moves, mixed=0.25)
RECIPE = Recipe(
    "lgame",
    lambda: Matchboxes(LGame(), SCHEME),
    lambda learner, games: learner.train(TEACHERS["mixed"], games, side=None),
    100_000,
)


def matchbox(state: LGame, rng: Random) -> LMove:
    """Draws a bead from matchboxes that were trained on both sides. It learns no more."""
    move: LMove = RECIPE.shipped(state, rng)
    return move
