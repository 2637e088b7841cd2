"""A score that is an average over a sample decides no mark by luck."""

import pytest

from course.arena.battleship import fleets
from course.checks import EXERCISES, examine
from course.checks.battleship.probability import MANY_FLEETS
from course.games.battleship import CLASSIC
from course.sandbox import LocalAnswer


def borderline(view, rng):
    """It takes about as many shots as the target for 3 points allows."""
    hits, untried = set(view.hits), set(view.untried)
    is_hunting = len(hits) == sum(view.rules.ships.values()) - sum(view.afloat.values())
    beside = [
        ((r + down, c + across), (r - down, c - across))
        for r, c in ([] if is_hunting else sorted(hits))
        for down, across in ((0, 1), (1, 0), (0, -1), (-1, 0))
        if (r + down, c + across) in untried
    ]
    return rng.choice(
        [square for square, behind in beside if behind in hits]
        or [square for square, _ in beside]
        or [square for square in view.untried if sum(square) % 2 == 0]
        or view.untried
    )


@pytest.mark.parametrize("seed", [None, 1, 2, 3, 4, 5])
def test_the_points_that_a_shooter_sees_are_the_points_that_it_gets(seed):
    verdict = examine(EXERCISES["admiral"], LocalAnswer(borderline), seed)
    assert verdict.marks == 3
    assert "Allowing for luck" in str(verdict)


def test_learning_the_visible_fleets_by_heart_does_not_pay():
    known = [
        {square for ship in fleet.values() for square in ship}
        for fleet in fleets(CLASSIC, MANY_FLEETS)
    ]

    def by_heart(view, rng):
        hits, misses = set(view.hits), set(view.misses)
        fits = (squares - hits for squares in known if hits <= squares and not misses & squares)
        return min(next(fits, view.untried))

    admiral = EXERCISES["admiral"]
    assert examine(admiral, LocalAnswer(by_heart)).passed
    assert examine(admiral, LocalAnswer(by_heart), seed=1).marks <= 1
