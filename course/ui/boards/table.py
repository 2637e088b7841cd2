"""The seats and a run of games between them: a board's bookkeeping, with no drawing."""

from collections import Counter
from typing import Any

from course.games import State, chances
from course.games.state import play_if_legal

HUMAN, CHANCE = "human", "Chance"


class Table:
    """`seats` holds the name of whoever plays each side."""

    def __init__(self, start: State[Any], seats: tuple[str, ...]) -> None:
        self.seats = seats
        self.states = [start]
        self.moves: list[Any] = []
        self.resigned = False
        self._results: list[tuple[tuple[str, ...], int | None]] = []

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    @property
    def over(self) -> bool:
        return self.resigned or not self.state.moves()

    @property
    def winner(self) -> int | None:
        if self.resigned:
            return 1 - self.state.player if len(self.seats) == 2 else None
        return self.state.winner()

    @property
    def mover(self) -> str:
        return self.mover_in(self.state)

    def mover_in(self, state: State[Any]) -> str:
        return CHANCE if chances(state) else self.seats[state.player]

    @property
    def undo_length(self) -> int:
        """How many moves `undo` takes back: through a person's last move, or one if watching."""
        if HUMAN not in self.seats:
            return min(1, len(self.moves))
        movers = list(map(self.mover_in, reversed(self.states[:-1])))
        return movers.index(HUMAN) + 1 if HUMAN in movers else 0

    def play(self, move: Any) -> None:
        self.states.append(play_if_legal(self.state, move, self.state.moves()))
        self.moves.append(move)

    def undo(self) -> None:
        for _ in range(self.undo_length):
            self.states.pop()
            self.moves.pop()
            self.resigned = False

    def new_game(self, seats: tuple[str, ...]) -> None:
        self._results += self._current_result()
        self.seats, self.states, self.moves, self.resigned = seats, self.states[:1], [], False

    def forget(self) -> None:
        """Clear the tally, and the game."""
        self.new_game(self.seats)
        self._results.clear()

    def tally(self) -> tuple[int, ...]:
        """Wins for each seat's occupant, then draws, over their games together in any seats."""
        counts: Counter[int | None] = Counter()
        count = len(self.seats)
        for seats, winner in self._results + self._current_result():
            turns = (n for n in range(count) if seats[n:] + seats[:n] == self.seats)
            if (turn := next(turns, None)) is not None:
                counts[None if winner is None else (winner - turn) % count] += 1
        return (*(counts[seat] for seat in range(count)), counts[None])

    def _current_result(self) -> list[tuple[tuple[str, ...], int | None]]:
        return [(self.seats, self.winner)] if self.over and (self.moves or self.resigned) else []
