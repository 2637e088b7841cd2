from pathlib import Path
from typing import Annotated

from typer import Argument


def run(path: Annotated[Path, Argument(metavar="FILE", help="Carried on, if it exists.")]) -> None:
    """Make the Connect 4 opening book. For maintainers. It can be stopped and run again."""
    from course.players.connect4 import book

    made = book.build(path, report=lambda line: print(line, flush=True))
    print(f"Wrote {len(made):,} positions to {path}.")
