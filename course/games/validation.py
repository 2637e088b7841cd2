"""Testing a new game against the `State` protocol, by playing it at random."""

from collections.abc import Hashable, Mapping, Sequence
from math import isclose
from numbers import Real
from random import Random
from typing import Any

from course.english import counted
from course.games.numbers import is_integer
from course.games.state import chances, has_secrets, players_in, random_move, returns, view

MAX_MOVES = 1000  # in one game, which may well go round in circles


class BrokenGame(ValueError):
    """A game does not keep to the protocol. The message says how, and where."""


class _Fault(Exception):
    pass


def validate_game(start: Any, games: int = 100, seed: int = 0) -> str:
    """Play `games` random games from `start`, and raise `BrokenGame` at the first thing wrong."""
    if games < 1:
        raise ValueError(f"it takes at least one game to find anything, not {games}")
    start = start() if isinstance(start, type) else start
    rng, examiner, finished = Random(seed), _Examiner(), 0
    for _ in range(games):
        state, moves = start, list[Any]()
        try:
            while examiner.examine(state) and len(moves) < MAX_MOVES:
                move = random_move(state, rng)
                state = examiner.played(state, move)
                moves.append(move)
        except Exception as error:
            fault = error if isinstance(error, _Fault) else f"It raised {error!r}."
            route = f"after the moves {moves!r:.300}" if moves else "at the start"
            raise BrokenGame(f"{fault} This was {route}, in {state!r:.300}.") from (
                None if isinstance(error, _Fault) else error
            )
        finished += not state.moves()
    return (
        f"Nothing is wrong in {len(examiner.positions):,} positions. "
        f"{finished} of {games} random games came to an end. {examiner.findings(start)}"
    )


def _require(condition: object, otherwise: str) -> None:
    if not condition:
        raise _Fault(otherwise)


def _can_hash(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _contents(state: Any) -> dict[str, str]:
    """Even what its equality and its `repr` leave out."""
    return {name: repr(value) for name, value in getattr(state, "__dict__", {}).items()}


class _Examiner:
    def __init__(self) -> None:
        self.positions: dict[Any, tuple[Any, ...]] = {}
        self._moves_by_view: dict[Hashable, list[Any]] = {}
        self._viewers: dict[Hashable, int] = {}
        self._movers, self._has_chance = set[int](), False

    def findings(self, start: Any) -> str:
        """So that a misspelt method, which is merely ignored, can be noticed."""
        features = {
            "chance": self._has_chance,
            "scores": hasattr(start, "returns"),
            "secrets": has_secrets(start),
        }
        has = [name if found else f"no {name}" for name, found in features.items()]
        idle = [
            f" Player {n} never moved." for n in range(players_in(start)) if n not in self._movers
        ]
        players = counted(players_in(start), "player")
        return f"It has {players}, {has[0]}, {has[1]} and {has[2]}.{''.join(idle)}"

    def examine(self, state: Any) -> bool:
        """Whether the game goes on."""
        _require(hasattr(state, "player"), "A position needs `player`, for whose turn it is.")
        for name in ("moves", "play", "winner"):
            _require(callable(getattr(state, name, None)), f"A position needs a method `{name}`.")
        for name in ("chances", "returns", "view"):
            _require(callable(getattr(state, name, str)), f"`{name}` must be a method.")
        _require(is_integer(getattr(state, "players", 2)), "`players` must be a number.")
        _require(
            _can_hash(state),
            "The position cannot be hashed. Make its class a @dataclass(frozen=True), and hold "
            "tuples in it, not lists, sets or dictionaries.",
        )
        moves, winner, seats = state.moves(), state.winner(), range(players_in(state))
        _require(
            isinstance(moves, Sequence),
            f"`moves()` must give a tuple, which is empty at the end, and not {moves!r:.60}.",
        )
        _require(all(map(_can_hash, moves)), "A move cannot be hashed. Use a tuple, not a list.")
        _require(len(set(moves)) == len(moves), "`moves()` has the same move twice.")
        numbers = f"a number from 0 to {seats[-1]} (set `players` if there are more)"
        _require(
            is_integer(state.player) and state.player in seats,
            f"`player` is {state.player!r:.60}, and must be {numbers}, even at the end.",
        )
        _require(
            winner is None or (is_integer(winner) and winner in seats),
            f"`winner()` is {winner!r:.60}, and must be None or {numbers}.",
        )
        _require(
            winner is None or not moves,
            "There is a winner, and still some moves. `moves()` must be empty once it is over.",
        )
        facts = (state.player, list(moves), winner)
        _require(
            self.positions.setdefault(state, facts) == facts,
            "Two equal positions differ in their player, their moves or their winner. Equality "
            "must cover the turn, and `moves()` must keep to one order.",
        )
        if moves:
            self._examine_chances(state)
        else:
            self._examine_returns(state)
        if has_secrets(state):
            self._examine_views(state)
        return bool(moves)

    def played(self, state: Any, move: Any) -> Any:
        contents, looks = _contents(state), (repr(state), hash(state))
        after = state.play(move)
        _require(
            (repr(state), hash(state)) == looks and contents.items() <= _contents(state).items(),
            f"`play({move!r})` changed the position in place. It must make a new one.",
        )
        _require(after is not None, f"`play({move!r})` must return the next position.")
        if state.play(move) != after:
            _require(
                any("__eq__" in vars(kind) for kind in type(after).__mro__[:-1]),
                "Positions that are the same do not compare as equal. Make their class a "
                "@dataclass(frozen=True).",
            )
            raise _Fault(
                f"`play({move!r})` gave two different positions. It must not roll dice itself: "
                "make each roll a move, and give their probabilities in `chances()`."
            )
        return after

    def _examine_chances(self, state: Any) -> None:
        if not (odds := chances(state)):
            self._movers.add(state.player)
            return
        self._has_chance = True
        _require(
            isinstance(odds, Mapping) and set(odds) == set(state.moves()),
            f"`chances()` must map each of `moves()` to its probability, and is {odds!r:.200}.",
        )
        _require(
            all(isinstance(p, Real) and not p < 0 for p in odds.values()),
            f"A chance must be a number that is not below 0, unlike one in {odds!r:.200}.",
        )
        total = float(sum(odds.values()))
        _require(isclose(total, 1, abs_tol=1e-6), f"The chances sum to {total:.6g}, and not to 1.")

    def _examine_returns(self, state: Any) -> None:
        paid, winner = returns(state), state.winner()
        _require(
            isinstance(paid, Sequence)
            and len(paid) == players_in(state)
            and all(isinstance(value, Real) for value in paid),
            f"`returns()` must give a number for each player, and not {paid!r:.60}.",
        )
        _require(
            winner is None or paid[winner] == max(paid),
            f"The winner is player {winner}, but `returns()` pays another more: {paid!r:.60}.",
        )

    def _examine_views(self, state: Any) -> None:
        for player in range(players_in(state)):
            seen = view(state, player)
            _require(_can_hash(seen), f"`view({player})` cannot be hashed. Use tuples, not lists.")
            _require(
                self._viewers.setdefault(seen, player) == player,
                f"Two players have the same view, {seen!r:.100}. Put the player's number in it.",
            )
        if (moves := list(state.moves())) and not chances(state):
            _require(
                self._moves_by_view.setdefault(view(state, state.player), moves) == moves,
                "The player to move has had this same view with other moves to choose from. The "
                "view must hold all that they know.",
            )
