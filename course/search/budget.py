"""A limit on the work that a search may do."""

from math import inf
from time import perf_counter


class OutOfBudget(Exception):
    """The search was stopped before it had an answer."""


class Budget:
    """So many positions or so many seconds, whichever runs out first.

    A limit in `nodes` alone gives the same result on any computer.
    """

    def __init__(self, nodes: float = inf, seconds: float = inf) -> None:
        if not (nodes > 0 and seconds > 0):
            raise ValueError(f"a budget must be above 0, not {nodes} nodes and {seconds} s")
        self.nodes, self.spent = nodes, 0
        self._deadline = perf_counter() + seconds
        self._whole: Budget | None = None

    def part(self, nodes: float) -> "Budget":
        """A budget of at most `nodes`, whose spending counts against this one too."""
        part = Budget(max(1, min(nodes, self.nodes - self.spent)))
        part._whole = self
        return part

    def spend(self, nodes: int = 1) -> None:
        """Count some work, and raise `OutOfBudget` if it is more than was left."""
        self.spent += nodes
        if self._whole:
            self._whole.spend(nodes)
        if self.spent > self.nodes or perf_counter() > self._deadline:
            raise OutOfBudget(f"the budget ran out after {self.spent:,} positions")
