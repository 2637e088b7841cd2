import re
import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

MAX_BYTES = 20 * 2**20
_LINE = re.compile(r"""["']?([^\s,;|"']*)["']?[\s,;|]*(?:["']?[-+−]?\d+["']?)?[\s,;|]*""")


def _chunks(file: Path | None) -> Iterator[bytes]:
    """Standard input as it arrives, so that another program can converse with this one."""
    with file.open("rb") if file else sys.stdin.buffer as source:
        read: Callable[[int], bytes] = source.read if file else source.read1  # type: ignore[union-attr]
        size = 0
        while chunk := read(MAX_BYTES + 1):
            size = len(chunk) if b"\n" in chunk else size + len(chunk)  # since a line last ended
            if size > MAX_BYTES:
                raise ValueError(f"{file or 'the input'} is over {MAX_BYTES // 2**20} MB")
            yield chunk


def run(
    game: Annotated[str, Argument(help="connect4")],
    file: Annotated[Path | None, Argument(help="By default, standard input.")] = None,
    width: int = 7,
    height: Annotated[int, Option(help="Width × (height + 1) can be up to 64.")] = 6,
) -> None:
    """Read the moves of a position on each line (columns from 1), and print `moves score`."""
    from course.games import IllegalMove
    from course.players.connect4.notation import MAX_WIDTH, from_moves
    from course.players.connect4.solver import Solver
    from course.submissions.text import lines

    if game != "connect4":
        raise ValueError(f"solve knows only connect4, not {game!r}")
    if width > MAX_WIDTH:
        raise ValueError(f"a move is one digit, so the width can be at most {MAX_WIDTH}")
    with warnings.catch_warnings(record=True) as caught:
        solver = Solver(width, height, megabytes=128)
    for warning in caught:
        print(f"course: {warning.message}", file=sys.stderr)

    refused = False
    for number, line in enumerate(lines(_chunks(None if file == Path("-") else file)), 1):
        if not (line := line.strip("\ufeff\u200b").strip()).strip(",;|") or line.startswith("#"):
            continue
        try:
            if len(line) > 200 or not (found := _LINE.fullmatch(line)) or not found[1]:
                raise IllegalMove(f"expected moves such as 4453, and perhaps a score: {line!r:.60}")
            print(found[1], solver.score(from_moves(found[1], width, height)), flush=True)
        except IllegalMove as error:
            print(f"course: line {number}: {error}", file=sys.stderr)
            refused = True
    raise Exit(2 if refused else 0)
