"""Two seats and a run of games between them: a board's bookkeeping, with no drawing."""

from collections import Counter
from typing import Any

from course.games import State

HUMAN = "human"


class Table:
    """`seats` holds the name of whoever plays each side."""

    def __init__(self, start: State[Any], seats: tuple[str, str]) -> None:
        self.seats = seats
        self.states = [start]
        self.moves: list[Any] = []
        self.resigned = False
        self._results: list[tuple[tuple[str, str], int | None]] = []

    @property
    def state(self) -> State[Any]:
        return self.states[-1]

    @property
    def over(self) -> bool:
        return self.resigned or not self.state.moves()

    @property
    def winner(self) -> int | None:
        return 1 - self.state.player if self.resigned else self.state.winner()

    @property
    def mover(self) -> str:
        return self.seats[self.state.player]

    @property
    def undo_length(self) -> int:
        """How many moves `undo` takes back: through a person's last move, or one if watching."""
        if HUMAN not in self.seats:
            return min(1, len(self.moves))
        movers = [self.seats[state.player] for state in reversed(self.states[:-1])]
        return movers.index(HUMAN) + 1 if HUMAN in movers else 0

    def play(self, move: Any) -> None:
        self.states.append(self.state.play(move))
        self.moves.append(move)

    def undo(self) -> None:
        for _ in range(self.undo_length):
            self.states.pop()
            self.moves.pop()
            self.resigned = False

    def new_game(self, seats: tuple[str, str]) -> None:
        self._results += self._current_result()
        self.seats, self.states, self.moves, self.resigned = seats, self.states[:1], [], False

    def forget(self) -> None:
        """Clear the tally, and the game."""
        self.new_game(self.seats)
        self._results.clear()

    def tally(self) -> tuple[int, int, int]:
        """Wins for each seat's occupant, then draws, over their games together on either side."""
        counts: Counter[int | None] = Counter()
        for seats, winner in self._results + self._current_result():
            if seats == self.seats:
                counts[winner] += 1
            elif seats == self.seats[::-1]:
                counts[None if winner is None else 1 - winner] += 1
        return counts[0], counts[1], counts[None]

    def _current_result(self) -> list[tuple[tuple[str, str], int | None]]:
        return [(self.seats, self.winner)] if self.over and (self.moves or self.resigned) else []
