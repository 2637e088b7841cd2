"""Checking a player: every move that it might make, in every position given."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from course.checks.exam import Case, Exam, Harness
from course.checks.exhibits import Grid
from course.checks.mistakes import Mistake, Pattern, Result, throughout
from course.checks.players import player_mistakes
from course.checks.tictactoe.boards import as_cases
from course.checks.tictactoe.probes import every_choice
from course.checks.verdicts import Finding
from course.games import IllegalMove, TicTacToe
from course.sandbox import Outcome

Options = Callable[[TicTacToe], Collection[int]]

AS_A_PLAYER = Harness(every_choice, arguments=lambda state: f"{state!r}, Random(0)")


def choices(result: Result) -> list[Any]:
    return result.value if isinstance(result.value, list) else [result.value]


def among(move: Any, squares: Collection[int]) -> bool:
    return type(move) is int and move in squares


def plays_within(options: Options) -> Pattern:
    """The player's moves are always among those that a known faulty one would consider."""
    return throughout(lambda r: all(among(move, options(r.case[0])) for move in choices(r)))


PLAYER_MISTAKES = player_mistakes(choices)


def check_player(
    exam: Exam,
    states: Sequence[TicTacToe],
    good: Options,
    explain: Callable[[TicTacToe, int], Finding],
    mistakes: Sequence[Mistake] = (),
) -> None:
    """Require each move to be in `good(state)`. `explain` says what is wrong with a legal one."""

    def accept(case: Case, outcome: Outcome) -> bool:
        moves, squares = outcome.value, good(*case)
        return isinstance(moves, list) and bool(moves) and all(among(m, squares) for m in moves)

    def complain(result: Result) -> Finding | str:
        (state,) = result.case
        move = next((m for m in choices(result) if not among(m, good(state))), None)
        if isinstance(move, dict):
            return f"Your player returned `{move.get('object', 'a dictionary')}`, not a square."
        try:
            state.play(move)
        except IllegalMove as error:
            return f"Your player chose `{move!r:.60}`, but {error}."
        assert isinstance(move, int)
        found = explain(state, move)
        board = Grid(state.rows, f"{state.mark} to move", tuple(good(state)), (move,))
        return Finding(found.message, (board,), found.game, found.game_caption)

    exam.test(as_cases(states), accept, complain, (*PLAYER_MISTAKES, *mistakes), AS_A_PLAYER)
