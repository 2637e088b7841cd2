"""The tree explorer: step through a search as it happened."""

import inspect
from bisect import bisect_right
from collections.abc import Callable, Iterator
from math import inf
from numbers import Real
from typing import Any

from course.games import State, TicTacToe, chances, payoff, players_in
from course.games.state import has_secrets, is_a_position
from course.sandbox.plain import brief
from course.search import expectiminimax, minimax
from course.ui.boards.appearance import appearance_of, level_name, side_name, thumbnail
from course.ui.drawing.trees import Node, centred, draw_tree, tidy
from course.ui.explorer.tracing import MAX_POSITIONS, UNFINISHED, Trace, Visit, record
from course.ui.palette import tone_of
from course.ui.scene import Scene, captioned
from course.ui.widgets.controls import Button, Pane, Screen
from course.ui.widgets.stepper import Stepper

MOST_LEAVES = 16  # a wider tree is shown one branch at a time
THUMBNAIL = 57


def _written(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
        if abs(number) == inf:
            return "∞" if number > 0 else "−∞"
        return f"{number:+.6g}".replace("-", "−") if number else "0"
    return brief(value).replace("`", "'")


def _steps(visit: Visit) -> Iterator[tuple[Visit, bool]]:
    """Each moment of the search: a position, and whether its value is known yet."""
    if visit.children or visit.value is UNFINISHED or visit.parent is None:
        yield visit, False
    for child in visit.children:
        yield from _steps(child)
    if visit.value is not UNFINISHED:
        yield visit, True


def _leaves(visit: Visit) -> int:
    return (sum(map(_leaves, visit.children)) + len(visit.skipped)) or 1


class Explorer(Stepper):
    """A recorded search. `course.ui.explore` makes one."""

    def __init__(self, trace: Trace, name: str) -> None:
        self.load(trace, name)
        super().__init__(self.last)

    def load(self, trace: Trace, name: str) -> None:
        """Start on this search."""
        self.trace, self._name = trace, name
        self._steps = list(_steps(trace.root))
        self._whole = _leaves(trace.root) <= MOST_LEAVES
        self._arrives: dict[Visit, int] = {}
        self._returns: dict[Visit, int] = {}
        for step, (visit, valued) in enumerate(self._steps):
            self._arrives.setdefault(visit, step)
            if valued:
                self._returns[visit] = step
        self._events = {
            "visited": sorted(self._arrives.values()),
            "cache hits": [step for v, step in self._returns.items() if v.kind == "recalled"],
            "cut-offs": [step for v, step in self._returns.items() if v.skipped],
        }
        self.restart(len(self._steps) - 1)

    def counts(self, step: int | None = None) -> dict[str, int]:
        """Positions visited, cache hits and cut-offs, up to `step` or in the whole search."""
        step = self.last if step is None else step
        return {name: bisect_right(steps, step) for name, steps in self._events.items()}

    def __repr__(self) -> str:
        root = self.trace.root
        counts = ", ".join(f"{number} {name}" for name, number in self.counts().items())
        value = "unfinished" if root.value is UNFINISHED else f"returns {brief(root.value)}"
        return f"<Explorer of {self._name} from {root.state}: {counts}; {value}>"

    def screen(self) -> Screen:
        visit, valued = self._steps[self.step]
        branch = (visit.parent or visit) if valued else visit
        end = self._returns.get(branch, self.last)
        finish = Button("finish", "Finish this branch", lambda: self.go(end), self.step < end)
        counts, tree = self.counts(self.step), self._tree(self.step)
        broad = self._whole and tree.width > 1.8 * tree.height
        return Screen(
            self._commentary(visit, valued),
            [Pane(tree, pick=self.go)],
            [self.transport("step", finish)],
            self._notes(),
            self._problem(),
            [(name, f"{count:,}") for name, count in counts.items() if self._events[name]],
            wide=True,
            tick=self.tick(1.0),
            data={"step": self.step, "last": self.last, "position": visit.state, "broad": broad},
        )

    def still(self) -> Scene:
        return captioned(self._tree(self.last), "Run this cell to step through the search.")

    def _notes(self) -> list[str]:
        notes = []
        if self.trace.cut_short:
            notes.append(
                f"This is the start of the search: recording stops at {MAX_POSITIONS:,} calls."
            )
        if self.trace.root.kind == "estimated":
            notes.append(
                f"`{self._name}` answered without playing any move. If it keeps a cache, the "
                "answer was already there: empty the cache to watch it search."
            )
        return notes

    def _problem(self) -> str:
        if fault := self.trace.fault:
            where = f" at the line `{fault.line}`" if fault.line else ""
            return f"The search ended with `{fault}`{where}. The last step shows where."
        return ""

    def _commentary(self, visit: Visit, valued: bool) -> str:
        state, value = visit.state, _written(visit.value)
        mover, tried = side_name(state), ""
        if visit.parent and (odds := chances(visit.parent.state)):
            tried = f"Chance gives {visit.move}, with probability {float(odds[visit.move]):.3g}. "
        elif visit.parent:
            move = appearance_of(state).describe(visit.move)
            tried = f"{side_name(visit.parent.state)} tries {move}. "
        if not valued:
            options = len(state.moves())
            choice = f"{mover} has {options} {'move' if options == 1 else 'moves'} to consider"
            if chances(state):
                choice = f"Chance moves next, in one of {options} ways"
            if visit.window:
                choice += ", with alpha {} and beta {}".format(*map(_written, visit.window))
            return f"{tried}{choice}."
        if visit.kind == "finished" and hasattr(state, "returns"):
            paid = _written(payoff(state))
            return f"{tried}The game is over and pays {mover} {paid}. The search returns {value}."
        if visit.kind == "finished":
            winner = state.winner()
            result = (
                "is drawn"
                if winner is None
                else f"is {'won' if winner == state.player else 'lost'} for {mover}"
            )
            return f"{tried}The game {result}, and the search returns {value}."
        if visit.kind == "recalled":
            return f"{tried}Cache hit: this position has been scored before. It returns {value}."
        if visit.kind == "glanced":
            return f"{tried}The search looks at this position, but is not called on it."
        if visit.kind == "estimated":
            return f"{tried}The search returns {value} without looking any deeper."
        below = ", ".join(
            _written(child.value) for child in visit.children if child.kind != "glanced"
        )
        said = f"The positions below returned {below}. " if below else ""
        if skipped := len(visit.skipped):
            said += f"Cut-off: {skipped} more move{'s are' if skipped > 1 else ' is'} never tried. "
        if chances(state):
            side = appearance_of(state).sides[state.player]
            return f"{said}Chance moves in this position, which returns {value} for {side}."
        return f"{said}This position, with {mover} to move, returns {value}."

    def _tree(self, step: int) -> Scene:
        current = self._steps[step][0]
        path = [current]
        while parent := path[-1].parent:
            path.append(parent)
        levels: dict[int, list[State[Any]]] = {}

        def node(visit: Visit, depth: int) -> Node:
            state = visit.state
            levels.setdefault(depth, []).append(state)
            reached, valued = self._arrives[visit] <= step, self._returns.get(visit, inf) <= step
            children = []
            if self._whole or visit in path:
                children = [node(child, depth + 1) for child in visit.children]
                children += [unsearched(state, move, valued) for move in visit.skipped]
            badge, tone = "", "muted"
            if valued and visit.kind != "glanced":
                badge = _written(visit.value)[:12]
                tone = tone_of(visit.value) if isinstance(visit.value, int | float) else "ink"
                if visit.kind == "recalled":
                    badge, tone = f"{badge} hit", "gold"
            recalled = valued and visit.kind == "recalled"
            return Node(
                thumbnail(state, THUMBNAIL, visit.move),
                children,
                badge,
                tone,
                edge="accent" if visit in path else "rule",
                ring="accent" if visit is current else "gold" if recalled else "",
                opacity=1 if reached else 0.22,
                key=self._arrives[visit],
                label=f"Go to {state}" + (f", which returned {badge}" if badge else ""),
            )

        def unsearched(state: State[Any], move: Any, known: bool) -> Node:
            picture = thumbnail(state.play(move), THUMBNAIL, move)
            edge, badge = ("cut", "skipped") if known else ("rule", "")
            return Node(picture, badge=badge, tone="bad", edge=edge, opacity=0.22)

        root = node(self.trace.root, 0)
        names = [level_name(levels[depth]) for depth in sorted(levels)]
        return draw_tree(root, names, tidy if self._whole else centred, "the tree of the search")


def explore(
    function: Callable[..., Any] | State[Any] = minimax, start: Any = None, *arguments: Any
) -> Explorer:
    """Step through `function(start, *arguments)`, which can be any recursive search.

    A cache made by `functools.cache` is emptied first, so that there is something to watch.

    >>> explore(my_minimax, TicTacToe.parse("XOX/.O./..X"))
    >>> explore(my_alphabeta, TicTacToe(), -1, 1)
    """
    if is_a_position(function):
        if start is None and has_secrets(function):
            raise ValueError("this game has secrets, so give a search too: explore(mine, position)")
        needs_averages = hasattr(function, "chances") or players_in(function) != 2  # type: ignore[arg-type]
        suited = expectiminimax if needs_averages else minimax
        function, start = (suited if start is None else start), function
    start = TicTacToe() if start is None else start
    if not callable(function) or not is_a_position(start):
        raise TypeError("explore takes a function and a position: explore(minimax, TicTacToe())")
    name = getattr(function, "__name__", "the search")
    try:
        inspect.signature(function).bind(start, *arguments)
    except TypeError as error:
        raise TypeError(f"{name}: {error}. Give its other arguments after the position") from None
    if hasattr(function, "cache_clear"):
        function.cache_clear()
    return Explorer(record(function, start, *arguments), name)
