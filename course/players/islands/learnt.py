"""Matchboxes for Islands: a box for each situation, and a colour for each tactic."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any

from course.games import Player, Resign
from course.games.islands import Islands, Order, Territory
from course.players.islands.defending import castle
from course.players.islands.plans import Plan, attack, commander, fell, knight, thin
from course.players.islands.worths import cutting, ease, joining, plunder, shelter, thrift
from course.players.matchboxes import Bead, Box, Matchboxes, Scheme
from course.players.matchboxes.trained import Recipe

TACTICS: Mapping[str, Plan] = {
    "spread": attack(thrift, shelter),
    "join": attack(thrift, joining),
    "raid": attack(thrift, plunder, cutting),
    "fell": fell,
    "fortify": castle(least=4),
    "arm": knight(spare=0),
}
"""When the one that is drawn has no move, the territory does as `greedy` would."""
SCHEME = Scheme(beads=(20,), win=1, draw=0, loss=-1)
_GREEDY = thin, attack(ease), fell


def situation(state: Islands, territory: Territory) -> str:
    """One of twelve. A new box would need new training, so saved learners depend on these."""
    size = len(territory.hexes)
    rival = max((len(state.at(place).hexes) for place in state.border(territory)), default=0)
    return ", ".join(
        [
            "small" if size < 10 else "middling" if size < 30 else "large",
            "wooded" if territory.income < 0.9 * size else "clear",
            "outgrown" if rival > size else "on top",
        ]
    )


class Advisers(Matchboxes):
    """Each training game is on a new map, with the size, players and rounds of `start`.

    In training, a side keeps the bead that it first draws from a box for the whole game. As a
    player it has no memory, so it draws afresh for each move.
    """

    def __init__(self, start: Islands | None = None, scheme: Scheme = SCHEME) -> None:
        super().__init__(start or Islands.generate("small", 2, max_rounds=8), scheme)

    @property
    def game(self) -> str:
        return "islands"

    def box_for(self, state: Any) -> Box:
        """The box for the mover's first territory."""
        return Box(situation(state, state.territories(state.player)[0]), tuple(TACTICS))

    def __call__(self, state: Any, rng: Random) -> Any:
        return _advised(lambda box: self.draw(box, rng))(state, rng)

    def _play(
        self, teacher: Player | None, seat: int, rng: Random, max_plies: int
    ) -> tuple[dict[int, list[Bead]], int | None, int | None]:
        like = self.start
        seed = f"training/{rng.random()}"
        state = Islands.generate((like.width, like.height), like.players, seed, like.max_rounds)
        drawn: dict[int, dict[str, Bead]] = {
            side: {} for side in (range(like.players) if teacher is None else [seat])
        }

        def bead_for(box: Box) -> Bead:
            if box.label not in (own := drawn[state.player]):
                own[box.label] = self.draw(box, rng)
            return own[box.label]

        learner, quitter = _advised(bead_for), None
        try:
            while not state.over:
                mover = learner if teacher is None or state.player == seat else teacher
                state = state.play(mover(state, rng))
        except Resign:
            quitter = state.player
        # A box that only one side opened says who was winning, and nothing about its bead.
        shared = set.intersection(*map(set, drawn.values()))
        beads = {
            side: [own[label] for label in own if label in shared] for side, own in drawn.items()
        }
        return beads, state.winner(), quitter


def _advised(bead_for: Callable[[Box], Bead]) -> Player:
    def plan(state: Islands, territory: Territory, rng: Random) -> Order | None:
        box = Box(situation(state, territory), tuple(TACTICS))
        return TACTICS[box.moves[bead_for(box).colour]](state, territory, rng)

    return commander(plan, *_GREEDY)


RECIPE = Recipe("islands", Advisers, lambda learner, games: learner.train(None, games), 2000)


def matchbox(state: Islands, rng: Random) -> Order:
    """Draws a tactic from matchboxes that were trained by self-play. It learns no more."""
    move: Order = RECIPE.shipped(state, rng)
    return move
