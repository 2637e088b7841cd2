from typing import Annotated

import typer

Game = Annotated[str | None, typer.Argument(help="Only this game: a name, or FILE.py:Class.")]


def run(context: typer.Context, game: Game = None) -> None:
    """Open full-screen boards for a projector. Arguments after -- go to Voilà."""
    from course.games.registry import find_game
    from course.material import projector

    if game is not None and (file := find_game(game).file):
        game = f"{file.path}:{file.name}"  # as the demos run in another folder
    print("Starting the demos. To stop them, press Ctrl-C here.")
    raise typer.Exit(projector.run(game, context.meta["rest"]))
