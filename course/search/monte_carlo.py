"""Monte Carlo tree search. It goes by `state.player`, so it serves any number of players."""

from dataclasses import dataclass, field
from itertools import pairwise
from math import inf, log, sqrt
from random import Random
from typing import Any

from course.games import State
from course.search.budget import Budget, OutOfBudget

MAX_PLIES = 1000


@dataclass(eq=False)
class Node:
    """A position in the tree. `wins` belong to whoever moved into it, a draw counting half."""

    state: State[Any]
    visits: int = 0
    wins: float = 0
    children: dict[Any, "Node"] = field(default_factory=dict, repr=False)

    def move_visits(self) -> dict[Any, int]:
        """How many playouts began with each move."""
        return {move: child.visits for move, child in self.children.items()}


def playout(state: State[Any], rng: Random, max_plies: int = MAX_PLIES) -> int | None:
    """Who wins if everybody plays at random from here. A game that goes on too long is drawn."""
    for _ in range(max_plies):
        if not (moves := state.moves()):
            break
        state = state.play(rng.choice(moves))
    return state.winner()


def uct(
    state: State[Any],
    rng: Random,
    *,
    nodes: int = 1000,
    seconds: float = inf,
    exploration: float = 1.0,
) -> Node:
    """Grow a tree from `state` by `nodes` playouts, each adding a node, and return its root."""
    root, budget = Node(state), Budget(nodes, seconds)
    try:
        while root.visits < nodes:
            path = _descend(root, rng, exploration)
            winner = playout(path[-1].state, rng)
            root.visits += 1
            for parent, node in pairwise(path):
                node.visits += 1
                node.wins += 0.5 if winner is None else winner == parent.state.player
            budget.spend()
    except OutOfBudget:
        pass
    return root


def _descend(node: Node, rng: Random, exploration: float) -> list[Node]:
    """The path to a new node, or to the end of the game, by the highest upper bound each time."""
    path = [node]
    while moves := node.state.moves():
        if len(node.children) < len(moves):
            move = rng.choice([move for move in moves if move not in node.children])
            node.children[move] = Node(node.state.play(move))
            return [*path, node.children[move]]
        doubt = exploration * sqrt(log(node.visits))
        node = max(node.children.values(), key=lambda c: c.wins / c.visits + doubt / sqrt(c.visits))
        path.append(node)
    return path
