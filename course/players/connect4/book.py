"""The opening book: a winning move for X in each early 7×6 position that its own moves allow."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from time import monotonic

from course import storage
from course.games import Connect4
from course.players.connect4.solver import Solver

__all__ = ["build", "look_up", "shipped", "walk"]

PATH = Path(__file__).with_name("book.json")
KIND, VERSION = "connect4 opening book", 1
STONES = 10
"""The most stones in any of its positions. From two stones later, the solver is quick enough."""
SAVE_SECONDS = 10

Book = dict[str, int]


def _key(image: Connect4) -> str:
    return f"{image.taken + image.mine:x}"


def read(path: Path) -> Book:
    book = storage.load(path, KIND, VERSION)
    if not isinstance(book, dict) or not all(type(m) is int and 0 <= m < 7 for m in book.values()):
        raise storage.UnreadableFile(f"{path} is damaged")
    return book


@cache
def shipped() -> Book:
    return read(PATH)


def look_up(state: Connect4, book: Book | None = None) -> int | None:
    """The book's move, if it has this position or its mirror image."""
    if (state.width, state.height) != (7, 6) or state.stones > STONES:
        return None
    image, columns = state.canonical()
    move = (shipped() if book is None else book).get(_key(image))
    return None if move is None else columns[move]  # a mirror is its own inverse


def walk(choose: Callable[[Connect4], int], stones: int = STONES) -> Iterator[list[Connect4]]:
    """The positions that X can face with 0, 2, 4… stones, when `choose` makes its moves.

    There is one of each mirrored pair. The last list is of those just beyond `stones`.
    """
    level = [Connect4()]
    yield level
    for _ in range(0, stones + 1, 2):
        moved = [state.play(choose(state)) for state in level]
        replies = (state.play(move) for state in moved for move in state.moves())
        level = list(dict.fromkeys(state.canonical()[0] for state in replies))
        yield level


def build(path: Path, stones: int = STONES, report: Callable[[str], object] = print) -> Book:
    """Make the book at `path`, carrying on from whatever is there. It is saved as it grows."""
    book = read(path) if path.exists() else {}
    solver, saved = Solver(megabytes=256), monotonic()

    def choose(state: Connect4) -> int:
        nonlocal saved
        if _key(state) not in book:
            winning = (m for m in state.moves() if state.play(m).winner() is not None)
            if (move := next(winning, None)) is None:
                move = solver.move_reaching(state, 1)
            if move is None:
                raise ValueError(f"{path} has a move that does not win: it leads to {state}")
            book[_key(state)] = move
            if monotonic() > saved + SAVE_SECONDS:
                storage.save(path, KIND, VERSION, book)
                saved = monotonic()
        return book[_key(state)]

    try:
        for number, level in enumerate(walk(choose, stones)):
            if 2 * number <= stones:
                report(f"{2 * number} stones: {len(level):,} positions")
    finally:
        storage.save(path, KIND, VERSION, book)
    return book
