"""Watch mode: a shooter's game, a shot at a time, beside what it might be thinking."""

from random import Random

import course.players
from course.arena.battleship import volleys
from course.arena.matches import name_of
from course.games.battleship import CLASSIC, Cell, Fleet, Rules, Shooter, View, check_fleet
from course.games.battleship.fleets import random_fleet
from course.players.battleship import chances, cover, heat, mode_of, possible_squares
from course.players.battleship.machine import HUNT, pattern, situation
from course.sandbox import Overrun, run_limited
from course.sandbox.calls import silenced
from course.sandbox.faults import Fault, fault_from
from course.ui.battleship.figures import heat_of, machine
from course.ui.battleship.sea import announce, sea, with_roster
from course.ui.scene import Scene, captioned, side_by_side
from course.ui.widgets.controls import Button, Choice, Control, Pane, Screen, Switch
from course.ui.widgets.stepper import Stepper
from course.ui.widgets.thinking import describe

SECONDS = 10.0
BESIDE = ("state diagram", "coverage pattern", "heat map", "chances")
_USUAL = {"coverage": "coverage pattern", "density": "heat map", "posterior": "chances"}


class Watch(Stepper):
    def __init__(
        self, shooter: Shooter, rules: Rules, fleet: Fleet | None, beside: str, seed: int
    ) -> None:
        self._shooter, self._rules, self._rng = shooter, rules, Random(seed)
        self.beside, self._ships_shown = beside, True
        fleet = random_fleet(rules, self._rng) if fleet is None else check_fleet(rules, fleet)
        self._record(fleet, seed)
        super().__init__(len(self.views) - 1)

    def __repr__(self) -> str:
        return f"<{self._problem or f'Watching {name_of(self._shooter)} take {self.last} shots'}>"

    def _record(self, fleet: Fleet, seed: int) -> None:
        self._fleet, self._problem = fleet, ""
        self.views: list[View] = []
        game = volleys(self._shooter, self._rules, fleet, seed)
        try:
            with silenced():
                run_limited(lambda: [self.views.append(view) for view in game], SECONDS)  # type: ignore[func-returns-value]
        except Overrun as overrun:
            self._problem = describe(name_of(self._shooter), Fault("timeout", str(overrun)))
        except Exception as error:
            self._problem = describe(name_of(self._shooter), fault_from(error))

    def _new_fleet(self) -> None:
        self._record(random_fleet(self._rules, self._rng), self._rng.randrange(2**32))
        self.restart(len(self.views) - 1)

    def _thinking(self, view: View) -> Pane:
        if self.beside == "state diagram":
            # When ships touch, the repair can put the machine in another mode than the arrows do.
            mode = situation(view)[0] if view.afloat and view.rules.touching else mode_of(view)
            return Pane(
                machine(mode, view.rules.touching), title=f"The mode for the next shot: {mode}"
            )
        if not view.afloat:
            return Pane(sea(view), 340, "Nothing is left to find")
        if self.beside == "coverage pattern":
            squares = possible_squares(view)
            modulus, bump = pattern(view, squares)
            lit: list[Cell] = [cell for cell in squares if cover(modulus, bump, *cell)]
            title = f"Modulus {modulus}, bump {bump}"
            if not view.shots:
                lit, title = [], "The first shot will fix the bump"
            elif situation(view)[0] != HUNT:
                title += " (set aside until the ship sinks)"
            return Pane(sea(view, washes=dict.fromkeys(lit, "accent")), 340, title)
        if self.beside == "heat map":
            title = "Where placements overlap most"
            return Pane(sea(view, heat=heat_of(heat(view), view.rules)), 340, title)
        squares_, exact = chances(view)
        values = heat_of(squares_, view.rules)
        labels = {cell: f"{100 * chance:.0f}" for cell, chance in values.items() if chance}
        title = f"The chance of a hit, in per cent ({'exact' if exact else 'estimated'})"
        return Pane(sea(view, heat=values, labels=labels), 340, title)

    def _panes(self, view: View) -> list[Pane]:
        scene = sea(view, self._fleet if self._ships_shown else None, fresh=True)
        board = Pane(with_roster(scene, view.rules, view.afloat), 340, name_of(self._shooter))
        return [board, self._thinking(view)]

    def screen(self) -> Screen:
        view = self.views[self.step]
        status = f"It fires at {announce(*view.shots[-1])}" if view.shots else "Ready to fire."
        if not view.afloat:
            status += f" That is the whole fleet, in {self.step} shots."
        settings: list[Control] = [
            Choice("beside", "Show", BESIDE, self.beside, lambda b: setattr(self, "beside", b)),
            Switch(
                "ships", "Ships", self._ships_shown, lambda on: setattr(self, "_ships_shown", on)
            ),
            Button("fleet", "New fleet", self._new_fleet),
            self.speed.control(),
        ]
        return Screen(
            status,
            self._panes(view),
            [self.transport("shot"), settings],
            problem=self._problem,
            wide=True,
            tick=self.tick(0.45),
            data={"step": self.step, "last": self.last},
        )

    def still(self) -> Scene:
        panes = self._panes(self.views[self.last // 2])
        scenes = [pane.scene.scaled(280 / pane.scene.width) for pane in panes]
        return captioned(side_by_side(scenes, gap=30), "Run this cell to watch, shot by shot.")


def watch(
    shooter: str | Shooter = "linefind",
    rules: Rules = CLASSIC,
    fleet: Fleet | None = None,
    *,
    beside: str | None = None,
    seed: int = 0,
) -> Watch:
    """Step through a game by a built-in shooter or your own.

    `beside` is "state diagram", "coverage pattern", "heat map" or "chances".
    """
    if isinstance(shooter, str):
        shooter = course.players.get("battleship", shooter)
    if not callable(shooter):
        raise TypeError(f"a shooter is a name or a function (view, rng), not {shooter!r:.60}")
    beside = beside or _USUAL.get(name_of(shooter), BESIDE[0])
    if beside not in BESIDE:
        raise ValueError(f"beside is one of {', '.join(map(repr, BESIDE))}, not {beside!r}")
    return Watch(shooter, rules, fleet, beside, seed)
