"""The player that cannot be beaten when it starts. Lesson 10 builds its search."""

from random import Random

from course.english import counted
from course.games import Connect4, IllegalMove
from course.players.connect4 import book
from course.players.connect4.by_search import lookahead_decision
from course.players.connect4.solver import Solver, fits, is_compiled, start_compiling
from course.players.opinions import Decision
from course.search import Budget, OutOfBudget

NODES = 3_000_000
SOLVING_SECONDS, GUESSING_SECONDS = 1.3, 0.4  # these bind only on a slow or a busy computer


def moves_to_end(state: Connect4, score: int) -> int:
    """How many more moves the winner makes, in a position with this score."""
    room = state.width * state.height - state.stones
    return (room + (score > 0)) // 2 + 1 - abs(score)


def _solved(state: Connect4, rng: Random, nodes: float) -> Decision | None:
    solver, moves = Solver(state.width, state.height, megabytes=32), list(state.moves())
    budget, win = Budget(nodes, SOLVING_SECONDS), None
    rng.shuffle(moves)
    moves.sort(key=lambda column: abs(2 * column - state.width + 1))
    # The book promised a win, which must be found however long it takes.
    promised = (state.width, state.height, state.player) == (7, 6, 0) and state.stones > book.STONES
    try:
        win = solver.move_reaching(state, 1, None if promised else budget, moves)
        score = solver.score(state, budget)
        move = solver.move_reaching(state, score, budget, moves)
    except OutOfBudget:
        return None if win is None else Decision(win, "solved", "It has solved the game, and wins.")
    return Decision(move, "solved", f"It has solved the game: {_verdict(state, score)}.")


def _verdict(state: Connect4, score: int) -> str:
    left = moves_to_end(state, score)
    if score > 0:
        return f"it needs at most {counted(left - 1, 'more move')}" if left > 1 else "it wins"
    return f"it can be beaten in {counted(left, 'move')}" if score else "it is a draw"


def perfect_decision(state: Connect4, rng: Random, nodes: float = NODES) -> Decision:
    """`perfect`'s move. Its method is "book", "solved" or "lookahead"."""
    if not state.moves():
        raise IllegalMove("the game is over, so there is no move to choose")
    if (move := book.look_up(state)) is not None:
        start_compiling()
        return Decision(move, "book", "That is from its opening book: it has a forced win.")
    excuse = "The board is too big for its solver."
    if fits(state.width, state.height):
        if decision := _solved(state, rng, nodes):
            return decision
        excuse = "It could not solve the game in time"
        excuse += "." if is_compiled() else ", being slow without Numba."
    guess = lookahead_decision(state, rng, seconds=GUESSING_SECONDS)
    return guess._replace(reason=f"{excuse} {guess.reason}")


def perfect(state: Connect4, rng: Random, nodes: float = NODES) -> int:
    """Plays exactly where it has a book move or can solve in time, and elsewhere as `lookahead`."""
    move: int = perfect_decision(state, rng, nodes).move
    return move
