"""The chance of a ship on each square, over all the whole fleets that fit the replies.

Every fleet is an *explanation*, which places the ships that have been hit, together with places
for the untouched ships. Explanations are listed one by one. For each, the untouched ships are
counted by matrix products that allow for every pair of them clashing. That is exact for two
ships, so when there are few enough ways, ships are added to the explanations until two are left.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations
from math import prod
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from course.games.battleship import Cell, Rules, Ship, View
from course.games.battleship.fleets import berths
from course.players.battleship.counting import Floats, heat, hottest, indices, table
from course.players.battleship.evidence import MAX_READINGS, open_hits, readings, sinkings

MAX_EXPLANATIONS = 1500
MAX_ESTIMATED = 250  # explanations, when more than two ships are untouched
PATTERN_BONUS = 1.3  # tuned on 10×10
PATTERN_FROM = 64  # squares; a smaller grid goes by the chances alone

Ints = NDArray[np.intp]


class Chances(NamedTuple):
    """`squares[row, column]` is the chance of a hit there, and 0 on squares already tried."""

    squares: Floats
    exact: bool


class _Explanation(NamedTuple):
    placed: tuple[int, ...]  # rows of the placement table
    claimed: int
    unexplained: int
    untouched: tuple[int, ...]  # lengths


class _Berths(NamedTuple):
    rows: dict[Ship, int]
    bits: list[tuple[int, int]]
    compatible: Floats


@lru_cache(maxsize=8)
def _berths(rules: Rules) -> _Berths:
    every = [berth for n in sorted(set(rules.ships.values())) for berth in berths(rules, n)]
    bodies, claims = table(rules).bodies.astype(np.float32), table(rules).claims.astype(np.float32)
    rows = {ship: row for row, (ship, _, _) in enumerate(every)}
    return _Berths(rows, [(body, claim) for _, body, claim in every], claims @ bodies.T == 0)


class _Count:
    def __init__(self, view: View) -> None:
        self.view, self.exact = view, True
        self.table, self.berths = table(view.rules), _berths(view.rules)
        bodies, lengths = self.table.bodies, self.table.lengths
        struck = bodies[:, indices(view.rules, view.hits)].sum(axis=1)
        clear = ~bodies[:, indices(view.rules, view.misses)].any(axis=1)
        afloat = set(view.afloat.values())
        self.unhurt = {n: np.flatnonzero(clear & (lengths == n) & (struck == 0)) for n in afloat}
        self.damaged = {
            n: np.flatnonzero(clear & (lengths == n) & (struck > 0) & (struck < n)).tolist()
            for n in afloat
        }

    def explanations(self) -> list[_Explanation]:
        view, rules = self.view, self.view.rules
        start = _Explanation((), 0, rules.bits(view.hits), tuple(sorted(view.afloat.values())))
        wrecks = readings(rules, sinkings(view))
        self.exact = len(wrecks) < MAX_READINGS
        pending, done = [], []
        for ships in wrecks:
            pending.append(start)
            for ship in ships:
                pending[-1] = self._adding(pending[-1], self.berths.rows[ship], start.untouched)
        through: dict[tuple[int, int], list[int]] = {}
        while pending:
            done += [e for e in pending if not e.unexplained]
            # A hit that no ship can now reach, or too many for the ships left, is a dead end.
            alive = [
                e
                for e in pending
                if 0 < e.unexplained.bit_count() <= sum(e.untouched) - len(e.untouched)
                and not e.unexplained & e.claimed
            ]
            alive = self._at_most(MAX_EXPLANATIONS // 2, alive)
            pending = []
            for e in alive:
                hit = e.unexplained & -e.unexplained
                for i, n in enumerate(e.untouched):
                    if (n, hit) not in through:
                        through[n, hit] = [
                            r for r in self.damaged[n] if self.berths.bits[r][0] & hit
                        ]
                    pending += self._placing(e, i, through[n, hit])
        return self._at_most(MAX_EXPLANATIONS, done)

    def down_to_two(self, explanations: list[_Explanation]) -> list[_Explanation]:
        """Place untouched ships too, until two are left, if that is few enough to list."""
        ways = sum(prod(len(self.unhurt[n]) for n in e.untouched[2:]) for e in explanations)
        if ways > MAX_EXPLANATIONS:
            self.exact = False
            return self._at_most(MAX_ESTIMATED, explanations)
        done = []
        for e in explanations:  # grows as it goes
            if len(e.untouched) <= 2:
                done.append(e)
            else:
                explanations += self._placing(e, 2, self.unhurt[e.untouched[2]].tolist())
        return done

    def shares(self, explanations: list[_Explanation]) -> tuple[Floats, float]:
        """How many fleets use each placement, and how many fleets there are."""
        groups: dict[tuple[int, ...], list[tuple[int, ...]]] = defaultdict(list)
        for e in explanations:
            groups[e.untouched].append(e.placed)
        used, total = np.zeros(len(self.table.lengths)), 0.0
        for untouched, placings in groups.items():
            placed = np.array(placings, dtype=np.intp)
            fleets, spreads = self._untouched(placed, untouched)
            total += fleets.sum()
            np.add.at(used, placed, fleets[:, None])
            for length, spread in zip(untouched, spreads, strict=True):
                used[self.unhurt[length]] += fleets @ spread
        return used, total

    def _untouched(self, placed: Ints, lengths: tuple[int, ...]) -> tuple[Floats, list[Floats]]:
        """For each explanation: the ways to add these ships, and where each is likely to be."""
        compatible, rows = self.berths.compatible, [self.unhurt[n] for n in lengths]
        room = [compatible[:, r][placed].all(axis=1).astype(float) for r in rows]
        fleets = np.prod([np.ones(len(placed)), *(free.sum(axis=1) for free in room)], axis=0)
        alone = [_normalised(free) for free in room]
        spreads = [spread.copy() for spread in alone]
        for i, j in combinations(range(len(lengths)), 2):
            apart = compatible[rows[i]][:, rows[j]].astype(float)
            leaves_room = alone[j] @ apart.T
            fleets *= (alone[i] * leaves_room).sum(axis=1)
            spreads[i] *= leaves_room
            spreads[j] *= alone[i] @ apart
        return fleets, [_normalised(spread) for spread in spreads]

    def _placing(self, e: _Explanation, ship: int, rows: list[int]) -> list[_Explanation]:
        rest, bits = e.untouched[:ship] + e.untouched[ship + 1 :], self.berths.bits
        return [self._adding(e, row, rest) for row in rows if not bits[row][0] & e.claimed]

    def _adding(self, e: _Explanation, row: int, untouched: tuple[int, ...]) -> _Explanation:
        body, claim = self.berths.bits[row]
        return _Explanation((*e.placed, row), e.claimed | claim, e.unexplained & ~body, untouched)

    def _at_most(self, most: int, explanations: list[_Explanation]) -> list[_Explanation]:
        """The likeliest: those that explain the most hits with the fewest ships."""
        if len(explanations) <= most:
            return explanations
        self.exact = False
        Random(0).shuffle(explanations)  # so that no corner of the grid wins the ties
        return sorted(explanations, key=lambda e: (e.unexplained.bit_count(), len(e.placed)))[:most]


def _normalised(rows: Floats) -> Floats:
    scaled: Floats = rows / np.maximum(rows.sum(axis=1, keepdims=True), 1e-300)
    return scaled


def chances(view: View) -> Chances:
    """The chance of a hit on each square, if every legal fleet was equally likely at the start."""
    count = _Count(view)
    used, total = count.shares(count.down_to_two(count.explanations()))
    if not total:
        if count.exact:
            raise ValueError("no fleet fits these replies")
        rough = heat(view)  # every explanation that was kept came to nothing
        unhit = sum(view.rules.ships.values()) - len(view.hits)
        return Chances(np.minimum(1, rough * unhit / max(rough.sum(), 1e-300)), False)
    squares = used @ count.table.bodies / total
    squares[indices(view.rules, view.hits)] = 0
    return Chances(squares.reshape(view.rules.rows, view.rules.columns), count.exact)


def posterior(view: View, rng: Random) -> Cell:
    """Fires at the likeliest square, leaning towards one set of diagonals while it hunts.

    The likeliest square is best for the next hit, but a run of such shots leaves ragged gaps
    that are slow to clear. So it favours whichever pattern of lesson 06 is nearest to finished.
    """
    squares = chances(view).squares
    if view.shots and view.afloat and not open_hits(view) and squares.size >= PATTERN_FROM:
        modulus = min(view.afloat.values())
        bumps = np.subtract.outer(range(view.rules.rows), range(view.rules.columns)) % modulus
        left = np.bincount(bumps[squares > 0], minlength=modulus)
        squares[bumps == left.argmin()] *= PATTERN_BONUS
    return hottest(view, squares, rng)
