"""Two shooters, firing at the same fleet side by side."""

from functools import partial
from random import Random

from course.arena.battleship import volleys
from course.games.battleship import CLASSIC, random_fleet
from course.players.battleship import PLAYERS
from course.ui.battleship.sea import sea, with_roster
from course.ui.palette import SIDES
from course.ui.widgets.controls import Button, Choice, Control, Pane, Screen
from course.ui.widgets.stepper import Stepper


class Race(Stepper):
    def __init__(self, seed: int = 0) -> None:
        self.shooters, self._seed = ["linefind", "density"], seed
        super().__init__(self._record())

    def __repr__(self) -> str:
        return f"<Race: {' against '.join(self.shooters)}>"

    def _record(self) -> int:
        self._fleet = random_fleet(CLASSIC, Random(f"race/{self._seed}"))
        self._games = [
            list(volleys(PLAYERS[name], CLASSIC, self._fleet, f"{self._seed}/{side}"))
            for side, name in enumerate(self.shooters)
        ]
        return max(map(len, self._games)) - 1

    def _seat(self, side: int, name: str) -> None:
        self.shooters[side] = name
        self.restart(self._record())

    def _new_fleet(self) -> None:
        self._seed += 1
        self.restart(self._record())

    def screen(self) -> Screen:
        views = [game[min(self.step, len(game) - 1)] for game in self._games]
        panes, news = [], []
        for name, view in zip(self.shooters, views, strict=True):
            scene = with_roster(sea(view, self._fleet, fresh=True), CLASSIC, view.afloat)
            panes.append(Pane(scene, 340, name))
            sunk = len(CLASSIC.ships) - len(view.afloat)
            news.append(
                f"{name} has sunk {sunk}."
                if view.afloat
                else f"{name} has finished, in {len(view.shots)} shots."
            )
        settings: list[Control] = [
            Choice(f"seat{i}", side, [*PLAYERS], self.shooters[i], partial(self._seat, i), SIDES[i])
            for i, side in enumerate(("Left", "Right"))
        ]
        return Screen(
            " ".join(news)
            if self.step
            else "They have the same fleet to find. Which will be first?",
            panes,
            [
                self.transport("shot"),
                [*settings, Button("fleet", "New fleet", self._new_fleet), self.speed.control()],
            ],
            wide=True,
            tick=self.tick(0.45),
            data={"step": self.step, "last": self.last},
        )
