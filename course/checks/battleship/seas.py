"""Small grids to try an answer on."""

from random import Random

from course.games.battleship import Rules, View


def blank(rows: int, columns: int) -> View:
    return View(Rules(rows, columns, {"ship": 1}))


def speckled(rng: Random, count: int, marks: str) -> list[View]:
    """Small grids with shots scattered over them, the smallest first."""
    shapes = sorted(((rng.randint(2, 6), rng.randint(2, 7)) for _ in range(count)), key=sum)
    return [
        View.parse("/".join("".join(rng.choices(marks, k=w)) for _ in range(h))) for h, w in shapes
    ]
