"""Ways of calling an answer that run beside it, and watch what it does."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, ClassVar, Self

from course.arena.exhaustive import Uncountable, each_draw
from course.games import TicTacToe
from course.sandbox import Measured
from course.sandbox.calls import as_a_key

Function = Callable[..., Any]


def every_choice(player: Function, state: TicTacToe) -> list[Any]:
    """The moves that a player makes however its luck falls, or failing that on a few seeds."""
    try:
        return [move for move, _ in each_draw(player, state, most=len(state.text))]
    except Uncountable:
        return [player(state, Random(f"{state}/{seed}")) for seed in range(3)]


class _OverBudget(BaseException):
    pass


class _Counting(TicTacToe):
    """A position that counts the moves played on it and on everything that follows from it."""

    played: ClassVar[int] = 0
    budget: ClassVar[float] = 0

    def play(self, move: int) -> Self:
        _Counting.played += 1
        if _Counting.played > _Counting.budget:
            raise _OverBudget
        return super().play(move)


def counting(function: Function, state: TicTacToe, budget: int, *rest: Any) -> Measured:
    """Call `function(state, *rest)`, stopping it as soon as it has played over `budget` moves."""
    _Counting.played, _Counting.budget = 0, budget
    try:
        value = function(_Counting.parse(str(state), state.k), *rest)
        if hasattr(value, "__next__"):
            value = list(value)
    except _OverBudget:
        value = None
    finally:
        _Counting.budget = float("inf")  # a learner's cache may keep these positions
    return Measured(value, {"played": _Counting.played})


def with_empty_cache(function: Function, state: TicTacToe, budget: int) -> Measured:
    """Ask twice with one cache, which starts empty."""
    cache: dict[Any, Any] = {}
    first = counting(function, state, budget, cache)
    stored = len(cache)
    again = counting(function, state, budget, cache)
    return Measured(first.value, {**first.notes, "stored": stored, "again": again.value})


def with_book(function: Function, state: TicTacToe, entries: Any) -> Any:
    return function(state, dict(entries))


def looking(function: Function, scores: Any) -> Measured:
    """Hide a tree's scores behind names, and note which of them the function looks at."""
    leaves: dict[str, tuple[int, int]] = {}
    seen: set[int] = set()

    def disguise(node: Any) -> Any:
        if isinstance(node, list):
            return [disguise(child) for child in node]
        name = f"leaf {len(leaves)}"
        leaves[name] = (len(leaves), node)
        return name

    def look(name: str) -> int:
        if not isinstance(name, str) or name not in leaves:
            raise ValueError(f"look() takes the name of one leaf, not {name!r}")
        number, score = leaves[name]
        seen.add(number)
        return score

    return Measured(function(disguise(scores), look), {"seen": sorted(seen)})


def questioning(function: Function, secret: int, low: int, high: int, slack: int) -> Measured:
    """Answer null-window questions about `secret`, each bound falling short by up to `slack`."""
    asked = 0

    def search(guess: int) -> int:
        nonlocal asked
        asked += 1
        if asked > 2 * (high - low) + 10:
            raise _OverBudget
        return max(guess, secret - slack) if secret >= guess else min(guess - 1, secret + slack)

    try:
        return Measured(function(search, low, high), {"asked": asked})
    except _OverBudget:
        return Measured(None, {"asked": asked})


class Numbering:
    """Replaces each key by a number, so that keys of any type can be compared from outside."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}

    def __call__(self, function: Function, *case: Any) -> int | None:
        key = as_a_key(function(*case), "that cannot be a dictionary's key.")
        return None if key is None else self._numbers.setdefault(key, len(self._numbers))


def count(notes: Mapping[str, Any], name: str) -> float:
    """A number that a probe noted. It came from the answer's process, so it may be anything."""
    found = notes.get(name)
    return found if isinstance(found, int) else float("inf")
