from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from course.cli.grade import Jobs, Scheduler, printable


def run(
    game: Annotated[str, Argument(help="Such as tictactoe, or FILE.py:Class.")],
    players: Annotated[
        list[str], Argument(help="A built-in name, FILE:function or FOLDER:function.")
    ],
    games: Annotated[int, Option(min=1, help="For each pair, or each group.")] = 20,
    seed: int = 0,
    out: Annotated[Path, Option(metavar="DIR", help="For the page and the CSV.")] = Path("arena"),
    seconds: Annotated[float, Option(min=0.05, max=600, help="For a student's move.")] = 30,
    jobs: Jobs = None,
    scheduler: Scheduler = None,
) -> None:
    """Play a round robin of built-in players and students' own."""
    from course.arena.entrants import gather
    from course.arena.tournament import round_robin

    entrants, absent = gather(game, players)
    for reason in absent:
        print(printable(f"Left out {reason}"))
    out.mkdir(parents=True, exist_ok=True)
    result = round_robin(game, entrants, games, seed, seconds, jobs=jobs, scheduler=scheduler)
    for note in result.notes:
        print(printable(note))
    result.notes += [f"Left out {reason}" for reason in absent]

    from course.ui.web import tournament

    rows = [list(map(printable, row)) for row in tournament.table(result)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join((c.ljust if i == 1 else c.rjust)(widths[i]) for i, c in enumerate(row)))
    print("\nlow and high bound each rating's 95% interval.")
    for standing in result.standings:
        for reason in tournament.reasons(standing):
            print(printable(f"{standing.name} forfeited {reason}"))
    print("Wrote {} and {}.".format(*tournament.write(result, out)))
