"""Panels that step through something that has already happened."""

from collections.abc import Sequence
from typing import Any

from course.arena import Game
from course.games import State, is_over
from course.ui.boards.appearance import appearance_of, move_in_words, side_name
from course.ui.drawing.figures import as_game, film_strip
from course.ui.scene import Scene
from course.ui.widgets.controls import Button, Control, Pane, Screen, Slider, Speed
from course.ui.widgets.panel import Panel


class Stepper(Panel):
    """Steps 0 to `last`, with the controls to move among them."""

    def __init__(self, last: int) -> None:
        self.step, self.last = 0, last
        self._running, self.speed = False, Speed()
        super().__init__()

    def go(self, step: int) -> None:
        """Show one step, and stay there."""
        with self.changing():
            self.step, self._running = max(0, min(step, self.last)), False

    def restart(self, last: int) -> None:
        """Go back to the start, of something new."""
        self.step, self.last, self._running = 0, last, False

    def on_tick(self) -> None:
        if self._running:
            self.step += 1
            self._running = self.step < self.last

    def tick(self, seconds: float) -> float | None:
        return self.speed.pause(seconds) if self._running else None

    def transport(self, unit: str, *extra: Control) -> list[Control]:
        step, ahead = self.step, self.step < self.last
        where = f"{unit} {step:,} of {self.last:,}"
        return [
            Button("back", "Back", lambda: self.go(self.step - 1), step > 0),
            Button("step", "Step", lambda: self.go(self.step + 1), ahead, primary=True),
            *extra,
            Button("run", "Pause" if self._running else "Play", self._toggle, self.last > 0),
            Button("end", "End", lambda: self.go(self.last), ahead),
            Slider("slider", where, range(self.last + 1), step, self.go),
        ]

    def _toggle(self) -> None:
        self._running = not self._running
        if self.step == self.last:
            self.step = 0


class Replay(Stepper):
    """One game, a move at a time."""

    def __init__(self, game: Game, caption: str = "") -> None:
        self.game, self._caption = game, caption
        self._states, self._appearance = game.states, appearance_of(game.start)
        super().__init__(len(game.moves))

    def __repr__(self) -> str:
        return (
            f"<Replay from {self.game.start!s:.100}: {', '.join(map(str, self.game.moves)):.300}>"
        )

    def screen(self) -> Screen:
        appearance, state = self._appearance, self._states[self.step]
        last, status = None, f"{side_name(state)} to move."
        if self.step:
            last = self.game.moves[self.step - 1]
            status = f"{move_in_words(self._states[self.step - 1], last)}."
        if self.step == self.last and self.game.ending == "resigned":
            status += f" {appearance.sides[state.player]} resigns."
        elif is_over(state):
            winner = state.winner()
            status += (
                " It is a draw." if winner is None else f" {appearance.sides[winner]} has won."
            )
        scene = appearance.playable(state, last, {}, False)
        return Screen(
            status,
            [
                Pane(
                    Scene(scene.width, scene.height, scene.shapes, scene.description),
                    0.62 * appearance.width,
                )
            ],
            [self.transport("move")],
            [self._caption] if self._caption else [],
            tick=self.tick(0.9),
            data={"position": f"{state!s:.200}", "step": self.step},
        )

    def still(self) -> Scene:
        return film_strip(self.game)


def replay(
    game: Game | Sequence[Any], start: State[Any] | None = None, caption: str = ""
) -> Replay:
    """Step through a `Game`, or a list of moves made from `start`."""
    return Replay(as_game(game, start), caption)
