"""A tournament's results: as a table, as a spreadsheet, and as a page with games to replay."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any

from course.arena.batches import FleetResult, GameResult
from course.arena.tournament import Standing, Tournament
from course.games.battleship import View
from course.storage import write_atomically
from course.submissions.tables import as_csv
from course.ui.battleship.sea import sea
from course.ui.boards.appearance import appearance_of
from course.ui.drawing.svg import element
from course.ui.scene import Scene
from course.ui.web.pages import render

REASONS = 3  # shown for each player


def reasons(standing: Standing) -> list[str]:
    common = standing.forfeits.most_common(REASONS)
    rest = standing.forfeits.total() - sum(count for _, count in common)
    return [f"{count} × {reason}" for reason, count in (*common, ("other reasons", rest)) if count]


def table(tournament: Tournament) -> list[list[str]]:
    """A header, then a row for each player, the best first."""
    shooting = tournament.game == "battleship"
    rows = [
        [
            "rank",
            "player",
            "rating",
            "low",
            "high",
            "won",
            "drawn",
            "lost",
            "forfeits",
            *["shots"] * shooting,
        ]
    ]
    for s in tournament.standings:
        rank = 1 + sum(other.rating.value > s.rating.value + 1e-3 for other in tournament.standings)
        numbers = (*s.rating, s.wins, s.draws, s.losses, s.forfeits.total())
        shots = f"{s.shots.value:.1f}" if s.shots else ""
        rows.append([str(rank), s.name, *(f"{n:.0f}" for n in numbers), *[shots] * shooting])
    return rows


class _Films:
    """Games as frames of shapes. A shape is stored once, and a frame as a change to the last."""

    def __init__(self) -> None:
        self.shapes: dict[str, int] = {}
        self.films: list[dict[str, Any]] = []

    def add(self, title: str, scenes: Sequence[Scene]) -> int:
        frames, before = [], list[int]()
        for scene in scenes:
            now = [self.shapes.setdefault(element(s), len(self.shapes)) for s in scene.shapes]
            frames.append(
                [
                    len(now),
                    *(
                        n
                        for i, shape in enumerate(now)
                        if before[i : i + 1] != [shape]
                        for n in (i, shape)
                    ),
                ]
            )
            before = now
        self.films.append(
            {"title": title, "size": [scenes[0].width, scenes[0].height], "frames": frames}
        )
        return len(self.films) - 1


def _bout(films: _Films, number: int, bout: GameResult) -> dict[str, Any]:
    game, appearance = bout.game, appearance_of(bout.game.start)
    turns = game.turns
    moves = (None, *game.moves) if len(turns) > len(game.moves) else [None] * len(turns)
    scenes = [
        appearance.position(state, move, {}) for state, move in zip(turns, moves, strict=True)
    ]
    seats = ", ".join(map("{} is {}".format, bout.names, appearance.sides))
    result = "drawn" if game.winner is None else f"{bout.names[game.winner]} wins"
    note = f"{bout.names[1 - (game.winner or 0)]} forfeits: {bout.forfeit}" if bout.forfeit else ""
    note = note or {
        "resigned": "The loser resigns.",
        "move limit": "It reached the move limit.",
    }.get(game.ending, "")
    return {
        "label": f"Game {number + 1}: {result}",
        "note": note,
        "films": [films.add(seats, scenes)],
    }


def _attempt(films: _Films, name: str, attempt: FleetResult) -> int:
    rules, shots = attempt.view.rules, attempt.view.shots
    scenes = [sea(View(rules, shots[:n]), attempt.fleet, fresh=True) for n in range(len(shots) + 1)]
    return films.add(f"{name}: {'forfeits' if attempt.forfeit else f'{len(shots)} shots'}", scenes)


def _replays(
    tournament: Tournament, films: _Films
) -> Iterable[tuple[tuple[str, ...], list[dict[str, Any]]]]:
    for names, bouts in sorted(tournament.bouts.items()):
        yield names, [_bout(films, number, bout) for number, bout in sorted(bouts.items())]
    attempts = {
        name: dict(sorted(theirs.items())) for name, theirs in sorted(tournament.attempts.items())
    }
    made = {
        (name, n): _attempt(films, name, v) for name in attempts for n, v in attempts[name].items()
    }
    for names in combinations(attempts, 2):
        replays = []
        for number in sorted({n for name in names for n in attempts[name]}):
            shown = [name for name in names if number in attempts[name]]
            notes = [
                f"{name} forfeits: {why}"
                for name in shown
                if (why := attempts[name][number].forfeit)
            ]
            replays.append(
                {
                    "label": f"Fleet {number + 1}",
                    "note": " ".join(notes),
                    "films": [made[name, number] for name in shown],
                }
            )
        yield names, replays


def page(tournament: Tournament) -> str:
    films, standings = _Films(), tournament.standings
    place = {standing.name: i for i, standing in enumerate(standings)}
    pairs = {
        "-".join(map(str, sorted(place[n] for n in names))): replays
        for names, replays in _replays(tournament, films)
    }
    low, high = min(s.rating.low for s in standings), max(s.rating.high for s in standings)
    return render(
        "course.ui",
        "tournament.html",
        t=tournament,
        rows=list(zip(standings, table(tournament)[1:], strict=True)),
        along=lambda rating: round(100 * (rating - low) / (high - low), 1),
        reasons=reasons,
        data={"shapes": list(films.shapes), "films": films.films, "pairs": pairs},
    )


def write(tournament: Tournament, out: Path) -> tuple[Path, Path]:
    """The page and the spreadsheet."""
    paths = out / "tournament.html", out / "standings.csv"
    why = ["reasons", *("; ".join(reasons(standing)) for standing in tournament.standings)]
    write_atomically(paths[0], page(tournament).encode(errors="replace"))
    write_atomically(
        paths[1], as_csv([*row, last] for row, last in zip(table(tournament), why, strict=True))
    )
    return paths
