"""The board on which any two-player game is played."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random
from typing import Any

from course.games import IllegalMove, Player, State
from course.ui.controls import Button, Choice, Control, Pane, Screen, Speed, Switch
from course.ui.look import Opinions, look_of
from course.ui.palette import SIDES
from course.ui.panel import Panel
from course.ui.scene import Scene, captioned
from course.ui.table import HUMAN, Table
from course.ui.thinking import Thought, describe

BOARD_WIDTH = 340
REPLY_PACE, WATCHING_PACE = 0.35, 0.7  # seconds

Judge = Callable[[Any], Opinions]


class Board(Panel):
    """A game to play or watch. `course.play` makes one.

    `players` are the computers that can take a seat, by name. `judges` says how each rates the
    moves of a position; it maps their name to the judge's own name and its function.
    """

    def __init__(
        self,
        start: State[Any],
        seats: tuple[str, str],
        players: Mapping[str, Player],
        judges: Mapping[str, tuple[str, Judge]],
        *,
        thoughts: bool = False,
        seed: int = 0,
    ) -> None:
        self.table = Table(start, seats)
        self._look = look_of(start)
        self._players, self._judges = players, judges
        self._rng = Random(seed)
        self._thoughts = thoughts
        self._opinions: dict[tuple[str, State[Any]], Opinions] = {}
        self._thought: Thought | None = None
        self._paused = self._stepping = False
        self.speed = Speed()
        self._problem = self._refusal = ""
        super().__init__()

    @property
    def state(self) -> Any:
        """The position on the board."""
        return self.table.state

    def move(self, move: Any) -> None:
        """Make a person's move, as a click does. A move that cannot be made is explained."""
        with self.changing():
            try:
                if self.table.over:
                    raise IllegalMove("this game is over")
                if self.table.mover != HUMAN:
                    raise IllegalMove(f"it is {self.table.mover}'s turn")
                self.table.play(move)
            except IllegalMove as error:
                self._refusal = f"{str(error)[0].upper()}{str(error)[1:]}."
            else:
                self._carry_on()

    def undo(self) -> None:
        with self.changing():
            self.table.undo()
            self._carry_on(paused=HUMAN not in self.table.seats)

    def new_game(self, seats: tuple[str, str] | None = None) -> None:
        with self.changing():
            self.table.new_game(seats or self.table.seats)
            self._carry_on()

    def wait(self) -> None:
        """Return once the computers have nothing left to think about. For scripts and tests."""
        with self.changing():
            self.on_ready()
        while True:
            with self._lock:
                thought = self._thought
            if thought is None:
                return
            thought.join()

    def on_ready(self) -> None:
        # Not before now, so that the picture saved with the cell shows the starting position.
        if self._thought is None and not self._problem:
            self._think()

    def close(self) -> None:
        if thought := getattr(self, "_thought", None):
            thought.cancel()
        self._thought = None
        super().close()

    def __repr__(self) -> str:
        first, second = map("{} {}".format, self._look.sides, self.table.seats)
        return f"<Board {self.state}: {first}, {second}>"

    def _carry_on(self, *, paused: bool = False, stepping: bool = False) -> None:
        """The position or the seats have changed: drop the old thought and start the next."""
        if self._thought:
            self._thought.cancel()
        self._thought, self._paused, self._stepping = None, paused, stepping
        self._problem = self._refusal = ""
        self._think()

    def _think(self) -> None:
        table = self.table
        for name, state in self._wanted_opinions():
            if (name, state) not in self._opinions:
                judge = partial(self._judges[name][1], state)
                self._start(judge, partial(self._take_opinions, name, state))
                return
        if not table.over and table.mover != HUMAN and (self._stepping or not self._paused):
            # A generator for this move alone, which a cancelled thought cannot go on using.
            rng = Random(f"{self._rng.random()}")
            watching = 0 if self._stepping else self.speed.pause(WATCHING_PACE)
            pace = REPLY_PACE if HUMAN in table.seats else watching
            self._start(
                partial(self._players[table.mover], table.state, rng), self._take_move, pace
            )

    def _start(
        self, work: Callable[[], Any], use: Callable[[Thought], None], pace: float = 0
    ) -> None:
        def done(thought: Thought) -> None:
            with self.changing():
                if thought is self._thought:
                    self._thought = None
                    use(thought)

        self._thought = Thought(work, done, pace)

    def _take_move(self, thought: Thought) -> None:
        who = self.table.mover
        if thought.fault and thought.fault.kind != "Resign":
            self._problem = describe(who, thought.fault)
            return
        try:
            if thought.fault:
                self.table.resigned = True
            else:
                self.table.play(thought.value)
        except IllegalMove as error:
            self._problem = f"`{who}` chose `{thought.value!r:.60}`, but {error}."
        else:
            self._carry_on(paused=self._paused)

    def _take_opinions(self, name: str, state: State[Any], thought: Thought) -> None:
        self._opinions[name, state] = {} if thought.fault else thought.value
        if thought.fault:
            self._refusal = describe(self._judges[name][0], thought.fault)
        self._think()

    def _judge(self, side: int) -> str:
        """Whose opinions to show of a move by `side`: its own player's, or else the other's."""
        seats = self.table.seats
        return seats[side] if seats[side] != HUMAN else seats[1 - side]

    def _last_computer_move(self) -> tuple[State[Any], Any] | None:
        table = self.table
        played = zip(reversed(table.states[:-1]), reversed(table.moves), strict=True)
        return next(((s, move) for s, move in played if table.seats[s.player] != HUMAN), None)

    def _wanted_opinions(self) -> list[tuple[str, State[Any]]]:
        states = [] if self.table.over else [self.state]
        if last := self._last_computer_move():
            states.append(last[0])
        return [(self._judge(state.player), state) for state in states] if self._thoughts else []

    def _show_thoughts(self, shown: bool) -> None:
        self._thoughts = shown
        self.on_ready()

    def _seat(self, side: int, name: str) -> None:
        first, second = self.table.seats
        self.new_game((name, second) if side == 0 else (first, name))

    def _name(self, side: int) -> str:
        seats = self.table.seats
        if seats[0] == seats[1]:
            return self._look.sides[side]
        return "You" if seats[side] == HUMAN else seats[side]

    def _status(self) -> tuple[str, str]:
        table, side = self.table, self.state.player
        last = ""
        if table.moves:
            mover = self._name(table.states[-2].player)
            last = f"{mover} took {self._look.describe(table.moves[-1])}. "
        if table.over:
            if table.winner is None:
                return f"{last}It is a draw.", "ink"
            name = self._name(table.winner)
            last = f"{self._name(side)} resigned. " if table.resigned else last
            return f"{last}{name} {'win' if name == 'You' else 'wins'}!", SIDES[table.winner]
        if self._problem:
            return f"{self._name(side)} could not move.", "bad"
        if self._name(side) == "You":
            return f"{last}Your turn, as {self._look.sides[side]}.", "ink"
        waiting = table.mover == HUMAN or self._paused
        return f"{last}{self._name(side)} {'to move.' if waiting else 'is thinking…'}", "ink"

    def _controls(self) -> list[list[Control]]:
        table, names = self.table, [HUMAN, *self._players]
        seats: list[Control] = [
            Choice(f"seat{i}", side, names, table.seats[i], partial(self._seat, i), SIDES[i])
            for i, side in enumerate(self._look.sides)
        ]
        buttons: list[Control] = [
            Button("new", "New game", self.new_game, primary=table.over),
            Button("undo", "Undo", self.undo, table.undo_length > 0),
            Button("swap", "Swap sides", lambda: self.new_game(table.seats[::-1])),
        ]
        pacing: list[Control] = []
        if HUMAN not in table.seats:
            toggle = partial(self._carry_on, paused=not self._paused)
            label = "Go on" if self._paused else "Pause"
            step = partial(self._carry_on, paused=True, stepping=True)
            pacing.append(Button("pause", label, toggle, not table.over))
            pacing += [Button("step", "Step", step, not table.over), self.speed.control()]
        thoughts = Switch("thoughts", "Show what it thinks", self._thoughts, self._show_thoughts)
        return [seats, buttons, pacing, [thoughts]]

    def _opinions_of(self, state: State[Any]) -> Opinions:
        return self._opinions.get((self._judge(state.player), state), {}) if self._thoughts else {}

    def screen(self) -> Screen:
        table, state = self.table, self.state
        last = table.moves[-1] if table.moves else None
        opinions = {} if table.over else self._opinions_of(state)
        active = not table.over and table.mover == HUMAN
        board = Pane(
            self._look.playable(state, last, opinions, active), BOARD_WIDTH, pick=self.move
        )

        notes = [self._refusal] if self._refusal else []
        if self._thoughts and not table.over:
            judge, side = self._judges[self._judge(state.player)][0], self._look.sides[state.player]
            notes.append(f"The squares show what `{judge}` makes of each move for {side}.")
        aside = None
        if (earlier := self._last_computer_move()) and (seen := self._opinions_of(earlier[0])):
            before, move = earlier
            title = f"Just before {self._name(before.player)} took {self._look.describe(move)}"
            aside = Pane(self._look.position(before, move, seen), 170, title)

        status, tone = self._status()
        first, second, drawn = table.tally()
        turn = "over" if table.over else "human" if active else "computer"
        return Screen(
            status,
            [board],
            self._controls(),
            notes,
            self._problem,
            tally=[(self._name(0), first), ("drawn", drawn), (self._name(1), second)],
            aside=aside,
            tone=tone,
            data={"position": state, "turn": turn, "busy": self._thought is not None},
        )

    def still(self) -> Scene:
        scene = self.shown.panes[0].scene
        first, second = map("{}: {}".format, self._look.sides, self.table.seats)
        caption = f"{first}    {second}\nRun this cell to play."
        return captioned(scene.scaled(210 / scene.width), caption)
