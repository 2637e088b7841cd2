from typing import Annotated

import typer

Game = Annotated[str | None, typer.Argument(help="Show only this game's demos.")]


def run(context: typer.Context, game: Game = None) -> None:
    """Open full-screen boards for a projector. Arguments after -- go to Voilà."""
    from course.material import projector
    from course.ui.web.demos import GAMES

    if game is not None and game not in GAMES:
        raise ValueError(f"there are no demos for {game!r}; choose from {', '.join(GAMES)}")
    print("Starting the demos. To stop them, press Ctrl-C here.")
    raise typer.Exit(projector.run(game, context.meta["rest"]))
