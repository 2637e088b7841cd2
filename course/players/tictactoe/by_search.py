"""Players that look ahead. Lessons 02 to 04 build them."""

from functools import cache, lru_cache
from operator import itemgetter
from random import Random

from course import search
from course.games import TicTacToe, grid, payoff
from course.games.grid import EMPTY
from course.players.common import highest, pick
from course.players.tictactoe.by_rule import require_standard_board

PLAIN_LIMIT = 10
"""The most empty squares that `minimax` takes on. Each one more is ten times the wait."""
SOLVER_LIMIT = 16
"""The most empty squares that `teasing` and `perfect` take on."""


def minimax(state: TicTacToe, rng: Random) -> int:
    """Searches the whole tree before every move, and remembers nothing."""
    _require_few_squares(state, PLAIN_LIMIT, "minimax")
    return pick(highest({m: -search.minimax(state.play(m)) for m in state.moves()}), rng)


def lookup(state: TicTacToe, rng: Random) -> int:
    """`minimax`, except that its reply to X's first move is read from a table."""
    require_standard_board(state, "lookup")
    if state.text.count(EMPTY) == 8:
        return pick(opening_table()[state.text.index("X")], rng)
    return minimax(state, rng)


@cache
def opening_table() -> dict[int, list[int]]:
    """For each first move, the replies that do not lose."""
    return {m: highest(values(TicTacToe().play(m))) for m in range(9)}


def teasing(state: TicTacToe, rng: Random) -> int:
    """Never loses, but sees no difference between winning now and winning later."""
    return pick(highest(values(state)), rng)


def perfect(state: TicTacToe, rng: Random) -> int:
    """Takes the quickest win, or the slowest loss, and chooses at random among equals."""
    best: list[int] = _solver(state).best_moves(state)
    return pick(best, rng)


def compromised(state: TicTacToe, rng: Random) -> int:
    """Looks at its own move and your reply, and no further. It can be beaten."""
    return pick(highest(two_ply_values(state)), rng)


def two_ply_values(state: TicTacToe) -> dict[int, float]:
    """+1 for a move that wins at once, -1 for one that lets the reply win, otherwise 0."""

    def value(after: TicTacToe) -> float:
        replies = after.moves()
        return min(payoff(after.play(reply)) for reply in replies) if replies else -payoff(after)

    return {move: value(state.play(move)) for move in state.moves()}


def values(state: TicTacToe) -> dict[int, int]:
    """What each move is worth to the player making it: +1, 0 or -1."""
    solver = _solver(state)
    bounds = {move: -solver.value(state.play(move), -1, 1) for move in state.moves()}
    return {move: (bound > 0) - (bound < 0) for move, bound in bounds.items()}


def scores(state: TicTacToe) -> dict[int, int]:
    """Like `values`, but a win or a loss counts one more for each square that it leaves empty."""
    solver = _solver(state)
    return {move: -int(solver.value(state.play(move))) for move in state.moves()}


def _solver(state: TicTacToe) -> search.AlphaBeta:
    _require_few_squares(state, SOLVER_LIMIT, "an exact search")
    return _solver_for(state.size, state.k)


@lru_cache(maxsize=4)
def _solver_for(size: int, k: int) -> search.AlphaBeta:
    lines = grid.lines(size, size, k)
    readers = [(line, itemgetter(*line)) for line in lines]
    images = [itemgetter(*sources) for sources in grid.symmetries(size)]
    busiest_first = sorted(range(size**2), key=lambda s: -sum(s in line for line in lines))

    def order(state: TicTacToe) -> list[int]:
        """No move is better than a win, or failing that a block, so then the rest can go."""
        if state.winner() is not None:
            return []
        text, block = state.text, []
        for line, read in readers:
            cells = read(text)
            if cells.count(EMPTY) == 1:
                if cells.count(state.mark) == k - 1:
                    return [line[cells.index(EMPTY)]]
                if state.mark not in cells:
                    block = [line[cells.index(EMPTY)]]
        return block or [square for square in busiest_first if text[square] == EMPTY]

    return search.AlphaBeta(
        order=order,
        key=lambda state: "".join(max([image(state.text) for image in images])),
        score=lambda state: payoff(state) * (1 + state.text.count(EMPTY)),
    )


def _require_few_squares(state: TicTacToe, most: int, who: str) -> None:
    if (empty := len(state.moves())) > most:
        raise ValueError(f"{who} can finish with at most {most} empty squares, not {empty}")
