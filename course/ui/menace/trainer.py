"""A board whose opponent is a heap of matchboxes, which learns from every game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import Random
from typing import Any

from course.english import counted
from course.games import State
from course.players.matchboxes import Bead, Matchboxes, Scheme, Training
from course.players.matchboxes.trained import Teacher, bead_shares
from course.players.opinions import Decision, Opinions
from course.ui.boards.board import Board
from course.ui.boards.table import HUMAN
from course.ui.drawing.chart import Series, line_chart
from course.ui.scene import Point
from course.ui.widgets.controls import Button, Choice, Control, Pane, Screen

GAMES, BATCH = 1000, 50
GAME, CURVE, ITSELF = "the game", "the curve", "itself"


class Trainer(Board):
    """`learner` is the live `Matchboxes`, which can be saved at any time."""

    name = "matchboxes"
    views: tuple[str, ...] = (GAME, CURVE)

    def __init__(
        self,
        learner: Matchboxes,
        teachers: Mapping[str, Teacher],
        schemes: Mapping[str, Scheme],
        seed: int = 0,
    ) -> None:
        self.learner, self._teachers, self._seed = learner, teachers, seed
        self._schemes = dict(schemes) | (
            {} if learner.scheme in schemes.values() else {"yours": learner.scheme}
        )
        self.teacher, self.looking_at, self._to_train = next(iter(teachers)), GAME, 0
        self._lost: list[Point] = []
        self._won: list[Point] = []
        self._drawn: list[tuple[Any, Bead, list[int]]] = []
        """Each position in which it drew a bead, with the bead and the box as it was then."""
        self._news, self._learnt = "", False
        judge = self.name, lambda state: bead_shares(self.learner, state)
        super().__init__(
            learner.start,
            (self.name, HUMAN),
            {self.name: self._decide},
            {self.name: judge},
            seed=seed,
        )

    @property
    def side(self) -> int:
        """The side that the matchboxes are playing."""
        return self.table.seats.index(self.name)

    def train(self, games: int) -> Training:
        """Play the chosen teacher, and add the results to the curve."""
        with self.changing():
            teacher = self._teachers.get(self.teacher)
            done = self.learner.train(teacher, games, side=self.side, seed=self._seed)
            if done.results:
                for points, result in (self._won, 1), (self._lost, -1):
                    share = 100 * done.results.count(result) / len(done.results)
                    points.append((self.learner.games, share))
            self._trained()
            self._to_train = 0 if done.died else max(0, self._to_train - games)
            self._news = f"In its latest {done}."
            return done

    def on_tick(self) -> None:
        if self._to_train:
            self.train(BATCH)

    def _trained(self) -> None:
        """The beads have changed."""

    def _decide(self, state: State[Any], rng: Random) -> Decision:
        if len(moves := state.moves()) == 1:
            return Decision(moves[0], "forced", "It had no choice.")
        box = self.learner.box_for(state)
        bead = self.learner.draw(box, rng, len(self._drawn))
        return Decision(box.moves[bead.colour], "bead", self._account(state, bead))

    def _account(self, state: Any, bead: Bead) -> str:
        beads = [*self.learner.beads(state, bead.moves_made).values()]
        return (
            f"It drew a colour that had {beads[bead.colour]:,} of the box's {sum(beads):,} beads."
        )

    def _moved(self) -> None:
        table = self.table
        if len(table.states) > 1 and not table.resigned:
            before = table.states[-2]
            if before.player == self.side and len(before.moves()) > 1:
                box, made = self.learner.box_for(before), len(self._drawn)
                beads = [*self.learner.beads(before, made).values()]
                self._drawn.append(
                    (before, Bead(box, box.moves.index(table.moves[-1]), made), beads)
                )
        if table.over and (self._drawn or len(table.states) > 1):
            result = 0 if table.winner is None else 1 if table.winner == self.side else -1
            self.learner.learn([bead for _, bead, _ in self._drawn], result)
            self.learner.games += 1
            self._learnt = True
            self._trained()
            self._news = self._lesson()

    def _lesson(self) -> str:
        change = 0
        for state, bead, before in {
            (b.box.label, b.colour): (s, b, c) for s, b, c in reversed(self._drawn)
        }.values():
            change += (
                self.learner.beads(state, bead.moves_made)[bead.box.moves[bead.colour]]
                - before[bead.colour]
            )
        if not change:
            return "Its beads stay as they were."
        return f"{counted(abs(change), 'bead')} {'added' if change > 0 else 'taken out'}."

    def new_game(self, seats: tuple[str, ...] | None = None) -> None:
        with self.changing():
            if seats and seats != self.table.seats:
                self._clear_curve()
            self._drawn, self._news, self._learnt, self._to_train = [], "", False, 0
            self.looking_at = GAME
            super().new_game(seats)

    def undo(self) -> None:
        """What it has learnt cannot be taken back."""

    def _clear_curve(self) -> None:
        self._won, self._lost = [], []

    def _start_again(self, scheme: str) -> None:
        self.learner = Matchboxes(self.learner.start, self._schemes[scheme])
        self._clear_curve()
        self.table.forget()
        self.new_game()

    def _toggle_training(self) -> None:
        if self._to_train:
            self._to_train = 0
            return
        view = CURVE if self.looking_at == GAME else self.looking_at
        self.new_game()
        self._carry_on(paused=True)
        self.looking_at, self._to_train = view, GAMES

    def _look_at(self, view: str) -> None:
        self.looking_at = view
        if view == GAME:
            self._to_train = 0
            self._carry_on()

    def _series(self) -> list[Series]:
        return [
            Series(f"won, of each {BATCH}", "good", self._won),
            Series("lost", "second", self._lost, True),
        ]

    def _board_pane(self, opinions: Opinions, active: bool) -> Pane:
        if self.looking_at == CURVE:
            return Pane(line_chart(self._series(), "games played", "%"))
        return super()._board_pane(opinions, active)

    def _status(self) -> tuple[str, str]:
        if self.learner.dead and self.side == 0:
            return f"{self.name} is dead: its first box is empty.", "bad"
        if self.looking_at == GAME:
            return super()._status()
        return f"{self.name} has played {self.learner.games:,} games.", "ink"

    def _notes(self) -> list[str]:
        if self.looking_at != GAME:
            return [self._news]
        resigned = "The box that it opened was empty." if self.table.resigned else ""
        return [*([] if self.table.over else super()._notes()), resigned, self._news]

    def _controls(self) -> list[list[Control]]:
        scheme = next(name for name, one in self._schemes.items() if one == self.learner.scheme)
        choose: Callable[[str], None] = partial(setattr, self, "teacher")
        return [
            self._builder_controls() if self.looking_at == GAME else [],
            [
                Button("new", "New game", self.new_game, primary=self.table.over),
                Button("swap", "Swap sides", lambda: self.new_game(self.table.seats[::-1])),
                Choice("view", "Show", self.views, self.looking_at, self._look_at),
            ],
            [
                Button(
                    "train",
                    "Stop" if self._to_train else f"Train {GAMES:,} games",
                    self._toggle_training,
                ),
                Choice("teacher", "against", [*self._teachers, ITSELF], self.teacher, choose),
            ],
            [
                Button("reset", "Start again", partial(self._start_again, scheme)),
                Choice("scheme", "Beads", [*self._schemes], scheme, self._start_again),
            ],
        ]

    def screen(self) -> Screen:
        screen = super().screen()
        data = {**screen.data, "games": self.learner.games, "training": bool(self._to_train)}
        return replace(screen, tick=0.08 if self._to_train else None, data=data)
