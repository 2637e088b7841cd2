"""Players that follow rules and never look ahead. Lesson 01 builds them."""

from random import Random

from course.games import TicTacToe
from course.games.grid import EMPTY, MARKS
from course.players.common import pick

CENTRE, CORNERS, EDGES = 4, (0, 2, 6, 8), (1, 3, 5, 7)

Advice = tuple[str, list[int]]
"""The name of the rule that applies, and the squares that it allows."""


def winning_squares(state: TicTacToe, mark: str) -> list[int]:
    """The empty squares that would complete a line of `mark`."""
    squares = set()
    for line in state.lines:
        cells = [state.text[square] for square in line]
        if cells.count(mark) == state.k - 1 and EMPTY in cells:
            squares.add(line[cells.index(EMPTY)])
    return sorted(squares)


def rules_advice(state: TicTacToe) -> Advice:
    """Win, else block, else anything."""
    if moves := state.moves():
        if wins := winning_squares(state, state.mark):
            return "win", wins
        if blocks := winning_squares(state, MARKS[1 - state.player]):
            return "block", blocks
    return "any", list(moves)


def book_advice(state: TicTacToe) -> Advice:
    """Win, else block, else follow the opening book, else anything."""
    require_standard_board(state, "book")
    rule, squares = rules_advice(state)
    if rule == "any":
        for wanted in (_second_reply(state), (CENTRE,), CORNERS):
            if free := [square for square in wanted if square in squares]:
                return "book", free
    return rule, squares


def _second_reply(state: TicTacToe) -> tuple[int, ...]:
    """O's second move when it holds the centre: the one place where any corner will not do."""
    crosses = [square for square, cell in enumerate(state.text) if cell == "X"]
    if state.text.count(EMPTY) != 6 or state.text[CENTRE] != "O":
        return ()
    if crosses in ([0, 8], [2, 6]):
        return EDGES
    # The corner in line with both crosses is where X would fork.
    return tuple(c for c in CORNERS if all(c // 3 == x // 3 or c % 3 == x % 3 for x in crosses))


def require_standard_board(state: TicTacToe, player: str) -> None:
    if (state.size, state.k) != (3, 3):
        raise ValueError(f"{player} knows only the 3×3 board with three in a row")


def rules(state: TicTacToe, rng: Random) -> int:
    """Wins if it can, blocks if it must, and otherwise moves at random. A fork beats it."""
    return pick(rules_advice(state)[1], rng)


def book(state: TicTacToe, rng: Random) -> int:
    """`rules` with an opening book. It never loses a game that it plays from the start."""
    return pick(book_advice(state)[1], rng)
