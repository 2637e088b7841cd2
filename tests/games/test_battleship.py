import pickle
from collections import Counter
from itertools import product
from random import Random

import numpy as np
import pytest

from course.games import IllegalMove
from course.games.battleship import (
    APART,
    CLASSIC,
    Referee,
    Reply,
    Rules,
    View,
    check_fleet,
    fleets,
    objection,
    random_fleet,
    ship_at,
)

SMALL = {"cruiser": 3, "destroyer": 2}
SIDE_BY_SIDE = {"cruiser": ship_at((0, 0), 3, True), "destroyer": ship_at((1, 0), 2, True)}


def every_fleet(rules):
    found = []
    for ships in product(*map(rules.placements, rules.ships.values())):
        fleet = dict(zip(rules.ships, ships, strict=True))
        if not any(objection(rules, fleet, name, ship) for name, ship in fleet.items()):
            found.append(ships)
    return found


@pytest.mark.parametrize(("rules", "total"), [(CLASSIC, 30_093_975_536), (APART, 3_851_502_784)])
def test_the_share_of_random_drops_that_are_legal_matches_the_known_count(rules, total):
    rng, drops = Random(0), 20_000
    options = {name: rules.placements(length) for name, length in rules.ships.items()}
    legal = 0
    for _ in range(drops):
        fleet = {name: rng.choice(ships) for name, ships in options.items()}
        legal += not any(objection(rules, fleet, name, ship) for name, ship in fleet.items())
    share = total / np.prod([len(ships) for ships in options.values()], dtype=float)
    assert abs(legal / drops - share) < 4 * (share * (1 - share) / drops) ** 0.5


@pytest.mark.parametrize("tries", [fleets.TRIES, 0], ids=["by redrawing", "by counting"])
@pytest.mark.parametrize("touching", [True, False])
def test_random_fleets_are_uniform(touching, tries, monkeypatch):
    monkeypatch.setattr(fleets, "TRIES", tries)
    rules = Rules(3, 4, {"cruiser": 3, "destroyer": 2, "launch": 2}, touching)
    legal, rng, each = every_fleet(rules), Random(1), 30
    counts = Counter(
        tuple(map(random_fleet(rules, rng).get, rules.ships)) for _ in range(each * len(legal))
    )
    assert set(counts) == set(legal)
    chi_squared = sum((count - each) ** 2 / each for count in counts.values())
    assert chi_squared < len(legal) + 4 * (2 * len(legal)) ** 0.5


@pytest.mark.parametrize(
    "rules",
    [
        Rules(10, 10, {f"ship {i}": 10 for i in range(10)}),
        Rules(7, 5, CLASSIC.ships, touching=False),
        Rules(1, 17),
    ],
    ids=lambda rules: rules.grid,
)
def test_a_fleet_that_only_just_fits_can_be_drawn(rules):
    fleet = random_fleet(rules, Random(0))
    assert check_fleet(rules, fleet) == fleet


def test_a_fleet_too_crowded_to_draw_fairly_is_refused():
    rules = Rules(20, 20, {f"ship {i}": 20 for i in range(10)}, touching=False)
    with pytest.raises(ValueError, match="too crowded"):
        random_fleet(rules, Random(0))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rows": 3, "columns": 5}, "cannot fit on 3×5"),
        ({"rows": 5, "columns": 5, "touching": False}, "without touching"),
        ({"rows": 4, "columns": 4}, "the carrier cannot fit"),
        ({"rows": 6, "columns": 6, "ships": {str(i): 4 for i in range(9)}}, "cannot fit on 6×6"),
        ({"rows": 21}, "from 1 to 20"),
        ({"ships": {}}, "1 to 12 names"),
        ({"ships": {"raft": 1.5}}, "raft"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(settings, cause):
    with pytest.raises(ValueError, match=cause):
        Rules(**settings)


@pytest.mark.parametrize(
    ("destroyer", "cause"),
    [
        ([(0, 2), (0, 3)], "overlap the cruiser"),
        ([(1, 3), (2, 3)], "touch the cruiser"),
        ([(3, 0), (3, 2)], "2 squares in a line"),
        ([(3, 3), (3, 4)], "not a square"),
    ],
)
def test_an_illegal_fleet_is_refused_with_the_reason(destroyer, cause):
    with pytest.raises(IllegalMove, match=cause):
        Referee(Rules(4, 4, SMALL, touching=False), SIDE_BY_SIDE | {"destroyer": destroyer})


def test_a_sinking_gives_the_cells_only_when_ships_are_apart():
    fleet = SIDE_BY_SIDE | {"destroyer": ((2, 0), (2, 1))}
    for touching, cells in [(True, ()), (False, fleet["destroyer"])]:
        referee = Referee(Rules(4, 4, SMALL, touching), fleet)
        replies = [referee.fire(cell) for cell in [(3, 3), (2, 1), (2, 0)]]
        assert replies == [Reply("miss"), Reply("hit"), Reply("sunk", "destroyer", cells)]
        assert referee.view.afloat == {"cruiser": 3}


@pytest.mark.parametrize("shot", [(0, 0), (-1, 0), (0, 4), 5, (1.0, 2), None, "ab"])
def test_a_bad_shot_is_refused_and_changes_nothing(shot):
    referee = Referee(Rules(4, 4, SMALL), SIDE_BY_SIDE)
    referee.fire(np.array([0, 0]))
    with pytest.raises(IllegalMove):
        referee.fire(shot)
    assert referee.view.shots == (((0, 0), Reply("hit")),)


def test_views_of_two_fleets_that_gave_the_same_replies_cannot_be_told_apart():
    other = {"cruiser": ship_at((1, 1), 3, True), "destroyer": ship_at((0, 0), 2, False)}
    views = []
    for fleet in (SIDE_BY_SIDE, other):
        referee = Referee(Rules(4, 4, SMALL), fleet)
        referee.fire((0, 0))
        referee.fire((3, 3))
        views.append(referee.view)
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])


def test_a_view_is_a_value():
    start = View(CLASSIC)
    later = start.after((1, 2), Reply("hit"))
    assert start.shots == ()
    assert {later} == {View(Rules()).after((1, 2), Reply("hit"))}
    with pytest.raises(ValueError, match="no 'yacht' afloat"):
        later.after((1, 3), Reply("sunk", "yacht"))
