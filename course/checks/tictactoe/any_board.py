"""Set 01's `has_line`: k in a row on a board of any shape."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import product
from random import Random

import numpy as np

from course.checks.exam import Case, Exam, Harness
from course.checks.exhibits import Grid, as_code
from course.checks.mistakes import Mistake, Result, ends_in, like, only
from course.checks.verdicts import Finding
from course.games import grid
from course.games.arrays import EMPTY, Array, O, X, to_rows
from course.games.grid import DIRECTIONS, Line

SHAPES = ((1, 3), (3, 1), (2, 2), (2, 3), (3, 2), (3, 3), (3, 4), (4, 3), (4, 5), (5, 4))
LETTER = {X: "X", O: "O"}

Lines = Callable[[int, int, int], Sequence[Line]]


@cache
def _wrapping(rows: int, columns: int, k: int) -> list[Line]:
    """The runs that there would be if each edge were joined to the opposite one."""
    starts = product(range(rows), range(columns), DIRECTIONS)
    return [
        tuple((r + i * down) % rows * columns + (c + i * across) % columns for i in range(k))
        for r, c, (down, across) in starts
    ]


def _heading(line: Line, columns: int) -> tuple[int, int]:
    if len(line) == 1:
        return DIRECTIONS[0]
    (row, column), (next_row, next_column) = (divmod(square, columns) for square in line[:2])
    return next_row - row, next_column - column


def _found(board: Array, mark: int, k: int, lines: Lines = grid.lines) -> Line | None:
    rows, columns = board.shape
    cells = board.ravel().tolist()
    return next((ln for ln in lines(rows, columns, k) if all(cells[s] == mark for s in ln)), None)


def _blind_to(*headings: tuple[int, int]) -> Callable[..., bool]:
    def lines(rows: int, columns: int, k: int) -> list[Line]:
        return [ln for ln in grid.lines(rows, columns, k) if _heading(ln, columns) not in headings]

    return lambda board, mark, k: bool(_found(board, mark, k, lines))


def _drawn(shape: tuple[int, int], squares: Iterable[int], mark: int) -> Array:
    board = np.full(shape, EMPTY)
    board.flat[list(squares)] = mark
    return board


def _traps(shape: tuple[int, int], k: int, rng: Random) -> Iterator[Case]:
    """Every line that wins, and the near misses that a faulty search mistakes for one."""
    for line in grid.lines(*shape, k):
        mark = rng.choice([X, O])
        spoilt = _drawn(shape, line, mark)
        spoilt.flat[rng.choice(line)] = rng.choice([EMPTY, X + O - mark])
        yield _drawn(shape, line, mark), mark, k
        yield _drawn(shape, line, mark), X + O - mark, k
        yield spoilt, mark, k
    for line in grid.lines(*shape, k + 1):
        yield _drawn(shape, line, X), X, k
        yield _drawn(shape, line[:1] + line[2:], O), O, k
    for line in set(_wrapping(*shape, k)) - set(grid.lines(*shape, k)):
        yield _drawn(shape, line, X), X, k
    for _ in range(10):
        cells = rng.choices([EMPTY, O, X], k=shape[0] * shape[1])
        yield np.array(cells).reshape(shape), rng.choice([X, O]), k


def _cases(shapes: Iterable[tuple[int, int]], lengths: Iterable[int], rng: Random) -> list[Case]:
    cases = [case for shape, k in product(shapes, lengths) for case in _traps(shape, k, rng)]
    return sorted(cases, key=lambda case: (case[0].size, np.count_nonzero(case[0]), -case[2]))


def _hidden(rng: Random) -> list[Case]:
    shapes = [(rng.randint(2, 6), rng.randint(6, 8)), (rng.randint(6, 8), rng.randint(2, 6))]
    return _cases(shapes, (3, rng.choice([4, 5])), rng)


def _explain(board: Array, mark: int, k: int) -> Finding | str:
    if line := _found(board, mark, k):
        message = f"{LETTER[mark]} has {k} in a row, so the answer is `True`."
        return Finding(message, (Grid(to_rows(board), good=line),))
    return f"{LETTER[mark]} does not have {k} in a row, so the answer is `False`."


def _touches_far_edge(board: Array, mark: int, k: int) -> bool:
    return bool(_found(board, mark, k)) and (mark in board[-1] or mark in board[:, -1])


def _wrapped(result: Result) -> bool:
    """A negative index finds a line round the edge, or on a narrow board runs right off it."""
    if fault := result.outcome.fault:
        return fault.kind == "IndexError" and "index -" in fault.message
    board, mark, k = result.case
    return not _found(board, mark, k) and bool(_found(board, mark, k, _wrapping))


def _scattered(board: Array, mark: int, k: int) -> bool:
    """True if some row, column or diagonal holds `k` of `mark`, with or without gaps."""
    rows, columns = np.nonzero(board == mark)
    along = (rows, columns, rows + columns, rows - columns + board.shape[1])
    return any(np.bincount(lane, minlength=1).max() >= k for lane in along)


MISTAKES = (
    Mistake(
        "missed diagonal",
        "You find every line except those that slope down to the left.",
        like(_blind_to((1, -1))),
    ),
    Mistake(
        "missed diagonal",
        "You find every line except those that slope down to the right.",
        like(_blind_to((1, 1))),
    ),
    Mistake(
        "missed diagonal",
        "You find rows and columns, but miss diagonals. On a larger board a diagonal can start "
        "anywhere, and not only in a corner.",
        only(lambda r: bool(_found(*r.case)) and not _blind_to((1, 1), (1, -1))(*r.case)),
    ),
    Mistake(
        "negative index",
        "It follows a line off the left or the top of the board. An index of -1 raises no error: "
        "it means the last column. Check `0 <= column` as well as the upper limit.",
        lambda results: all(_wrapped(result) for result in results if not result.right),
    ),
    Mistake(
        "gaps allowed",
        "You count marks along a row, column or diagonal even when there are gaps between them.",
        only(lambda r: not _found(*r.case) and bool(r.value) and _scattered(*r.case)),
    ),
    Mistake(
        "mark ignored",
        "You report the other player's lines too. Only a line of `mark` counts.",
        like(lambda board, mark, k: bool(_found(board, X, k) or _found(board, O, k))),
    ),
    Mistake(
        "stops one short",
        "Every line that you miss touches the last row or the last column. On a side of length "
        "`n`, a line can start at `n - k`, so the range is `range(n - k + 1)`.",
        only(lambda result: _touches_far_edge(*result.case)),
    ),
    Mistake(
        "no answer when there is no line",
        "When there is no line, your function reaches its end and so returns `None`. Finish "
        "with `return False`.",
        only(lambda result: result.value is None and not _found(*result.case)),
    ),
    Mistake(
        "off the edge",
        "It reads a square beyond the edge. The board need not be square, and `k` may be longer "
        "than a side: compare with both numbers in `board.shape`.",
        ends_in("IndexError"),
    ),
)


def check_has_line(exam: Exam) -> None:
    exam.compare(
        exam.cases(lambda: _cases(SHAPES, (2, 3, 4), Random(0)), _hidden),
        lambda *case: bool(_found(*case)),
        _explain,
        MISTAKES,
        Harness(arguments=lambda board, mark, k: f"{as_code(board)}, {LETTER[mark]}, {k}"),
    )
