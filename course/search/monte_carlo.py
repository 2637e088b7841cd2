"""Monte Carlo tree search by UCT (Kocsis and Szepesvári, 2006). It serves any game."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from math import inf, log, sqrt
from random import Random
from typing import Any

from course.games import State, chances, players_in, returns, view
from course.games.state import has_secrets, random_move, require_a_position
from course.search.budget import Budget, OutOfBudget

MAX_PLIES = 1000

Evaluate = Callable[[Any, Random], Sequence[float]]
"""From an unfinished position to a guess at its `returns`, with a number for each player."""


@dataclass(eq=False)
class Node:
    """A position in the tree. `wins` belong to whoever moved into it, a draw counting half.

    In a game with scores, they are the sum of that player's returns.
    """

    state: State[Any]
    visits: int = 0
    wins: float = 0
    children: dict[Any, "Node"] = field(default_factory=dict, repr=False)

    def move_visits(self) -> dict[Any, int]:
        """How many playouts began with each move."""
        return {move: child.visits for move, child in self.children.items()}


def _played_out(state: State[Any], rng: Random, max_plies: int) -> State[Any]:
    has_dice = hasattr(state, "chances")
    for _ in range(max_plies):
        if not (moves := state.moves()):
            break
        state = state.play(random_move(state, rng) if has_dice else rng.choice(moves))
    return state


def playout(state: State[Any], rng: Random, max_plies: int = MAX_PLIES) -> int | None:
    """Who wins if everybody plays at random from here. A game that goes on too long is drawn."""
    return _played_out(state, rng, max_plies).winner()


def playout_returns(state: State[Any], rng: Random) -> Sequence[float]:
    """What each player is paid if everybody plays at random from here."""
    end = _played_out(state, rng, MAX_PLIES)
    if hasattr(end, "returns") and end.moves():
        return [0] * players_in(end)
    return returns(end)


def uct(
    state: State[Any],
    rng: Random,
    *,
    nodes: int = 1000,
    seconds: float = inf,
    exploration: float = 1.0,
    evaluate: Evaluate = playout_returns,
) -> Node:
    """Grow a tree from `state`, adding a node `nodes` times, and return its root.

    Each new leaf is valued by `evaluate(leaf, rng)`. In a game with secrets, `state` is taken as
    known to all, and after that each player chooses by their own view.
    """
    require_a_position(state, "uct")
    if not hasattr(rng, "choice"):
        raise TypeError(f"uct takes a position and then a Random(seed), not {rng!r:.60}")
    tree, budget = _Tree(state, rng, exploration), Budget(nodes, seconds)
    try:
        while tree.root.visits < nodes:
            path, leaf = tree.descend()
            values = evaluate(leaf, rng) if leaf.moves() else returns(leaf)
            if not hasattr(values, "__len__") or len(values) < players_in(leaf):
                raise TypeError(f"evaluate must give a number for each player, not {values!r:.60}")
            tree.back_up(path, values)
            budget.spend()
    except OutOfBudget:
        pass
    return tree.root


Path = list[tuple[int, Node]]  # each node, with the player who moved into it


class _Tree:
    def __init__(self, state: State[Any], rng: Random, exploration: float) -> None:
        self.root, self._rng, self._exploration = Node(state), rng, exploration
        self._has_dice, self._has_scores = hasattr(state, "chances"), hasattr(state, "returns")
        self._least, self._most = (inf, -inf) if self._has_scores else (0.0, 1.0)
        self._by_view: dict[Hashable, Node] | None = {} if has_secrets(state) else None

    def descend(self) -> tuple[Path, State[Any]]:
        """The path to a new node, or to the end of the game, and the position there."""
        node, state, path = self.root, self.root.state, Path()
        while (moves := state.moves()) and len(path) < MAX_PLIES:
            if self._has_dice and chances(state):
                move = random_move(state, self._rng)
            else:
                if self._by_view is not None:  # positions that look alike share their statistics
                    node = self._shared(state, path)
                move = self._choose(node, moves)
            if is_new := move not in node.children:
                node.children[move] = Node(state.play(move))
            node = node.children[move]
            path.append((state.player, node))
            state = node.state if self._by_view is None else state.play(move)
            if is_new:
                break
        return path, state

    def _shared(self, state: State[Any], path: Path) -> Node:
        assert self._by_view is not None
        node = self._by_view.setdefault(
            view(state, state.player), Node(state) if path else self.root
        )
        if node is not self.root:
            path.append((state.player, node))
        return node

    def _choose(self, node: Node, moves: Sequence[Any]) -> Any:
        """An untried move, or else the one with the highest upper bound."""
        if len(node.children) < len(moves):
            return self._rng.choice([move for move in moves if move not in node.children])
        spread = (self._most - self._least) or 1
        exploration_bonus = self._exploration * spread * sqrt(log(max(node.visits, 1)))
        best, highest = None, -inf
        for move, child in node.children.items():
            bound = child.wins / child.visits + exploration_bonus / sqrt(child.visits)
            if bound > highest:
                best, highest = move, bound
        return best

    def back_up(self, path: Path, values: Sequence[float]) -> None:
        if self._has_scores:
            self._least, self._most = min(self._least, *values), max(self._most, *values)
        else:
            values = [(value + 1) / 2 for value in values]
        self.root.visits += 1
        for mover, node in path:
            node.visits += 1
            # A game need not say how many players it has, and then the rest count as losers.
            node.wins += values[mover] if mover < len(values) else min(values)
