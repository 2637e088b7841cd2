from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def run(
    game: Annotated[str, Argument(help="tictactoe, lgame or islands.")],
    out: Annotated[Path, Option(metavar="FILE")],
    games: Annotated[int | None, Option(min=0, help="By default, as many as it had.")] = None,
) -> None:
    """Train matchboxes as the game's built-in learner was trained, and save them."""
    from course.players import RECIPES

    if game not in RECIPES:
        raise ValueError(f"there is no learner for {game!r}; choose from {', '.join(RECIPES)}")
    if out.exists():
        raise ValueError(f"{out} is there already; move it, or choose another name")
    learner = RECIPES[game].train(games)
    learner.save(out)
    print(f"Wrote {out}: {len(learner.boxes):,} boxes, after {learner.games:,} games.")
