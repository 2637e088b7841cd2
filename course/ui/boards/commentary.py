"""What a board writes over the position: a player's opinions, or one of the game's overlays."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from course.games import State
from course.players.opinions import Judge, Opinions
from course.ui.boards.table import CHANCE, HUMAN, Table
from course.ui.widgets.controls import Choice, Control, Switch

NOTHING, THOUGHTS = "nothing", "what it thinks"


class Overlay(NamedTuple):
    """`note` explains it, with {side} for the side to move."""

    judge: Judge
    note: str


class Commentary:
    """`judges` maps each player's name to the name and the function of whoever speaks for it."""

    def __init__(
        self,
        table: Table,
        judges: Mapping[str, tuple[str, Judge]],
        overlays: Mapping[str, Overlay],
        showing: str,
    ) -> None:
        self._choices = [NOTHING, THOUGHTS, *overlays] if judges else [NOTHING, *overlays]
        if showing not in self._choices:
            raise ValueError(f"this board cannot show {showing!r}; choose from {self._choices}")
        self._table, self._judges, self._overlays = table, judges, overlays
        self.showing = showing
        self._known: dict[tuple[str, State[Any]], Opinions] = {}

    def _judge(self, state: State[Any]) -> tuple[str, Judge]:
        """A side's own player speaks for it, or else the other's."""
        if self.showing in self._overlays:
            return self.showing, self._overlays[self.showing].judge
        seats, side = self._table.seats, state.player
        return self._judges[next((s for s in (seats[side], *seats) if s != HUMAN), HUMAN)]

    def earlier(self) -> tuple[State[Any], Any] | None:
        """The position in which a computer last moved, and its move, if that is to be shown."""
        table = self._table
        played = zip(reversed(table.states[:-1]), reversed(table.moves), strict=True)
        found = next(
            ((s, move) for s, move in played if table.mover_in(s) not in (HUMAN, CHANCE)), None
        )
        return found if self.showing == THOUGHTS else None

    def wanted(self) -> tuple[str, Judge, State[Any]] | None:
        """The next thing to work out: a judge's name, its function and the position."""
        table = self._table
        # Then the position will not last.
        replying = table.mover == CHANCE or (table.mover != HUMAN and HUMAN in table.seats)
        states = [] if table.over or replying or self.showing == NOTHING else [table.state]
        if not replying and (earlier := self.earlier()):
            states.append(earlier[0])
        for state in states:
            name, judge = self._judge(state)
            if (name, state) not in self._known:
                return name, judge, state
        return None

    def learn(self, name: str, state: State[Any], opinions: Opinions) -> None:
        self._known[name, state] = opinions

    def of(self, state: State[Any]) -> Opinions:
        if self.showing == NOTHING:
            return {}
        return self._known.get((self._judge(state)[0], state), {})

    def note(self, side: str) -> str:
        """What the labels on the board mean."""
        if self.showing == NOTHING or self._table.over:
            return ""
        if self.showing in self._overlays:
            return self._overlays[self.showing].note.format(side=side)
        return (
            f"The board shows what `{self._judge(self._table.state)[0]}` makes of each move for "
            f"{side}."
        )

    def controls(self, changed: Callable[[], object]) -> list[Control]:
        def show(what: str) -> None:
            self.showing = what
            changed()

        def switch(on: bool) -> None:
            show(THOUGHTS if on else NOTHING)

        if self._overlays:
            return [Choice("thoughts", "Show", self._choices, self.showing, show)]
        shown = self.showing == THOUGHTS
        return [Switch("thoughts", "Show what it thinks", shown, switch)] if self._judges else []
